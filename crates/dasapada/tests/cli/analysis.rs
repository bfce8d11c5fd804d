//! The searches, as `uci`, `match`, `play` and `annotate` offer them.

use crate::uci::after;
use crate::{Desk, parsed};

const MATE_IN_TWO: &str = "k4/5/2K2/5/5/4R w";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.report("out", "small.toml --games 32");
    desk
}

#[test]
fn each_search_gives_several_lines_the_best_first() {
    let desk = desk();
    for search in ["alpha-beta", "cautious", "mcts"] {
        let script = format!(
            "setoption name Search value {search}\nsetoption name MultiPV value 3\ngo nodes 3000\n"
        );
        let said = desk.converse("uci out", &script);
        let last: Vec<_> = said.lines().rev().skip(1).take(3).collect();
        let (last, best) = (last.join("\n"), after(&said, "bestmove")[0]);
        assert_eq!(after(&last, "nodes"), ["3000"; 3]);
        let (mut moves, scores) = (after(&last, "pv"), after(&last, "cp"));
        assert!(after(&last, "multipv") == ["3", "2", "1"] && moves[2] == best, "{said}");
        assert!(scores[0].parse::<i32>().unwrap() <= scores[1].parse().unwrap(), "{said}");
        moves.sort_unstable();
        moves.dedup();
        assert_eq!(moves.len(), 3, "{said}");
        let said = desk
            .converse("uci out", &format!("{script}position fen k4/5/1K3/5/5/4R b\ngo nodes 99\n"));
        assert_eq!(after(&said, "multipv").last(), Some(&"1"), "{said}");
    }
}

#[test]
fn depths_and_mates_are_true_on_any_number_of_threads() {
    let desk = desk();
    for threads in [1, 3] {
        let mates = format!(
            "position fen {MATE_IN_TWO}\ngo depth 9\nposition fen {MATE_IN_TWO} moves c4b4\ngo depth 9\n"
        );
        let said = desk.converse(
            "uci out",
            &format!("setoption name Threads value {threads}\ngo depth 7\n{mates}"),
        );
        let lines: Vec<_> = said.lines().collect();
        let last: Vec<_> = lines
            .array_windows()
            .filter(|[_, next]| next.starts_with("bestmove"))
            .map(|[info, _]| *info)
            .collect();
        assert_eq!(after(&last.join("\n"), "depth"), ["7", "9", "9"], "{said}");
        // Threads race, so which of the wins they settle on may vary.
        let moves: u32 = after(last[1], "mate")[0].parse().unwrap();
        assert!(
            (moves == 2 || (threads > 1 && moves > 2)) && last[2].contains(" mate -1 "),
            "{said}"
        );
    }
}

#[test]
fn a_clock_gets_the_search_that_the_campaign_picked_and_simulations_get_mcts() {
    let desk = Desk::new();
    desk.write("pawns.toml", "board = '4x5'\narray = 'PPPP'\nendings.stalemate = 'stalemater-wins'\npieces.P = { moves = 'mfWcfF', pawn = true }");
    desk.run("run pawns.toml --games 5000 --measured 10 --out out");
    let pick = parsed(&desk.read("out/ledger.json"))["pick"].clone();
    assert!(
        pick["matches"].as_array().unwrap().len() == 2
            && pick["matches"][1]["challenger"] == "mcts",
        "{pick}"
    );
    let first = |flags: &str| {
        parsed(&desk.run(&format!("match out --games 2 --json {flags}")))["players"][0]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(
        first("--move-time 1ms")
            .ends_with(&format!(", {}, 1ms a move", pick["search"].as_str().unwrap()))
    );
    assert!(first("--sims 9").ends_with(", 9 simulations"));
    assert!(first("--sims 9 --search Cautious,mcts").ends_with(", cautious, 9 nodes"));
    desk.assert_refuses("match out --search mcts,mcts,mcts", "--search");
    desk.assert_refuses("match out --tunables gap_base=-1", "`gap_base` goes from");
}

#[test]
fn alpha_beta_plays_every_family_of_two_sides_and_beats_a_search_of_two_simulations() {
    let desk = Desk::new();
    for game in ["small.toml", "draughts", "semi-dada-drops", "corner-chess"] {
        let folder = format!("runs/{}", game.replace('.', "-"));
        desk.report(&folder, &format!("{game} --games 32"));
        let result = parsed(&desk.run(&format!(
            "match {folder} --sims 600,2 --search alpha-beta,mcts --games 8 --json"
        )));
        assert!(result["wins"].as_u64() > result["losses"].as_u64(), "{result}");
    }
    desk.report("dice", "chaturaji --games 4");
    desk.assert_refuses("match dice --search alpha-beta", "--search: a game with dice");
    assert!(desk.run("match dice --move-time 1ms --games 4").contains("mcts"));
}

#[test]
fn an_earlier_generation_plays_and_a_saved_game_goes_on() {
    let desk = desk();
    assert!(
        desk.converse("play out@0 --sims 4 --save one.pgn", "b2b3\n").contains("after 0 games")
    );
    assert!(
        desk.converse("play small.toml --campaign out@0 --sims 4", "").contains("after 0 games")
    );
    assert!(desk.converse("uci out@0", "go nodes 9\n").contains("bestmove"));
    desk.assert_refuses("play out@7", "there is no generation 7");
    desk.assert_refuses("uci out@7", "there is no generation 7");

    desk.converse("play out --move-time 5ms --load one.pgn --save two.pgn", "go\n");
    let played = |file: &str| {
        parsed(&desk.run(&format!("show small.toml --replay {file} --json")))["played"]
            .as_array()
            .unwrap()
            .clone()
    };
    assert!(played("two.pgn").len() == 4 && played("two.pgn").starts_with(&played("one.pgn")));
    assert!(
        desk.converse("play out --sims 4 --load one.pgn", "undo\nfen\n")
            .contains("rbknb/ppppp/5/5/PPPPP/RBKNB w")
    );
    desk.write("both.pgn", &(desk.read("one.pgn") + "1. b3 -- *"));
    desk.assert_refuses("play out --load both.pgn", "choose one with --number");
    desk.assert_refuses("play out --load both.pgn --number 2", "game 2: it has a null move");
    desk.assert_refuses("play out --load one.pgn --save one.pgn", "one.pgn");
}

#[test]
fn an_annotated_game_marks_its_blunders_and_replays_as_before() {
    let desk = desk();
    desk.write("game.pgn", "[White \"A \\\"B\\\"\"]\n[FEN \"1k3/5/1K3/5/5/2R2 w\"]\n1. Re1 Ka6 2. Re6# 1-0\n\n[FEN \"k4/5/1K3/5/5/4R w\"]\n1. Ra1+ Kb6 2. Ra6+ Kxa6 1/2-1/2");
    desk.run("annotate out game.pgn --move-time 20ms --out marked.pgn");
    let marked = desk.read("marked.pgn").replace('\n', " ");
    for part in [
        "Ka6",
        "{[%eval #1] 100%}",
        "Re6# {100%} 1-0",
        "[Annotator \"Dasapada after 32 games\"]",
        "Ra6+ $4 {[%eval 0.00] 50%} (2. ",
    ] {
        assert!(marked.contains(part), "{part}: {marked}");
    }
    let games = |file: &str| -> Vec<_> {
        let shown = desk.run(&format!("show small.toml --replay {file} --json"));
        shown
            .lines()
            .map(parsed)
            .map(|game| (game["played"].clone(), game["tags"]["White"].clone()))
            .collect()
    };
    assert_eq!(games("game.pgn"), games("marked.pgn"));
    desk.assert_refuses("annotate out game.pgn --out marked.pgn", "marked.pgn");
    desk.write("wrong.pgn", "1. b3 *\n\n1. b3 b1 *");
    desk.assert_refuses("annotate out wrong.pgn --out none.pgn", "wrong.pgn:3");
    desk.write("other.pgn", "[Variant \"SMALL\"]\n1. b3 *\n\n[Variant \"Atomic\"]\n1. b3 *");
    desk.assert_refuses(
        "annotate out other.pgn --out none.pgn",
        "game 2: its `Variant` tag says `Atomic`",
    );
    assert!(!desk.has("none.pgn"));

    for game in ["draughts", "chaturaji", "semi-dada-drops", "damary-solitaire"] {
        desk.report(game, &format!("{game} --games 4"));
        desk.run(&format!("export {game} --games 1 --out {game}.txt"));
        desk.run(&format!("annotate {game} {game}.txt --sims 8 --out {game}-marked.txt"));
        let played = |file: String| {
            parsed(&desk.run(&format!("show {game} --replay {file} --json")))["played"].clone()
        };
        assert_eq!(played(format!("{game}.txt")), played(format!("{game}-marked.txt")));
        assert!(desk.read(&format!("{game}-marked.txt")).contains('{'));
    }
}

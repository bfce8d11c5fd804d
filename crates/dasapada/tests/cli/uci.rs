//! `uci`, as an interface meets it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Desk, dasapada, parsed};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.report("out", "small.toml --games 32");
    desk
}

pub fn after<'a>(text: &'a str, word: &str) -> Vec<&'a str> {
    text.lines().filter_map(|line| line.split(' ').skip_while(|&own| own != word).nth(1)).collect()
}

#[test]
fn a_script_gets_legal_moves_within_its_limits() {
    let desk = desk();
    let script = "\u{feff}uci\r\nsetoption name uci_variant value Small\nisready\nposition startpos moves a2a3\ngo nodes 100\ngo depth 2\ngo movetime 5\ngo wtime 1 btime 200 binc 10\n";
    let said = desk.converse("uci out", script);
    assert!(
        said.contains("option name UCI_Variant type combo default small var small var chess\n"),
        "{said}"
    );
    assert!(said.contains("uciok\nreadyok\ninfo depth") && !said.contains("error"), "{said}");
    assert_eq!(after(&said, "nodes")[0], "100");
    let legal = parsed(&desk.run("show small.toml --moves a2a3 --json"))["moves"].clone();
    let best = after(&said, "bestmove");
    assert!(
        best.len() == 4 && best.iter().all(|&mv| legal.as_array().unwrap().contains(&mv.into())),
        "{said}"
    );
}

#[test]
fn mates_are_announced_and_unclaimed_draws_are_played_on() {
    let desk = desk();
    let said = desk.converse("uci out", "position fen k4/5/1K3/5/5/4R w\ngo nodes 5000\nposition fen k4/5/1K3/5/5/4R w moves e1e6\ngo nodes 9\n");
    assert!(
        said.contains("score mate 1 ")
            && after(&said, "bestmove") == ["e1e6", "(none)"]
            && said.contains("info depth 0 score mate 0\n"),
        "{said}"
    );
    let repeated = "b1b2 a6a5 b2b1 a5a6 ".repeat(2);
    let said = desk.converse("uci out", &format!("position fen k4/5/5/5/5/1K2R w moves {repeated}\ngo nodes 9\nposition fen k4/5/1K3/5/5/4R w - - 90 99\ngo nodes 9\n"));
    let best = after(&said, "bestmove");
    assert!(best[0] != "(none)" && best[1] == "e1e6", "{said}");
}

#[test]
fn nothing_is_played_after_a_wrong_position_or_variant() {
    let desk = desk();
    for (script, expected) in [
        ("position startpos moves a2a5", "`a2a5` is not legal"),
        ("position fen 8/8", "expected 6 ranks"),
        (
            "setoption name UCI_Variant value shogi\nposition startpos",
            "no network for `shogi`, only for small",
        ),
    ] {
        let said = desk.converse("uci out", &format!("{script}\nnonsense\ngo nodes 9\n"));
        assert!(said.contains(expected) && said.ends_with("bestmove (none)\n"), "{said}");
    }
    desk.assert_refuses("uci nowhere", "not a campaign folder");
    desk.assert_refuses("uci out out", "is for `small` too");
}

#[test]
fn a_gui_that_knows_of_no_variants_gets_the_game_most_like_chess() {
    let desk = desk();
    let said = desk.converse("uci out", "setoption name UCI_Variant value chess\ngo nodes 9\n");
    assert!(!said.contains("error") && !said.contains("(none)"), "{said}");
    desk.write("own.toml", "extends = 'chess'\ncastling = false");
    desk.report("own", "own.toml --games 4");
    let mate = "position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\ngo mate 1\n";
    let script = format!(
        "{mate}setoption name UCI_Variant value small\nsetoption name UCI_Variant value chess\n{mate}"
    );
    assert_eq!(after(&desk.converse("uci out own", &script), "bestmove"), ["h1h8", "h1h8"]);
}

#[test]
fn unknown_words_are_skipped_and_options_are_checked() {
    let desk = desk();
    let script = "joho debug on\rdebug off\r \tsetoption  name MOVE  overhead value 5\rsetoption name ponder value TRUE\rjoho position joho startpos joho moves a2a3\rjoho go joho nodes 40 searchmoves e5e4\r";
    let said = desk.converse("uci out", script);
    assert!(said.starts_with("info string received: debug off\ninfo depth"), "{said}");
    assert!(said.contains("\nbestmove e5e4 ponder ") && said.contains(" nodes 40 "), "{said}");
    for (script, cause) in [
        ("setoption name Hash value 0", "a whole number from 1 to 65536"),
        ("setoption name Ponder value 1", "true or false"),
        ("position startpos a2a3", "expected `moves` before `a2a3`"),
        ("go nodes 9 searchmoves a2a5", "can't go to a5\nbestmove (none)"),
    ] {
        let said = desk.converse("uci out", script);
        assert!(cause.lines().all(|part| said.contains(part)), "{said}");
    }
}

#[test]
fn a_search_goes_on_when_its_memory_is_full() {
    let desk = desk();
    for search in ["alpha-beta", "mcts"] {
        let options = format!("setoption name Search value {search}\nsetoption name Hash value 1");
        let said = desk.converse("uci out", &format!("{options}\ngo nodes 20000\n"));
        assert_eq!(after(&said, "nodes").last(), Some(&"20000"));
        let fullness: u32 = after(&said, "hashfull").last().unwrap().parse().unwrap();
        assert!((100..=1000).contains(&fullness), "{said}");
    }
}

#[test]
fn stop_and_isready_overtake_commands_that_wait() {
    let endless = "position startpos\ngo movetime 99999999\n";
    for end in ["stop", "quit"] {
        let said = desk().converse("uci out", &format!("{endless}{endless}isready\n{end}\n"));
        let answers = said.lines().filter(|line| !line.starts_with("info"));
        let answers: Vec<_> = answers.filter_map(|line| line.split(' ').next()).collect();
        assert_eq!(answers, ["readyok", "bestmove", "bestmove"]);
    }
}

#[test]
fn each_folder_is_a_variant() {
    let desk = desk();
    desk.report("other", "draughts --games 8");
    let said = desk.converse(
        "uci out other",
        "setoption name UCI_Variant value draughts\nposition fen W:W28:B23,1\ngo nodes 9\n",
    );
    assert_eq!(after(&said, "bestmove"), ["28x19"]);
}

#[test]
fn an_endless_search_answers_isready_and_waits_for_stop() {
    let desk = desk();
    let mut command = dasapada(desk.0.path(), &["uci", "out"]);
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    // The first is solved at once, and must wait all the same.
    for (position, go, end) in [
        ("fen k4/5/1K3/5/5/4R w", "infinite", "stop"),
        ("startpos", "infinite", "stop"),
        ("startpos", "ponder nodes 50", "ponderhit"),
    ] {
        writeln!(input, "position {position}\ngo {go}").unwrap();
        assert!(lines.next().unwrap().starts_with("info depth"));
        writeln!(input, "isready").unwrap();
        assert_eq!(lines.find(|line| !line.starts_with("info")).unwrap(), "readyok");
        writeln!(input, "{end}").unwrap();
        assert!(lines.find(|line| !line.starts_with("info")).unwrap().starts_with("bestmove"));
    }
    writeln!(input, "go infinite\nquit").unwrap();
    assert!(lines.last().unwrap().starts_with("bestmove") && engine.wait().unwrap().success());
}

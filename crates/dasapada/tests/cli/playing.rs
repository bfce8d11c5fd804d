//! `play`, with its input from a script.

use crate::{Desk, dasapada, parsed};

const FOUR: &str = "family = 'four-handed'\nboard = '8x8'\narray = '2RK4'\nendings = { stalemate = 'pass', no_progress = 5 }\npieces = { K = { moves = 'K', royal = true }, R = { moves = 'R' } }\n";

#[test]
fn a_person_can_list_ask_move_and_take_back() {
    let desk = Desk::new();
    desk.assert_refuses("play small.toml", "runs/small: there is no campaign");
    desk.report("runs/small", "small.toml --games 32");
    let script = "undo\nmoves d1\nhint\na2a5\nNe3\nfen\nUNDO\r\nfen\nb2 b3\nquit\nfen\n";
    let said = desk.converse("play small.toml --sims 8 --save game.pgn", script);
    let start = "> fen\nrbknb/ppppp/5/5/PPPPP/RBKNB w - - 0 1\n";
    for part in [
        "You are White",
        "no move of yours",
        "> moves d1\nd1c3 d1e3\n",
        "Hint: ",
        "can't go to a5",
        "Black plays ",
        start,
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(said.ends_with("> quit\n") && !said.contains('\u{1b}'), "{said}");
    let saved = parsed(&desk.run("show small.toml --replay game.pgn --json"));
    assert_eq!(
        (&saved["played"][0], saved["played"].as_array().unwrap().len()),
        (&"b2b3".into(), 2)
    );
    desk.assert_refuses("play small.toml --save game.pgn", "game.pgn");
    desk.assert_refuses("play small.toml --side red", "expected White, Black");
    desk.assert_refuses("play chess --campaign runs/small", "other rules");

    let said = desk.converse("play runs/small --sims 8 --side BLACK", "");
    assert!(said.contains("White plays") && said.contains("    e d c b a\n"), "{said}");
    let has_colour = |name| {
        let mut command = dasapada(desk.0.path(), &["play", "runs/small"]);
        command
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .env(name, "1")
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!([has_colour("ANYTHING"), has_colour("NO_COLOR")], [true, false]);
}

#[test]
fn a_resigned_game_is_saved_with_its_result() {
    let desk = Desk::new();
    desk.write("teams.toml", &format!("{FOUR}teams = true"));
    desk.write("alone.toml", FOUR);
    for (number, (game, flags, script, expected)) in [
        ("small.toml", "", "resign", "[Result \"0-1\"]"),
        ("small.toml", " --side black", "go\nRESIGN", "[Result \"1-0\"]"),
        ("small.toml", " --side white,black", "a2a3\nresign", "[Result \"1-0\"]"),
        ("small.toml", "", "go\nquit", "[Result \"*\"]"),
        ("draughts", "", "go\nresign", "[Result \"0-2\"]"),
        ("teams.toml", " --side 2", "resign", "[Scores \"1 0 1 0\"]"),
        ("alone.toml", "", "resign", "[Scores \"0 0.333"),
        ("chaturaji", "", "resign", "[Scores \"0 0.666"),
        ("damary-solitaire", "", "go\nresign", "[Scores \"0."),
    ]
    .into_iter()
    .enumerate()
    {
        let folder = format!("runs/{}", game.replace('.', "-"));
        desk.report(&folder, &format!("{game} --games 4"));
        desk.converse(
            &format!("play {folder} --sims 4 --seed 1 --save {number}.txt{flags}"),
            script,
        );
        let saved = desk.read(&format!("{number}.txt"));
        assert!(saved.contains(expected), "{saved}");
        assert_eq!(saved.contains("[Ending \"resignation\"]"), !script.contains("quit"), "{saved}");
        desk.run(&format!("show {game} --replay {number}.txt"));
    }
    let mated = ["play", "runs/small-toml", "--fen", "k4/5/1K3/5/5/4R w", "--save", "won.pgn"];
    desk.write("input", "e1e6\nresign\n");
    let input = std::fs::File::open(desk.0.path().join("input")).unwrap();
    assert!(dasapada(desk.0.path(), &mated).stdin(input).output().unwrap().status.success());
    assert!(desk.read("won.pgn").contains("[Result \"1-0\"]"));
}

#[cfg(unix)]
#[test]
fn a_failed_save_leaves_the_last_whole_game() {
    let desk = Desk::new();
    desk.report("out", "draughts --games 4");
    desk.write("input", &"go\n".repeat(500));
    let command = "play out --sims 4 --seed 1 --save game.pdn < input";
    crate::assert_fails(&mut desk.shell("trap '' XFSZ; ulimit -f 1", command), "game.pdn");
    assert!(desk.read("game.pdn").ends_with("*\n\n"));
    desk.run("show game.pdn");
}

#[cfg(unix)]
#[test]
fn the_suggested_command_makes_the_missing_campaign() {
    let desk = Desk::new();
    desk.write("Bob's game.toml", &desk.read("small.toml"));
    let play = || dasapada(desk.0.path(), &["play", "Bob's game.toml", "--campaign", "my $runs"]);
    let message = crate::assert_fails(&mut play(), "there is no campaign");
    let suggested = message.split('`').nth(1).unwrap().strip_prefix("dasapada ").unwrap();
    let mut run = desk.shell("true", &format!("{suggested} --games 4 --config light.toml"));
    assert!(run.output().unwrap().status.success() && play().output().unwrap().status.success());
}

#[test]
fn a_game_of_each_family_can_be_played_to_its_end() {
    let desk = Desk::new();
    for (game, expected) in [
        ("draughts", "Black plays"),
        ("chaturaji", "West throws"),
        ("damary-solitaire", "men left"),
        ("semi-dada-drops", "Black plays"),
    ] {
        desk.report(game, &format!("{game} --games 4"));
        let said = desk.converse(
            &format!("play {game} --sims 4 --seed 1 --save {game}.txt"),
            &("go\n".repeat(1500) + "undo\nhint\n"),
        );
        assert!(
            said.contains(expected) && said.contains("Game over") && said.contains("Hint: "),
            "{game}"
        );
        assert!(desk.run(&format!("show {game} --replay {game}.txt")).starts_with("Game 1: ?"));
    }
}

//! `play`, with its input from a script.

use crate::{Desk, dasapada, parsed};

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

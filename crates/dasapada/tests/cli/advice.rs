//! The commands that messages suggest, pasted into a shell.

use std::process::Command;

use crate::Desk;

const OUT: &str = r#"--out "it's mine""#;

/// Runs a command that fails, and then the one that it suggests.
#[track_caller]
fn follow(desk: &Desk, command: &str) {
    let output = desk.shell(":", command).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    let (_, rest) = error.rsplit_once("`dasapada ").expect(&error);
    succeed(&mut desk.shell(":", rest.split_once('`').unwrap().0));
}

#[track_caller]
fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn suggested_commands_work() {
    let desk = Desk::new();
    let run = |command: &str| succeed(&mut desk.shell(":", command));
    follow(&desk, "report nowhere");
    run(&format!("run small.toml --config light.toml --games 32 {OUT}"));
    let report = desk.read("it's mine/report.json");

    desk.write("it's mine/generations/000001/generation.json", "");
    follow(&desk, r#"report "it's mine""#);
    assert_eq!(desk.read("it's mine/report.json"), report);

    desk.write("small.toml", &desk.read("small.toml").replace("= 10", "= 11"));
    follow(&desk, &format!("run small.toml {OUT}"));
    assert_eq!(desk.read("it's mine/report.json"), report);

    // A folder may have the name of a built-in game.
    run("run small.toml --config light.toml --games 8 --out chess");
    follow(&desk, r#"match chess "it's mine""#);
    follow(&desk, "train chess");
    assert_eq!(desk.run("train chess"), "Trained on 256 new games\n");
}

//! A campaign's bundle.

use std::fs;

use crate::Desk;

#[test]
fn a_bundle_plays_as_its_campaign_did_and_needs_no_other_file() {
    let (desk, friend) = (Desk::new(), Desk::new());
    desk.report("out", "small.toml --games 32");
    desk.run("export out --out small.dasapada");
    let bytes = fs::read(desk.0.path().join("small.dasapada")).unwrap();
    fs::remove_file(friend.0.path().join("small.toml")).unwrap();
    fs::write(friend.0.path().join("Gift.DASAPADA"), &bytes).unwrap();
    let play = |desk: &Desk, name| {
        desk.converse(&format!("play {name} --sims 50 --seed 1"), "a2a3\nfen\nquit\n")
    };
    assert_eq!(play(&friend, "Gift.DASAPADA"), play(&desk, "out"));
    assert!(friend.converse("uci Gift.DASAPADA", "go nodes 9\n").contains("bestmove"));

    fs::write(friend.0.path().join("cut.dasapada"), &bytes[..bytes.len() / 2]).unwrap();
    friend.assert_refuses("play cut.dasapada", "cut.dasapada: this is not a whole bundle");
    desk.assert_refuses("export out --out small.dasapada", "exists already");
    desk.assert_refuses("export out --format bundle", "name its file");
    desk.assert_refuses("export out --format bundle --out small.zip", "ends in .dasapada");
}

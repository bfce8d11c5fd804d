//! Games in which pieces are placed, and boards with holes.

use crate::Desk;

#[test]
fn a_campaign_proves_tic_tac_toe_and_says_nothing_of_moving_pieces() {
    let desk = Desk::new();
    let report = desk.report("out", "tic-tac-toe --games 64 --measured 20");
    assert_eq!(report["verdict"]["finding"], "forced-draw");
    let page = desk.read("out/report.html");
    assert!(page.contains("placed and never move") && !page.contains("How much the pieces move"));
    desk.run("export out --games 2 --out games.pgn");
    assert!(desk.run("show games.pgn --number 2").contains("Game over"));
    assert!(desk.run("annotate out games.pgn --sims 8").contains("%eval"));
    let summary = desk.run("check tic-tac-toe");
    assert!(summary.contains("First moves: 9") && !summary.contains("on an empty board"));
}

#[test]
fn a_network_learns_to_flip() {
    let desk = Desk::new();
    desk.write("six.toml", "extends = 'reversi'\nboard = '6x6'\nstart = '6/6/2Pp2/2pP2/6/6'");
    desk.report("out", "six.toml --games 1500 --measured 20");
    let result = desk.run("match out out@0 --games 200");
    assert!(result.contains("A beats B"), "{result}");
}

#[test]
fn holes_are_drawn_in_text_and_in_the_report() {
    let desk = Desk::new();
    desk.write(
        "holes.toml",
        "family = 'placement'\nboard = '4x3'\nstart = '*3/4/3*'\nconnect.line = 3",
    );
    let shown = desk.run("show holes.toml --moves b3");
    assert!(shown.starts_with(" 3  * P . .\n 2  . . . .\n 1  . . . *\n"), "{shown}");
    desk.report("out", "holes.toml --games 32 --measured 20");
    let page = desk.read("out/report.html");
    assert!(page.contains(r#"data-placement="*3/4/3*""#));
    assert!(page.contains(r#"<path class="blocked" d="M3 2h1v1h-1zM0 0h1v1h-1z">"#));
}

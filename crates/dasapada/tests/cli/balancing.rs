//! `balance`.

use std::time::Duration;

use dasapada::{Balance, Event, Game, Monitor, Resources};

use crate::{Desk, parsed};

/// Black has no rook and no knight, and a name that must stay text.
fn lopsided() -> Desk {
    let desk = Desk::new();
    desk.write("odds.toml", "extends = 'small.toml'\nname = '<b>Odds'\narray = 'RBKNB/PPPPP'\nblack_array = '1BK1B/PPPPP'\nendings.no_progress = 30");
    desk
}

#[test]
fn a_search_that_is_stopped_goes_on_and_proposes_games_that_stand_alone() {
    let desk = lopsided();
    let game = Game::load(desk.0.path().join("odds.toml").to_str().unwrap()).unwrap();
    let search = Balance {
        time: Duration::from_secs(12),
        keep: vec!["white".into()],
        ..Balance::new(&game, desk.0.path().join("out"))
    };
    let switch = Monitor::default();
    let monitor = switch.clone().on_event(move |event| {
        if matches!(event, Event::Note(note) if note.starts_with("trying")) {
            switch.cancel();
        }
    });
    assert!(
        search.start(&Resources { monitor, ..Resources::default() }).unwrap_err().is_cancelled()
    );
    let original = desk.read("out/original/report.json");

    // A shorter time must not cut the search short.
    let command = "balance odds.toml --time 1s --keep White --out out --json";
    let text = desk.run(command);
    let found = parsed(&text);
    assert_eq!(
        (&desk.read("out/balance.json"), desk.read("out/original/report.json")),
        (&text, original)
    );
    assert!(found["format"] == 1 && found["original"]["value"].as_f64().unwrap() > 0.6, "{text}");
    assert!(found["screened"].as_u64().unwrap() > 0 && desk.has("out/confirmed"), "{text}");
    for proposal in found["proposals"].as_array().unwrap() {
        let file = desk.read(&format!("out/{}", proposal["file"].as_str().unwrap()));
        assert!(
            !file.contains("extends") && file.contains(proposal["changes"][0].as_str().unwrap()),
            "{file}"
        );
        desk.write("elsewhere/alone.toml", &file);
        let alone =
            Game::load(desk.0.path().join("elsewhere/alone.toml").to_str().unwrap()).unwrap();
        assert!(
            alone.position("start", &[] as &[&str]).unwrap().fen().contains("PPPPP/RBKNB "),
            "{file}"
        );
        let report = parsed(
            &desk.read(&format!("out/{}/report.json", proposal["folder"].as_str().unwrap())),
        );
        assert!(report["parent"].is_null() && report["headline"]["scores"][0] == proposal["score"]);
    }
    assert!(
        desk.read("out/balance.html").contains("&lt;b&gt;Odds")
            && !desk.read("out/balance.html").contains("<b>Odds")
    );
    assert_eq!(desk.run(command), text);

    let plan = "time = '1s'\ncampaigns = [{ game = 'odds.toml' }]\nfairer = ['out/balance.json']";
    desk.write("plan.toml", plan);
    desk.run("atlas plan.toml --no-run");
    let page = desk.read("runs/atlas/atlas.md");
    let row = format!("\n| odds | {}", found["verdict"][0].as_str().unwrap());
    assert!(page.contains(&row) && page.contains("the games' inventors did not"), "{page}");
    assert_eq!(page.contains("proposals/1.toml"), !found["proposals"][0].is_null(), "{page}");
    desk.assert_refuses(
        "balance odds.toml --time 12s --out out",
        "other things to keep; choose another folder",
    );
}

#[test]
fn a_game_that_the_solver_decides_gets_no_fair_proposal() {
    let desk = Desk::new();
    let known = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/examples/known");
    for game in ["hexapawn", "opposition"] {
        desk.write(
            &format!("{game}.toml"),
            &std::fs::read_to_string(format!("{known}/{game}.toml")).unwrap(),
        );
    }
    let found = parsed(&desk.run("balance hexapawn.toml --time 4s --json"));
    assert!(found["finding"] == "nothing-helps" && found["original"]["high"] == 0.0, "{found}");
    assert!(
        desk.has("runs/hexapawn-balance/balance.html")
            && !desk.has("runs/hexapawn-balance/proposals")
    );
    assert!(desk.run("balance opposition.toml --time 4s").contains("already fair"));
}

#[test]
fn a_wrong_search_is_refused_before_it_starts() {
    let desk = lopsided();
    desk.assert_refuses("balance chaturaji", "two players");
    desk.assert_refuses(
        "balance odds.toml --keep whyte",
        "--keep: `whyte` is neither a side nor a piece",
    );
    desk.assert_refuses("balance odds.toml --sweep promotion.too=R", "--sweep: promotion.too=R");
    desk.assert_refuses(
        "balance odds.toml --keep N --sweep pieces.N.moves=W",
        "changes what is kept",
    );
    desk.assert_refuses("balance odds.toml --sweep name=A,B", "changes no rule");
    assert!(!desk.has("runs"));
    desk.write("out/proposals/1.toml", "mine");
    desk.assert_refuses("balance odds.toml --out out", "would be overwritten");
}

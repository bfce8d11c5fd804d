//! What a report finds, on games whose answers are known.

use std::process::Command;

use serde_json::json;

use crate::{Desk, ends, parsed};

#[test]
fn a_solved_game_is_a_win_for_the_right_side() {
    let desk = Desk::new();
    desk.write("hexapawn.toml", include_str!("../../../../configs/examples/known/hexapawn.toml"));
    let report = desk.report("out", "hexapawn.toml --games 500 --measured 1500");
    let verdict = &report["verdict"];
    assert_eq!((&verdict["finding"], &verdict["seat"]), (&json!("forced-win"), &json!(1)));
    assert_eq!((ends(&verdict["score"]), &report["headline"]["proven"]), ([1.0; 3], &json!(true)));
    let line: Vec<_> = report["play"]["forced_wins"][0]["line"]
        .as_array()
        .unwrap()
        .iter()
        .map(|mv| mv.as_str().unwrap())
        .collect();
    let end = parsed(&crate::output_in(
        desk.0.path(),
        &["show", "hexapawn.toml", "--json", "--moves", &line.join(" ")],
    ));
    assert_eq!(end["scores"], json!([0.0, 1.0]));
    assert!(report["warnings"].to_string().contains("games-repeat"));
    assert!(!report["warnings"].to_string().contains("learn"), "{}", report["warnings"]);
}

#[test]
fn the_army_is_told_apart_from_the_move() {
    let desk = Desk::new();
    desk.write(
        "odds.toml",
        "extends = 'small.toml'\narray = '1BK1B/PPPPP'\nblack_array = 'RBKNB/PPPPP'",
    );
    let odds = desk.report("odds", "odds.toml --games 4000 --measured 1500");
    assert_eq!(
        (&odds["verdict"]["finding"], &odds["verdict"]["seat"]),
        (&json!("favoured"), &json!(1))
    );
    let [army, first_move] = ["army", "first_move"].map(|key| ends(&odds["other_start"][key]));
    assert!(army[2] < 0.3 && (first_move[1] - 0.5).abs() < 0.1, "{army:?} {first_move:?}");

    // Whoever moves first takes the other's last piece.
    desk.write("duel.toml", "board = '3x4'\nstart = 'r2/3/3/Q2 w'\nendings.stalemate = 'stalemater-wins'\npieces.R.moves = 'cfR'\npieces.Q.moves = 'cfR'");
    let duel = desk.report("duel", "duel.toml --games 32 --measured 600");
    assert_eq!(["army", "first_move"].map(|key| ends(&duel["other_start"][key])[1]), [0.5, 1.0]);
}

#[test]
fn a_report_has_every_part_and_its_command_makes_it_again() {
    let desk = Desk::new();
    desk.write("it's $mall.toml", &desk.read("small.toml"));
    crate::output_in(
        desk.0.path(),
        &[
            "run",
            "it's $mall.toml",
            "--games",
            "1500",
            "--measured",
            "16000",
            "--config",
            "light.toml",
            "--out",
            "out",
        ],
    );
    let report = parsed(&desk.read("out/report.json"));
    for pointer in [
        "/headline/scores/0",
        "/headline/draws",
        "/headline/trend",
        "/headline/last_step",
        "/trend",
        "/balance/2/scores/0",
        "/noise/dilution",
        "/noise/rows/2/scores/0",
        "/verdict/elo",
        "/verdict/pawns",
        "/piece_values/by_phase/1/middling/R",
        "/piece_values/pairs/bonus/ratios/B",
        "/piece_values/by_budget/1/points/R",
        "/play/branching",
        "/play/first_moves/0/score",
        "/play/endings/0/share",
        "/play/activity/0/never_moves",
        "/depth/1/elo",
    ] {
        assert!(
            report.pointer(pointer).is_some_and(|figure| figure["low"].is_number()),
            "{pointer}"
        );
    }
    assert_eq!(report["piece_values"]["pairs"]["bonus"]["points"].as_object().unwrap().len(), 1);
    assert!(ends(&report["depth"][1]["score"])[1] > 0.5 && report["other_start"].is_null());
    assert_eq!(report["play"]["openings"][0]["ply"], 2);
    let game = &report["typical_games"][0];
    assert_eq!(
        game["evaluations"].as_array().unwrap().len(),
        1 + game["moves"].as_array().unwrap().len()
    );
    assert_eq!(game["evaluations"].as_array().unwrap().last().unwrap()[0], 1.0);
    let score = report["balance"][0]["scores"][0]["value"].to_string();
    assert!(
        desk.read("out/tables/balance.csv")
            .lines()
            .nth(1)
            .unwrap()
            .starts_with(&format!("8,{score},"))
    );

    if cfg!(unix) {
        let command =
            report["provenance"]["command"].as_str().unwrap().replacen("dasapada", "\"$0\"", 1);
        let shell = Command::new("sh")
            .args(["-c", &command, env!("CARGO_BIN_EXE_dasapada")])
            .current_dir(desk.0.path().join("out"))
            .output();
        assert!(shell.unwrap().status.success(), "{command}");
        assert!(desk.read("out/rerun/campaign/report.json") == desk.read("out/report.json"));
    }
}

#[test]
fn too_few_games_are_a_verdict_and_precision_cures_it() {
    let desk = Desk::new();
    let rough = desk.report("out", "small.toml --games 4000 --measured 20");
    assert_eq!(rough["verdict"]["finding"], "not-enough-games");
    assert!(rough["precision"]["scores"]["more_games"].as_u64().unwrap() > 100);
    assert!(desk.run("report out").contains("more measured games would take about"));

    desk.run("measure out --precision 0.5 --games 100");
    let capped = parsed(&desk.read("out/report.json"));
    assert!(
        capped["provenance"]["measured_games"] == 120 && capped["precision"]["scores"].is_object()
    );

    desk.run("measure out --precision 8,60%");
    let fine = parsed(&desk.read("out/report.json"));
    let [low, _, high] = ends(&fine["headline"]["scores"][0]);
    assert!(
        high - low <= 0.16
            && fine["precision"]["scores"].is_null()
            && fine["precision"]["values"].is_null(),
        "{}",
        fine["precision"]
    );
    desk.assert_refuses("measure out --precision 0.02", "2 means ±2 points");
}

#[test]
fn seeds_are_pooled() {
    // In a game with quick mates, two seeds may play the same one.
    let desk = Desk::new();
    let one = desk.report("out", "draughts --games 64 --measured 200");
    desk.assert_refuses("run draughts --games 32 --seeds 3 --out out", "takes --games 64");
    let three = desk.report("out", "draughts --games 64 --measured 200 --seeds 3");
    assert_eq!(
        (&one["seeds"], &three["seeds"], &one["training"]),
        (&json!(1), &json!(3), &three["training"])
    );
    assert_eq!(three["balance"][0]["games"], 3 * one["balance"][0]["games"].as_u64().unwrap());
    assert_eq!(three["balance"][0]["distinct_games"], three["balance"][0]["games"]);
    assert!(desk.run("report out").contains("3 independent seeds"));
    desk.assert_refuses("run draughts --games 64 --seeds 2 --out out", "has 3 seeds already");
}

#[test]
fn a_campaign_takes_on_further_budgets() {
    let desk = Desk::new();
    desk.write("one.toml", "search.sims = 8\nmeasure.sims = [8]");
    desk.run("run small.toml --games 32 --measured 50 --config one.toml --out out");
    let budgets = |measured| {
        desk.report("out", &format!("small.toml --games 32 --measured {measured}"))["balance"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([budgets(50), budgets(2000)], [1, 3]);
}

#[test]
fn secret_set_ups_get_a_matrix() {
    let desk = Desk::new();
    desk.write(
        "secret.toml",
        "extends = 'small.toml'\nshuffle = { files = 'abc', each_side = true }",
    );
    let set_ups = &desk.report("out", "secret.toml --games 300 --measured 1500")["set_ups"];
    assert_eq!(set_ups["orders"][1], json!(["BKR", "BRK", "KBR", "KRB", "RBK", "RKB"]));
    let equilibrium = &set_ups["equilibrium"];
    let total: f64 =
        equilibrium["mixes"][0].as_array().unwrap().iter().map(|share| ends(share)[1]).sum();
    let [low, value, high] = ends(&equilibrium["value"]);
    assert!((total - 1.0).abs() < 1e-6 && 0.2 < low && low < value && high < 0.8);
    assert_eq!(desk.read("out/tables/set-up-matrix.csv").lines().count(), 37);
}

#[test]
fn the_few_games_that_end_do_not_decide() {
    let desk = Desk::new();
    desk.write(
        "opposition.toml",
        include_str!("../../../../configs/examples/known/opposition.toml"),
    );
    desk.write("short.toml", "selfplay.ply_cap = 40\nmeasure.solver = 0");
    let text =
        desk.run("run opposition.toml --games 2500 --measured 500 --config short.toml --out out");
    let report = parsed(&desk.read("out/report.json"));
    let (row, verdict) = (&report["balance"][0], &report["verdict"]);
    let [games, capped] = ["games", "capped"].map(|key| row[key].as_u64().unwrap());
    assert!(games < 2 * capped && capped < games, "{row}");
    // Without noise, nobody slips.
    assert_eq!(verdict["finding"], "no-results");
    assert!(
        text.lines().nth(1).unwrap().starts_with("No game from the initial position"),
        "{text}"
    );
    for pointer in
        ["/verdict/score", "/verdict/elo", "/balance/0/draws", "/trend", "/noise/dilution"]
    {
        assert!(report.pointer(pointer).unwrap().is_null(), "{pointer}");
    }
    assert_eq!(report["precision"]["scores"]["unfinished"], true);
    assert!(!text.contains("favours") && !text.contains("too little"), "{text}");

    // The random openings of a match decide most of its games, and the rest widen its interval.
    let result = parsed(&desk.run("match out --sims 64,32 --games 40 --json"));
    let ([low, _, high], range) = (ends(&result["score"]), &result["score_with_capped"]);
    let [lost, won] = [0, 1].map(|end| range[end].as_f64().unwrap());
    assert!(low < lost - 0.05 && lost < won && won + 0.05 < high, "{result}");
    desk.report("small", "small.toml --games 32 --measured 100");
    let comparison = parsed(&desk.run("compare out small --out both --json"));
    assert!(comparison["verdict"][0].as_str().unwrap().starts_with("Most games don't end"));
    assert_eq!(
        (&comparison["fairest"], &comparison["variants"][0]["less_fair"]),
        (&json!(1), &json!(false))
    );
}

#[test]
fn a_forced_draw_is_found_and_unused_captures_give_no_values() {
    // The pawns could capture, but an empty file always lies between them.
    let desk = Desk::new();
    desk.write(
        "blocked.toml",
        "board = '3x6'\narray = 'P1P'\nendings.stalemate = 'draw'\npieces.P.moves = 'mfWcfF'",
    );
    let report = desk.report("out", "blocked.toml --games 1200 --measured 600");
    assert_eq!(report["verdict"]["finding"], "forced-draw");
    let values = &report["piece_values"];
    assert!(values["games"] == 0 && values["lead"].is_null() && values["no_captures"] == true);
    let text = desk.run("report out");
    assert!(text.contains("pieces get no values") && !text.contains("Piece values"), "{text}");
    assert!(!text.contains("too little") && !text.contains("not shown to play"), "{text}");
}

#[cfg(unix)]
#[test]
fn the_command_that_a_page_suggests_works() {
    let desk = Desk::new();
    desk.report("out", "small.toml --games 64 --measured 20");
    let page = desk.read("out/report.html");
    let command = page.split("<pre>dasapada ").nth(1).unwrap().split('<').next().unwrap();
    let output = desk.shell("cd out", &format!("{command} --games 30")).output().unwrap();
    assert!(output.status.success(), "{command}");
    assert_eq!(parsed(&desk.read("out/report.json"))["provenance"]["measured_games"], 50);
}

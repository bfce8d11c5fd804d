//! Proofs, learners that play each other, and the check by an outside engine.

use serde_json::json;

use crate::{Desk, ends, parsed};

const OPPOSITION: &str = include_str!("../../../../configs/examples/known/opposition.toml");
const HEXAPAWN: &str = include_str!("../../../../configs/examples/known/hexapawn.toml");

#[test]
fn solve_prints_a_result_and_a_line_or_that_it_ran_out() {
    let desk = Desk::new();
    desk.write("hexapawn.toml", HEXAPAWN);
    desk.write("opposition.toml", OPPOSITION);
    assert!(desk.run("solve hexapawn.toml").starts_with("Solved: a win for Black.\nA best line"));
    assert!(desk.run("solve opposition.toml").starts_with("Solved: a draw."));
    let proof = parsed(&desk.run("solve hexapawn.toml --json"));
    assert_eq!(
        (&proof["scores"], proof["moves"].as_array().unwrap().len()),
        (&json!([0.0, 1.0]), 6)
    );
    // One square nearer, White's king gets past.
    assert!(desk.run("solve opposition.toml --fen 1k1/3/3/3/3/1K1/3").contains("a win for White"));

    assert!(
        desk.run("solve chess --time 1s --memory 20MB")
            .starts_with("Not solved: the solver ran out")
    );
    desk.assert_refuses("solve chaturaji", "needs two sides, and no dice");
    desk.assert_refuses("solve damary-solitaire --time 1s", "bounded by --width");
    desk.assert_refuses("solve chess --width 5", "is not a solitaire");
}

#[test]
fn endless_play_is_a_proven_draw_in_a_report_and_a_comparison() {
    let desk = Desk::new();
    desk.write("opposition.toml", OPPOSITION);
    let report = desk.report("out", "opposition.toml --games 64 --measured 20");
    let headline = &report["headline"];
    assert_eq!(report["verdict"]["finding"], "forced-draw");
    assert_eq!([&headline["scores"][0], &headline["draws"]].map(ends), [[0.5; 3], [1.0; 3]]);
    desk.write("hexapawn.toml", HEXAPAWN);
    desk.report("won", "hexapawn.toml --games 32 --measured 20");
    let comparison = parsed(&desk.run("compare won out --out both --json"));
    assert_eq!(
        (&comparison["fairest"], &comparison["variants"][0]["favoured"]),
        (&json!(1), &json!("Black"))
    );
}

#[test]
fn learners_play_each_other_and_give_one_report_on_any_threads() {
    let desk = Desk::new();
    let run = |out, threads| {
        desk.report(
            out,
            &format!("small.toml --games 300 --measured 500 --seeds 4 --threads {threads}"),
        )
    };
    let (report, side_by_side) = (run("one", 1), run("eight", 8));
    assert!(report == side_by_side);
    let headline = &report["headline"];
    assert_eq!((&headline["learners"], &headline["proven"]), (&json!(4), &json!(false)));
    assert_eq!(headline["pairings"].as_array().unwrap().len(), 16);
    let budgets = [0, 1, 2].map(|rung| headline["by_strength"][rung]["sims"].as_u64().unwrap());
    assert!(
        budgets[0] < budgets[1] && 4 * budgets[1] == budgets[2] && headline["sims"] == budgets[2]
    );
    assert_eq!(
        report["verdict"]["score"],
        headline["scores"][report["verdict"]["seat"].as_u64().unwrap() as usize]
    );
    assert!(desk.run("export one --purpose headline --games 1").contains("headline"));
    assert!(desk.read("one/tables/learners.csv").contains("against learner 3"));
}

#[test]
fn an_outside_engine_plays_the_same_starts_and_changes_nothing() {
    let desk = Desk::new();
    let report = desk.report("out", "small.toml --games 1000 --measured 1500");
    let check = |more: &str| {
        let engine = ["--engine", env!("CARGO_BIN_EXE_dasapada")];
        let words = format!("measure out --argument uci --argument out --nodes 64 {more}");
        crate::output_in(desk.0.path(), &words.split(' ').chain(engine).collect::<Vec<_>>())
    };
    let found = parsed(&check("--games 400 --json --save engine.parquet"));
    let (theirs, own) = (&found["piece_values"], &report["piece_values"]);
    assert_eq!((&theirs["games"], &found["own"]), (&json!(400), own));
    assert!(
        theirs["middling"]["unit"] == own["middling"]["unit"]
            && ends(&theirs["points"]["in_play"]["R"])[0] > 0.0
    );
    let starts = |command| {
        let text = desk.run(command);
        text.lines().filter(|line| line.starts_with("[FEN")).map(String::from).collect::<Vec<_>>()
    };
    let (played, all) = (
        starts("export out --records engine.parquet"),
        starts("export out --purpose piece-values"),
    );
    assert!(played.len() > 300 && played.iter().all(|start| all.contains(start)));
    assert!(check("--games 2").contains("too few to compare"));
    assert_eq!(parsed(&desk.run("report out --json")), report);
    desk.assert_refuses("measure out --engine ./missing", "missing");
    desk.assert_refuses("measure out --engine x --precision 2", "--precision");
}

#[test]
fn single_steps_keep_the_seeds_level_and_added_seeds_all_meet() {
    let desk = Desk::new();
    desk.report("out", "small.toml --games 64 --measured 200");
    let added = desk.report("out", "small.toml --games 64 --measured 200 --seeds 2");
    let pairings = added["headline"]["pairings"].as_array().unwrap();
    assert!(
        pairings.iter().all(|pairing| pairing["learners"][0] == 1),
        "the first played only itself"
    );
    desk.run("selfplay out --games 32");
    desk.run("train out");
    desk.run("measure out --games 400");
    let report = parsed(&desk.run("report out --json"));
    assert_eq!((&report["seeds"], &report["training"]["games"]), (&json!(2), &json!(96)));
    assert_eq!(report["headline"]["pairings"].as_array().unwrap().len(), 4);
}

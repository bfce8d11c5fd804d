//! Atlases from stored results. Those of release 0.3.0 leave unfinished games out of their intervals.

use dasapada_report::atlas::{Atlas, Row};
use serde_json::json;

fn atlas(capped: usize, warnings: &[&str]) -> Atlas {
    let estimate = |value: f64, margin: f64| json!({ "value": value, "low": value - margin, "high": value + margin });
    let values = json!({ "N": estimate(3.0, 0.1) });
    let digest = json!({
        "format": 1, "game": "g", "seed": 0, "version": "0.3.0", "budget_seconds": 1.0, "rules": "0",
        "commit": null, "training_games": 100, "sims": 32, "games": 1000, "capped": capped,
        "first_player": "White", "score": estimate(0.7, 0.03), "payoff": null,
        "draws": estimate(0.05, 0.01), "plies": estimate(100.0, 5.0), "warnings": warnings,
        "assumptions": [], "unit": "P", "values": values, "in_units_of": { "P": values },
    });
    let tests = [
        json!({ "of": "g", "figure": "score", "above": 0.5 }),
        json!({ "of": "g", "figure": "draws", "above": 0.3 }),
        json!({ "of": "g", "figure": "plies", "below": 200.0 }),
        json!({ "of": "g", "figure": "plies", "above": 50.0 }),
        json!({ "of": "g", "figure": "N/P", "above": 2.0 }),
    ];
    let claim = |test| serde_json::from_value(json!({ "text": "", "tests": [test] })).unwrap();
    let digest = Some(serde_json::from_value(digest).unwrap());
    Atlas {
        rows: vec![Row { name: "g".into(), seed: 0, note: String::new(), digest, report: None }],
        claims: tests.map(claim).into(),
        ..Atlas::default()
    }
}

#[test]
fn verdicts_hold_however_the_unfinished_games_would_end() {
    let (yes, no, open) = ("supported", "contradicted", "undecided");
    for (capped, warnings, expected) in [
        (0, &[][..], [yes, no, yes, yes, yes]),
        (0, &["ply-cap"], [yes, no, yes, yes, open]),
        (0, &["capture-limit"], [open, open, open, yes, open]),
        (100, &["ply-cap"], [yes, no, open, yes, open]),
        (400, &["ply-cap"], [open, open, open, yes, open]),
        (960, &["ply-cap"], [open, open, open, yes, open]),
    ] {
        let atlas = atlas(capped, warnings);
        let found: Vec<_> = atlas.claims.iter().map(|it| it.judge(&atlas).verdict.name()).collect();
        assert_eq!(found, expected, "{capped} {warnings:?}");
    }
}

#[test]
fn the_page_shows_no_figure_that_leaves_games_out() {
    let page = atlas(400, &[]).to_markdown();
    assert!(page.contains("70.0% (40.2 to 83.8)") && page.contains("at least 95"), "{page}");
    let page = atlas(960, &[]).to_markdown();
    assert!(page.contains("\nMost games don't end in g") && !page.contains("70.0%"), "{page}");
}

#[test]
fn a_claim_on_a_score_is_judged_as_cautiously_as_a_report() {
    let (yes, open) = ("supported", "undecided");
    // The interval begins at 67%.
    for (own, games, players, expected) in [
        (json!({}), 1000, "4 learners at", [yes, yes, yes]),
        (json!({ "learners": 1 }), 1000, "1 learner at", [yes, yes, open]),
        (json!({ "few_count": 2 }), 1000, "the best 2 of 4 learners at", [yes, open, open]),
        (json!({ "lead_fades": true }), 1000, "4 learners at", [open, open, open]),
        (json!({}), 15, "4 learners at", [open, open, open]),
        (json!({ "learners": 1, "proven": true }), 0, "a proof, and 1 learner", [yes, yes, yes]),
    ] {
        let mut play = json!({ "search": "mcts", "learners": 4, "proven": false });
        play.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        let mut atlas = atlas(0, &[]);
        let digest = atlas.rows[0].digest.as_mut().unwrap();
        (digest.play, digest.games) = (serde_json::from_value(play).unwrap(), games);
        let verdicts = [0.5, 0.6, 0.65].map(|bound| {
            atlas.claims[0].tests[0].above = Some(bound);
            atlas.claims[0].judge(&atlas).verdict.name()
        });
        assert_eq!(verdicts, expected, "{own} {games}");
        let strength = &atlas.claims[0].judge(&atlas).strength[0];
        assert!(strength.starts_with(&format!("g: {players}")), "{strength}");
    }
}

#[test]
fn a_result_of_0_3_0_has_a_lone_learner_s_allowance() {
    let mut atlas = atlas(0, &[]);
    atlas.claims[0].tests[0].above = Some(0.65);
    assert_eq!(atlas.claims[0].judge(&atlas).verdict.name(), "undecided");
}

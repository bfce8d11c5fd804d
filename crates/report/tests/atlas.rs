//! Atlases from results that release 0.3.0 stored, whose intervals leave unfinished games out.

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
        title: String::new(),
        about: String::new(),
        rows: vec![Row { name: "g".into(), seed: 0, note: String::new(), digest, report: None }],
        claims: tests.map(claim).into(),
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

//! Campaigns that releases stored. Each folder in `tests/stored` is named after the release
//! that made it, with `run pawns.toml --games 96 --measured 40 --config light.toml`, and from 0.4.0 on
//! with `export runs/pawns --out pawns.dasapada`. A folder `atlas` has one game of that release's atlas.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Desk, parsed};

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

pub fn desks() -> impl Iterator<Item = Desk> {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/dasapada/tests/stored");
    fs::read_dir(stored).unwrap().map(|release| {
        let desk = Desk::new();
        copy(&release.unwrap().path(), desk.0.path());
        desk
    })
}

fn evaluations(report: &Value) -> Vec<f64> {
    let games = report["typical_games"].as_array().unwrap();
    let positions = games.iter().flat_map(|game| game["evaluations"].as_array().unwrap());
    positions.map(|sides| sides[0].as_f64().unwrap()).collect()
}

#[test]
fn stored_games_and_networks_give_the_same_report() {
    for desk in desks() {
        let then = parsed(&desk.read("runs/pawns/report.json"));
        let now = parsed(&desk.run("report runs/pawns --json"));
        for key in ["training", "balance", "learning_curve"] {
            assert_eq!(then[key], now[key], "{key}");
        }
        let strengths = then["headline"].get("by_strength").cloned();
        assert_eq!(now["headline"]["by_strength"], strengths.unwrap_or(serde_json::json!([])));
        let (then, now) = (evaluations(&then), evaluations(&now));
        assert!(then.len() == now.len() && then.iter().any(|value| (value - 0.5).abs() > 0.03));
        assert!(then.iter().zip(&now).all(|(a, b)| (a - b).abs() < 0.005), "{then:?}\n{now:?}");
    }
}

#[test]
fn a_stored_campaign_goes_on_learning() {
    for desk in desks() {
        let report = desk.report("runs/pawns", "pawns.toml --games 320");
        assert_eq!(report["training"]["games"], 320);
        assert_eq!(report["headline"]["by_strength"].as_array().unwrap().len(), 3);
        let has = |name: &str| desk.0.path().join("runs/pawns").join(name).exists();
        assert!(has("generations/000001/checksums.json") && !has("damaged"));
        assert!(parsed(&desk.read("runs/pawns/campaign.json"))["checksum"].is_string());
        let result = parsed(&desk.run("match runs/pawns runs/pawns@1 --games 20 --json"));
        assert_eq!(result["games"], 20);
    }
}

#[test]
fn damage_is_found_with_or_without_checksums() {
    for name in ["samples.parquet", "network.safetensors", "generation.json", "trainer/model.bpk"] {
        for desk in desks() {
            let path = desk.0.path().join("runs/pawns/generations/000001").join(name);
            let bytes = fs::read(&path).unwrap();
            fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
            let stored = parsed(&desk.read("runs/pawns/report.json"));
            // The trainer of an older network is never read, so only a checksum can show its damage.
            let version = stored["provenance"]["version"].as_str().unwrap();
            if name.starts_with("trainer") && ["0.1.0", "0.2.0"].contains(&version) {
                let report = desk.report("runs/pawns", "pawns.toml --games 128");
                assert_eq!(report["training"]["games"], 128);
                continue;
            }
            desk.report("runs/pawns", "pawns.toml --games 96");
            let aside = desk.0.path().join("runs/pawns/damaged/1/generations/000001").join(name);
            assert!(fs::read(aside).unwrap() == bytes[..bytes.len() / 2]);
        }
    }
}

#[test]
fn a_stored_bundle_plays_as_its_campaign_does() {
    let desks: Vec<_> = desks().filter(|desk| desk.has("pawns.dasapada")).collect();
    for desk in &desks {
        let play =
            |name| desk.converse(&format!("play {name} --sims 50 --seed 1"), "a1a2\nhint\nquit\n");
        assert_eq!(play("pawns.dasapada"), play("runs/pawns"));
    }
    assert!(!desks.is_empty());
}

#[test]
fn a_stored_atlas_keeps_its_figures_and_its_verdict() {
    let desk = desks().find(|desk| desk.has("atlas/plan.toml")).unwrap();
    assert!(desk.run("atlas atlas/plan.toml --no-run").starts_with("1 of 1 campaigns"));
    let page = desk.read("runs/atlas/atlas.md");
    for cells in [
        "| 50.3% (48.7 to 51.9) | 14.8% (12.9 to 16.6) | 158 (156 to 161) | 3,106 | 26,720 |",
        "| P 1.00, N 3.98 (3.39 to 4.76), E 4.05 (3.62 to 4.55), R 8.01 (7.03 to 9.30),",
        "| contradicted | seed 0: J/R 1.31 (1.22 to 1.40) against 1.00 to 1.20 |",
        "| one learner at 32 simulations, with noise |",
    ] {
        assert!(page.contains(cells), "{cells}: {page}");
    }
}

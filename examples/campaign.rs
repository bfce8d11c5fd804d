//! Learns a game for a minute, and prints what each piece is worth.
//!
//! `cargo run --release --example campaign -- capablanca`

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use dasapada::{Game, Run};

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::load(&std::env::args().nth(1).unwrap_or_else(|| "chess".into()))?;
    let folder = Path::new("runs").join(game.id());
    let report = Run::new(&game, &folder).time(Duration::from_secs(60)).start()?;

    // The JSON is that of `report.json`, which docs/formats.md describes.
    let json: serde_json::Value = serde_json::from_str(&report.json())?;
    let values = &json["piece_values"];
    println!("{}, with {} as the unit:", game.name(), values["unit"]);
    for (letter, estimate) in values["in_play"].as_object().into_iter().flatten() {
        match ["value", "low", "high"].map(|key| estimate[key].as_f64()) {
            [Some(value), Some(low), Some(high)] => {
                println!("{letter} {value:5.2}, between {low:.2} and {high:.2}");
            }
            _ => println!("{letter} can't be told yet"),
        }
    }
    println!("The full report is in {}", folder.join("report.html").display());
    Ok(())
}

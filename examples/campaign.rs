//! Learns a game for a minute, and prints what each piece is worth.
//!
//! `cargo run --release --example campaign -- capablanca`

use std::error::Error;
use std::time::Duration;

use dasapada::{Estimate, Game, Run};

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::load(&std::env::args().nth(1).unwrap_or_else(|| "chess".into()))?;
    let report = Run::new(&game, game.usual_folder()).time(Duration::from_secs(60)).start()?;

    println!("{}, with its commonest piece as the unit:", game.name());
    for (letter, estimate) in report.piece_values() {
        match estimate {
            Some(Estimate { value, low, high }) => {
                println!("{letter} {value:5.2}, between {low:.2} and {high:.2}");
            }
            None => println!("{letter} can't be told yet"),
        }
    }
    println!("The full report is in {}", report.page().display());
    Ok(())
}

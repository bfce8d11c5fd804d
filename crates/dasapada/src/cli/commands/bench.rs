//! `bench`.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueHint};
use dasapada::{Budget, Game, Signature};
use indicatif::HumanCount;

use crate::cli::flags::Threads;

#[derive(Args)]
pub struct BenchArguments {
    /// A built-in id, the path of a .toml definition, or FILE.ini:SECTION
    #[arg(required_unless_present = "signature", value_hint = ValueHint::FilePath)]
    game: Option<String>,
    /// Time nothing: run a fixed workload over several games, and print what it came to
    #[arg(long, conflicts_with_all = ["game", "time", "json"])]
    signature: bool,
    /// How long to play
    #[arg(long, default_value = "3s", value_parser = Budget::parse_time)]
    time: Duration,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn bench(BenchArguments { game, time, threads, json, .. }: BenchArguments) -> Result<String> {
    let Some(game) = game else {
        let line = |Signature { game, perft, simulations, games, network, .. }| {
            format!(
                "{game}: perft {perft}, simulations {simulations}, games {games}, network {network}\n"
            )
        };
        return Ok(dasapada::signature(&threads.resources())?.into_iter().map(line).collect());
    };
    let speed = Game::load(&game)?.bench(time, &threads.resources())?;
    if json {
        return Ok(serde_json::to_string(&speed)? + "\n");
    }
    let [sims, positions] =
        [speed.sims_per_second, speed.positions_per_second].map(|rate| HumanCount(rate as u64));
    Ok(format!(
        "{sims} simulations and {positions} positions a second (threads: {}, SIMD: {})\n",
        speed.threads, speed.simd
    ))
}

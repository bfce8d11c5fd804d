//! `balance`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use dasapada::{Balance, Budget};

use crate::cli::flags::{GameName, Threads};

#[derive(Args)]
pub struct BalanceArguments {
    #[command(flatten)]
    game: GameName,
    /// The time for the whole search, such as 10m or 1h [default: 20m]
    #[arg(long, value_parser = Budget::parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// The search's folder [default: runs/GAME-balance]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed from which the campaigns' own are derived
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Leave a side's army and array alone, or a piece, by its name or letter. Repeat it for more
    #[arg(long, value_name = "SIDE|PIECE", value_delimiter = ',')]
    keep: Vec<String>,
    /// Also try these values of a key. Repeat it for more keys
    #[arg(long, value_name = "KEY=V1,V2")]
    sweep: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print balance.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn balance(arguments: BalanceArguments) -> Result<String> {
    let BalanceArguments { game, time, out, seed, keep, sweep, threads, json } = arguments;
    let game = game.load()?;
    let usual = Balance::new(
        &game,
        out.unwrap_or_else(|| game.usual_folder().with_file_name(format!("{}-balance", game.id()))),
    );
    let search = Balance { time: time.unwrap_or(usual.time), seed, keep, sweeps: sweep, ..usual };
    let found = search.start(&threads.resources())?;
    Ok(match json {
        true => found.json(),
        false => format!("{}\nThe boards are in {}\n", found.summary(), found.page().display()),
    })
}

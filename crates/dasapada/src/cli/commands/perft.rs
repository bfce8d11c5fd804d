//! `perft`.

use anyhow::Result;
use clap::{Args, value_parser};
use dasapada::Monitor;

use crate::cli::flags::PositionFlags;

#[derive(Args)]
pub struct PerftArguments {
    #[command(flatten)]
    position: PositionFlags,
    /// The length in plies
    #[arg(value_parser = value_parser!(u8).range(..=64))]
    depth: u8,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
}

pub fn perft(PerftArguments { position, depth, divide }: PerftArguments) -> Result<String> {
    let (position, monitor) = (position.after(&position.game.load()?, &[])?, &Monitor::default());
    if !divide || depth == 0 {
        return Ok(format!("{}\n", position.perft(depth.into(), monitor)?));
    }
    let counts = position.divide(depth.into(), monitor)?;
    let lines: String = counts.iter().map(|(text, count)| format!("{text}: {count}\n")).collect();
    Ok(format!("{lines}{}\n", counts.iter().map(|(_, count)| count).sum::<u64>()))
}

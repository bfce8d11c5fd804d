//! `annotate`: a file of games, with a network's opinion of each move.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};
use dasapada::{GameFile, Limit, Monitor, OutputFile, Session};

use crate::cli::flags::{GameNumber, parse_move_time};

#[derive(Args)]
pub struct AnnotateArguments {
    /// A campaign's folder, for its last network, or DIR@N for that of generation N
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    campaign: PathBuf,
    /// A PGN or PDN file, of games by that campaign's rules
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    number: GameNumber,
    /// The time for each search. A move gets one, or two if it is not the best
    #[arg(long, value_name = "T", default_value = "100ms", value_parser = parse_move_time)]
    move_time: Duration,
    /// Simulations of MCTS in place of a time, which give the same result every time
    #[arg(long, value_name = "N", conflicts_with = "move_time", value_parser = value_parser!(u32).range(1..=300_000))]
    sims: Option<u32>,
    /// Write this new file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn annotate(arguments: AnnotateArguments, stdout: &mut impl Write) -> Result<()> {
    let AnnotateArguments { campaign, file: path, number, move_time, sims, out } = arguments;
    let mut session =
        Session::open(campaign, sims.map_or(Limit::Time(move_time), Limit::Simulations), 0)?;
    let file = GameFile::read(&path, Some(session.game().clone()))?;
    let numbers = number.among(&file, &path)?;
    // A fault in a late game is found before any time goes into the first.
    file.replay(numbers.clone(), usize::MAX).try_for_each(|game| session.resume(&game?))?;
    let texts =
        file.replay(numbers, usize::MAX).map(|game| session.annotate(&game?, &Monitor::default()));
    if let Some(out) = out {
        return Ok(OutputFile::new(out).write(texts)?);
    }
    for text in texts {
        stdout.write_all(text?.as_bytes())?;
        stdout.flush()?;
    }
    Ok(())
}

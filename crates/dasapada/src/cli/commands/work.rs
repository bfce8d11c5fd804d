//! `work`, a cluster worker's side of a task.

use std::io::{self, Read, Write};

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::flags::Threads;

#[derive(Args)]
pub struct WorkArguments {
    first: u64,
    end: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn work(
    WorkArguments { first, end, threads }: WorkArguments,
    out: &mut impl Write,
) -> Result<()> {
    let mut brief = Vec::new();
    io::stdin().read_to_end(&mut brief).context("can't read the task")?;
    Ok(out.write_all(&threads.resources().work(&brief, first..end)?)?)
}

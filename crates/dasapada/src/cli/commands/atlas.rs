//! `atlas`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use dasapada::{Atlas, AtlasProgress};

use crate::cli::flags::{Threads, Training};

#[derive(Args)]
pub struct AtlasArguments {
    /// A .toml file that lists the campaigns and the claims. Results are kept in results/ beside it
    #[arg(value_hint = ValueHint::FilePath)]
    plan: PathBuf,
    /// The folder for the campaigns and index.html
    #[arg(long, value_name = "DIR", default_value = "runs/atlas")]
    out: PathBuf,
    /// Run only these games
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Option<Vec<String>>,
    /// Run nothing, and write the atlas from the results that there are
    #[arg(long, conflicts_with = "only")]
    no_run: bool,
    /// The commit that this program was built from, to be recorded with new results
    #[arg(long, value_name = "HASH")]
    commit: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    training: Training,
}

pub fn atlas(arguments: AtlasArguments) -> Result<String> {
    let AtlasArguments { plan, out, only, no_run, commit, threads, training } = arguments;
    let atlas = Atlas { plan, folder: out, only: only.or(no_run.then(Vec::new)), commit };
    let AtlasProgress { measured, planned, index, .. } =
        atlas.start(&training.resources(&threads))?;
    Ok(format!(
        "{measured} of {planned} campaigns are measured.\nThe index is in {}\n",
        index.display()
    ))
}

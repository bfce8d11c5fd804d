//! The `atlas` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use dasapada::internal;
use dasapada_campaign::{Plan, Survey};

use crate::arguments::Threads;
use crate::bars::watch;
use crate::machine::Training;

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
    let (plan, only) = (Plan::read(&plan, &internal::catalog())?, only.or(no_run.then(Vec::new)));
    let survey = Survey { plan, folder: out, only, commit, means: training.means()? };
    let atlas = threads.pool()?.install(|| watch(|watcher| survey.run(watcher)))?;
    Ok(format!("{}\nThe index is in {}\n", atlas.progress(), survey.index().display()))
}

//! `compare`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use dasapada::{Campaign, Compare, Game, Variant};

use crate::cli::flags::CampaignFlags;

#[derive(Args)]
pub struct CompareArguments {
    /// Built-in ids, .toml definitions, FILE.ini:SECTION or campaigns' folders. Differences are from the first
    #[arg(required = true, value_name = "VARIANT")]
    names: Vec<String>,
    /// Give one key of each game these values in turn
    #[arg(long, value_name = "KEY=V1,V2")]
    sweep: Option<String>,
    /// The comparison's folder
    #[arg(long, value_name = "DIR", default_value = "runs/compare")]
    out: PathBuf,
    /// The seed from which the campaigns' own are derived
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The settings of new campaigns: quick, standard, deep, or a .toml file [default: standard]
    #[arg(long, value_name = "NAME")]
    config: Option<String>,
    #[command(flatten)]
    flags: CampaignFlags,
    /// Print compare.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn compare(arguments: CompareArguments) -> Result<String> {
    let CompareArguments { names, sweep, out, seed, config, flags, json } = arguments;
    let (resources, mut variants) = (flags.resources(), Vec::new());
    for name in &names {
        let Some(sweep) = &sweep else {
            variants.push(Variant::load(name)?);
            continue;
        };
        ensure!(
            !Campaign::exists(name),
            "{name}: --sweep needs a game, and this is a campaign's folder"
        );
        variants.extend(Game::sweep(name, sweep)?.into_iter().map(Variant::Game));
    }
    ensure!(variants.len() > 1, "name two variants or more, or give --sweep two values or more");
    let options = flags.options(Some(seed), config.as_deref())?;
    let comparison = Compare { variants, folder: out, options }.start(&resources)?;
    Ok(match json {
        true => comparison.json(),
        false => format!(
            "{}\nThe full comparison is in {}\n",
            comparison.summary(),
            comparison.page().display()
        ),
    })
}

//! The `compare` command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use dasapada::internal;
use dasapada_campaign::{Candidate, Comparing, is_campaign};
use dasapada_rules::document::Document;

use crate::arguments::{BudgetArguments, Rigour};
use crate::bars::watch;
use crate::machine::Machine;

#[derive(Args)]
pub struct CompareArguments {
    /// Built-in ids, .toml definitions, FILE.ini:SECTION or campaigns' folders. Differences are from the first
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<String>,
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
    budget: BudgetArguments,
    #[command(flatten)]
    rigour: Rigour,
    #[command(flatten)]
    machine: Machine,
    /// Print compare.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn compare(arguments: &CompareArguments) -> Result<String> {
    let mut candidates = Vec::new();
    for name in &arguments.variants {
        match &arguments.sweep {
            Some(sweep) => candidates.extend(swept(name, sweep)?),
            None if is_campaign(Path::new(name)) => {
                candidates.push(Candidate::Campaign(name.into()))
            }
            None => candidates.push(Candidate::Game(Box::new(internal::catalog().load(name)?))),
        }
    }
    ensure!(candidates.len() > 1, "name two variants or more, or give --sweep two values or more");
    let preset = arguments.config.as_deref().map(internal::preset).transpose()?;
    let time = preset.as_ref().and_then(|preset| preset.time).unwrap_or(internal::DEFAULT_TIME);
    let comparing = Comparing {
        folder: arguments.out.clone(),
        budget: arguments.budget.or(time),
        precision: arguments.rigour.precision.target,
        seed: arguments.seed,
        seeds: arguments.rigour.seeds,
        preset,
        means: arguments.machine.means()?,
    };
    let comparison = arguments
        .machine
        .threads
        .pool()?
        .install(|| watch(|watcher| comparing.run(&candidates, watcher)))?;
    Ok(match arguments.json {
        true => comparison.to_json(),
        false => format!(
            "{}\nThe full comparison is in {}\n",
            comparison.to_text(),
            comparing.page().display()
        ),
    })
}

/// The game once for each value of a sweep.
fn swept(game: &str, sweep: &str) -> Result<Vec<Candidate>> {
    ensure!(
        !is_campaign(Path::new(game)),
        "{game}: --sweep needs a game, and this is a campaign's folder"
    );
    let (key, values) = sweep
        .split_once('=')
        .context("--sweep: expected a key and its values, such as promotion.to=Q,R")?;
    let (key, catalog) = (key.trim(), internal::catalog());
    let variant = |value: &str| {
        let place = format!("--sweep {key}={value}");
        ensure!(!value.is_empty(), "{place}: a value is missing; write \"\" for an empty text");
        let mut variant = catalog.load_changed(game, Document::setting(&place, key, value)?)?;
        variant.definition.name += &format!(" ({key} = {value})");
        Ok(Candidate::Game(Box::new(variant)))
    };
    split_values(values).into_iter().map(variant).collect()
}

/// Splits at the commas that are outside brackets and double quotes.
fn split_values(text: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let is_divider = |sign: char| {
        match sign {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        sign == ',' && depth == 0 && !quoted
    };
    text.split(is_divider).map(str::trim).collect()
}

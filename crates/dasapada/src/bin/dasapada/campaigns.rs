//! The commands that play and learn.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use dasapada::internal;
use dasapada_campaign::Campaign;
use dasapada_report::Report;
use indicatif::HumanCount;

use crate::arguments::{BudgetArguments, GameName, Target, Threads};
use crate::bars::watch;

const MEASURE_TIME: Duration = Duration::from_secs(60);

/// The campaign, and the time that its preset suggests.
fn start(target: &Target) -> Result<(Campaign, Duration)> {
    let variant = target.game.load()?;
    let preset = target.config.as_deref().map(internal::preset).transpose()?;
    let time = preset.as_ref().and_then(|preset| preset.time).unwrap_or(internal::DEFAULT_TIME);
    let folder = target.out.clone().unwrap_or_else(|| Path::new("runs").join(&variant.id));
    Ok((
        Campaign::start(&folder, &variant, target.seed, preset.map(|preset| preset.settings))?,
        time,
    ))
}

fn summary(campaign: &Campaign, report: &Report) -> String {
    format!("{}\nThe full report is in {}\n", report.to_text(), campaign.page().display())
}

pub fn run(target: &Target, budget: &BudgetArguments, threads: &Threads) -> Result<String> {
    let (campaign, time) = start(target)?;
    let report =
        threads.pool()?.install(|| watch(|watcher| campaign.run(budget.or(time), watcher)))?;
    Ok(summary(&campaign, &report))
}

pub fn selfplay(target: &Target, games: u64, threads: &Threads) -> Result<String> {
    let (campaign, _) = start(target)?;
    let folder = threads.pool()?.install(|| watch(|watcher| campaign.selfplay(games, watcher)))?;
    Ok(format!("Stored {} games in {}\n", HumanCount(games), folder.display()))
}

pub fn train(folder: &Path) -> Result<String> {
    let campaign = Campaign::open(folder)?;
    let games = watch(|watcher| campaign.train(watcher))?;
    Ok(format!("Trained on {} new games\n", HumanCount(games)))
}

pub fn measure(folder: &Path, budget: &BudgetArguments, threads: &Threads) -> Result<String> {
    let campaign = Campaign::open(folder)?;
    let games = threads
        .pool()?
        .install(|| watch(|watcher| campaign.measure(budget.or(MEASURE_TIME), watcher)))?;
    Ok(format!("The latest networks have {} measured games\n", HumanCount(games)))
}

pub fn report(folder: &Path, json: bool) -> Result<String> {
    let campaign = Campaign::open(folder)?;
    let report = campaign.report()?;
    Ok(if json { report.to_json() } else { summary(&campaign, &report) })
}

pub fn bench(game: &GameName, time: Duration, threads: &Threads, json: bool) -> Result<String> {
    let variant = game.load()?;
    let speed = threads.pool()?.install(|| dasapada_campaign::bench(&variant.rules, time));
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

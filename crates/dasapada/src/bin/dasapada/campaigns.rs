//! The commands that play and learn.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use dasapada::internal;
use dasapada_campaign::{Budget, Campaign, Means, Preset, Signature, is_campaign};
use dasapada_report::{Report, duration};
use indicatif::HumanCount;

use crate::advice::folder_word;
use crate::arguments::{BudgetArguments, GameName, Precision, Rigour, Target, Threads};
use crate::bars::watch;
use crate::files::campaign_folder;
use crate::machine::{Machine, Training};

const MEASURE_TIME: Duration = Duration::from_secs(60);

/// The campaign's folder that stands in place of a game, if one does. A built-in id comes first.
fn named_folder(target: &Target) -> Option<&Path> {
    let (name, folder) = (&target.game.game, Path::new(&target.game.game));
    let is_id = internal::catalog().ids().any(|id| id.eq_ignore_ascii_case(name.trim()));
    (!is_id && is_campaign(folder)).then_some(folder)
}

/// The campaign, and its preset.
fn start(target: &Target, means: Means) -> Result<(Campaign, Option<Preset>)> {
    let named = named_folder(target);
    ensure!(
        named.is_none() || target.out.is_none(),
        "--out: the campaign's folder is named already"
    );
    let variant = match named {
        Some(folder) => Campaign::read(folder)?.variant,
        None => target.game.load()?,
    };
    let preset = target.config.as_deref().map(internal::preset).transpose()?;
    let folder = campaign_folder(named.or(target.out.as_deref()), &variant);
    let settings = preset.as_ref().map(|preset| preset.settings.clone());
    Ok((Campaign::start(&folder, &variant, target.seed, settings)?.ready(means)?, preset))
}

fn summary(campaign: &Campaign, report: &Report) -> Result<String> {
    // A report that is the same on every run can't hold a time, but the terminal can.
    let shortfalls = [report.precision.scores, report.precision.values].into_iter().flatten();
    let games =
        shortfalls.filter(|it| it.more_seconds.is_none()).filter_map(|it| it.more_games).max();
    let pace = campaign.pace()?;
    let time = games.map(|games| {
        format!(
            "Here {} more measured games would take about {}.\n",
            HumanCount(games),
            duration(games as f64 / pace)
        )
    });
    let behind = campaign.is_behind(report)?.then(|| {
        format!(
            "This report is of earlier networks, as the latest have not been measured as well. \
             `dasapada run {}` finishes that.\n",
            folder_word(campaign.folder())
        )
    });
    Ok(format!(
        "{}{}{}\nThe full report is in {}\n",
        report.to_text_for(Some(campaign.folder())),
        time.unwrap_or_default(),
        behind.unwrap_or_default(),
        campaign.page().display()
    ))
}

pub fn run(
    target: &Target,
    budget: &BudgetArguments,
    measured: Option<u64>,
    rigour: &Rigour,
    machine: &Machine,
) -> Result<String> {
    let (pool, means) = (machine.threads.pool()?, machine.means()?);
    let (campaign, preset) = pool.install(|| start(target, means))?;
    let (time, seeds) = preset.map_or((None, None), |preset| (preset.time, preset.seeds));
    let stored = if named_folder(target).is_some() { campaign.budget()? } else { None };
    let usual = stored.unwrap_or(Budget::Time(time.unwrap_or(internal::DEFAULT_TIME)));
    let budget = match (budget.given().unwrap_or(usual), measured) {
        (Budget::Games(training), Some(measured)) => Budget::Counts { training, measured },
        (budget, _) => budget,
    };
    campaign.plant(rigour.seeds, seeds, budget)?;
    let report = pool
        .install(|| watch(|watcher| campaign.run_to(budget, rigour.precision.target, watcher)))?;
    summary(&campaign, &report)
}

pub fn selfplay(target: &Target, games: u64, threads: &Threads) -> Result<String> {
    let (campaign, _) = start(target, Training::default().means()?)?;
    let folder = threads.pool()?.install(|| watch(|watcher| campaign.selfplay(games, watcher)))?;
    Ok(format!("Stored {} games in {}\n", HumanCount(games), folder.display()))
}

pub fn train(folder: &Path, training: &Training) -> Result<String> {
    let campaign = Campaign::open(folder)?.ready(training.means()?)?;
    let games = watch(|watcher| campaign.train(watcher))?;
    Ok(format!("Trained on {} new games\n", HumanCount(games)))
}

pub fn measure(
    folder: &Path,
    budget: &BudgetArguments,
    precision: &Precision,
    threads: &Threads,
) -> Result<String> {
    let campaign = Campaign::open(folder)?.using(Training::default().means()?);
    if let Some(target) = precision.target {
        let report = threads
            .pool()?
            .install(|| watch(|watcher| campaign.refine(target, budget.given(), watcher)))?;
        return summary(&campaign, &report);
    }
    let games = threads
        .pool()?
        .install(|| watch(|watcher| campaign.measure(budget.or(MEASURE_TIME), watcher)))?;
    let more = match campaign.games_behind()? {
        0 => String::new(),
        more => format!(
            "The report stays with earlier networks until these have as many games: \
             `dasapada measure {} --games {more}`\n",
            folder_word(folder)
        ),
    };
    Ok(format!("The latest networks have {} measured games\n{more}", HumanCount(games)))
}

pub fn report(folder: &Path, json: bool) -> Result<String> {
    let campaign = Campaign::open(folder)?.using(Training::default().means()?);
    let report = campaign.report()?;
    if json { Ok(report.to_json()) } else { summary(&campaign, &report) }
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

/// Every family, boards of one word and of two, drops, double moves, a gaze, a race and dice.
const SIGNATURE_GAMES: [&str; 10] = [
    "chess",
    "capablanca",
    "dervish-shatranji",
    "dada",
    "gorgon",
    "draughts",
    "salterello",
    "damary-solitaire",
    "chaturaji",
    "al-biruni",
];

pub fn signature(threads: &Threads) -> Result<String> {
    let (pool, catalog) = (threads.pool()?, internal::catalog());
    let line = |id| {
        let variant = catalog.load(id)?;
        let Signature { game, perft, simulations, games, network } =
            pool.install(|| dasapada_campaign::signature(&variant))?;
        Ok(format!(
            "{game}: perft {perft}, simulations {simulations}, games {games}, network {network}\n"
        ))
    };
    SIGNATURE_GAMES.into_iter().map(line).collect()
}

//! `run`, and its single steps.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use dasapada::text::duration;
use dasapada::{Budget, Campaign, Config, CrossCheck, Game, Limit, Measured, Options, Report, Run};
use indicatif::HumanCount;

use crate::cli::advice::folder_word;
use crate::cli::flags::{
    BudgetFlags, CampaignFlags, EngineFlags, GameName, MAX_GAMES, PrecisionFlag, QuestionFlag,
    StartFlags, Threads, Training, parse_move_time,
};

const MEASURE_TIME: Duration = Duration::from_secs(60);

/// A campaign to start or to go on with.
#[derive(Args)]
struct Target {
    #[command(flatten)]
    game: GameName,
    /// The campaign's folder [default: runs/GAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed of a new campaign [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The settings of a new campaign: quick, standard, deep, or a .toml file [default: standard]
    #[arg(long, value_name = "NAME")]
    config: Option<String>,
}

impl Target {
    /// A campaign's folder may stand in place of the game, but a built-in id comes first.
    fn with<T>(&self, job: impl FnOnce(Run) -> Result<T>) -> Result<T> {
        let name = &self.game.game;
        if Campaign::exists(name) && !Game::built_in().contains(&name.to_lowercase()) {
            ensure!(self.out.is_none(), "--out: the campaign's folder is named already");
            return job(Run::resume(&Campaign::open(name)?));
        }
        let game = self.game.load()?;
        job(Run::new(&game, self.out.clone().unwrap_or_else(|| game.usual_folder())))
    }
}

fn summary(report: &Report) -> String {
    let mut text = report.summary();
    // A report that is the same on every run can't hold a time, but the terminal can.
    text.extend(report.more_to_measure().map(|(games, time)| {
        let (games, time) = (HumanCount(games), duration(time.as_secs_f64()));
        format!("Here {games} more measured games would take about {time}.\n")
    }));
    text.extend(report.is_behind().then(|| {
        format!(
            "This report is of earlier networks, as the latest have not been measured as well. \
             `dasapada run {}` finishes that.\n",
            folder_word(report.folder())
        )
    }));
    format!("{text}\nThe full report is in {}\n", report.page().display())
}

#[derive(Args)]
pub struct RunArguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    flags: CampaignFlags,
    /// With --games: how many measured games to play [default: three for every seven]
    #[arg(long, value_name = "N", requires = "games", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    measured: Option<u64>,
}

pub fn run(RunArguments { target, flags, measured }: RunArguments) -> Result<String> {
    let resources = flags.resources();
    target.with(|run| {
        let mut options = flags.options(target.seed, target.config.as_deref())?;
        if let (Some(Budget::Games(training)), Some(measured)) = (options.budget, measured) {
            options.budget = Some(Budget::Counts { training, measured });
        }
        Ok(summary(&run.options(options).resources(resources).start()?))
    })
}

#[derive(Args)]
pub struct SelfplayArguments {
    #[command(flatten)]
    target: Target,
    /// How many games to add
    #[arg(long, default_value_t = 256, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn selfplay(SelfplayArguments { target, games, threads }: SelfplayArguments) -> Result<String> {
    target.with(|run| {
        let config = target.config.as_deref().map(Config::load).transpose()?;
        let options = Options { seed: target.seed, config, ..Options::default() };
        let folder = run.options(options).resources(threads.resources()).selfplay(games)?;
        Ok(format!("Stored {} games in {}\n", HumanCount(games), folder.display()))
    })
}

#[derive(Args)]
pub struct TrainArguments {
    /// The campaign's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    training: Training,
}

pub fn train(TrainArguments { folder, training }: TrainArguments) -> Result<String> {
    let games = Campaign::open(folder)?.train(&training.resources(&Threads::default()))?;
    Ok(format!("Trained on {} new games\n", HumanCount(games)))
}

#[derive(Args)]
pub struct MeasureArguments {
    /// The campaign's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    precision: PrecisionFlag,
    #[command(flatten)]
    question: QuestionFlag,
    #[command(flatten)]
    starts: StartFlags,
    #[command(flatten)]
    outside: EngineFlags,
    /// The engine's time a move, such as 10ms [default: 1000 nodes]
    #[arg(long, value_name = "T", requires = "engine", conflicts_with = "nodes", value_parser = parse_move_time)]
    move_time: Option<Duration>,
    /// Store the engine's games in this new Parquet file
    #[arg(long, value_name = "FILE", requires = "engine")]
    save: Option<PathBuf>,
    /// Print the engine's values, or the positions' scores, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn measure(arguments: MeasureArguments) -> Result<String> {
    let MeasureArguments {
        folder,
        budget,
        precision,
        question,
        starts,
        outside,
        move_time,
        save,
        json,
        threads,
    } = arguments;
    let (campaign, resources) = (Campaign::open(&folder)?.only(question.only), threads.resources());
    if let Some(positions) = starts.given() {
        let is_plain =
            precision.precision.is_none() && question.only.is_none() && outside.engine.is_none();
        ensure!(is_plain, "--fen and --positions can't go with --precision, --only or --engine");
        let budget = budget.given().unwrap_or(Budget::Time(MEASURE_TIME));
        let found = campaign.measure_positions(&positions, budget, &resources)?;
        return Ok(if json { found.json() } else { found.summary() });
    }
    ensure!(!json || outside.engine.is_some(), "--json: this needs --engine, --fen or --positions");
    if let Some(engine) = outside.program() {
        ensure!(precision.precision.is_none(), "--precision: an engine takes --time or --games");
        ensure!(question.only.is_none(), "--only: an engine plays for the values alone");
        let usual = CrossCheck::new(&folder, engine);
        let limit = outside.nodes.map(Limit::Simulations).or(move_time.map(Limit::Time));
        let (limit, budget) =
            (limit.unwrap_or(usual.limit), budget.given().unwrap_or(usual.budget));
        let found = CrossCheck { limit, budget, save, ..usual }.start(&resources)?;
        return Ok(if json { found.json() } else { found.summary() });
    }
    if let Some(precision) = precision.precision {
        return Ok(summary(&campaign.measure_to(precision, budget.given(), &resources)?));
    }
    let Measured { games, games_behind, .. } =
        campaign.measure(budget.given().unwrap_or(Budget::Time(MEASURE_TIME)), &resources)?;
    let mut text = format!("The latest networks have {} measured games\n", HumanCount(games));
    text.extend((games_behind > 0).then(|| {
        format!(
            "The report stays with earlier networks until these have as many games: \
             `dasapada measure {} --games {games_behind}`\n",
            folder_word(&folder)
        )
    }));
    Ok(text)
}

#[derive(Args)]
pub struct ReportArguments {
    /// The campaign's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print report.json in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn report(ReportArguments { folder, json }: ReportArguments) -> Result<String> {
    let report = Campaign::open(folder)?.report(&Threads::default().resources())?;
    Ok(if json { report.json() } else { summary(&report) })
}

//! The arguments that several commands share.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueHint, value_parser};
use dasapada::{
    Budget, Config, Device, Game, GameFile, MAX_SEEDS, Options, Position, Positions, Precision,
    Question, Resources, UciProgram,
};

use crate::cli::progress::monitor;

pub const MAX_GAMES: u64 = 1_000_000_000_000;

#[derive(Args)]
pub struct GameName {
    /// A built-in id, the path of a .toml definition, or FILE.ini:SECTION
    #[arg(value_hint = ValueHint::FilePath)]
    pub game: String,
}

impl GameName {
    pub fn load(&self) -> Result<Game> {
        Ok(Game::load(&self.game)?)
    }
}

#[derive(Args)]
pub struct PositionFlags {
    #[command(flatten)]
    pub game: GameName,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
}

impl PositionFlags {
    pub fn after(&self, game: &Game, moves: &[&str]) -> Result<Position> {
        Ok(game.position(self.fen.as_deref().unwrap_or("start"), moves)?)
    }
}

#[derive(Args)]
pub struct GameNumber {
    /// Of a file's games, only this one, counted from 1
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub number: Option<usize>,
}

impl GameNumber {
    /// The one that was asked for, or else all of the file's.
    pub fn among(&self, file: &GameFile, path: &Path) -> Result<RangeInclusive<usize>> {
        let count = file.count();
        ensure!(self.number <= Some(count), "--number: {} ends with game {count}", path.display());
        Ok(self.number.unwrap_or(1)..=self.number.unwrap_or(count))
    }
}

#[derive(Args)]
pub struct BudgetFlags {
    /// A budget in time, such as 45s, 10m or 2h
    #[arg(long, value_parser = Budget::parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// A budget in games, which gives the same result on any number of threads
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
}

impl BudgetFlags {
    pub fn given(&self) -> Option<Budget> {
        self.games.map(Budget::Games).or(self.time.map(Budget::Time))
    }
}

pub fn parse_move_time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(&text.trim().to_lowercase()).ok();
    time.filter(|time| (1..=600_000).contains(&time.as_millis()))
        .ok_or_else(|| "expected a time from 1ms to 10m, with its unit".into())
}

#[derive(Args)]
pub struct EngineFlags {
    /// An outside UCI engine
    #[arg(long, value_name = "PROGRAM")]
    pub engine: Option<PathBuf>,
    /// The engine's nodes a move
    #[arg(long, value_name = "N", requires = "engine", value_parser = value_parser!(u32).range(1..=1_000_000_000))]
    pub nodes: Option<u32>,
    /// One of the engine's UCI options. Repeat it for more
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", value_parser = parse_option)]
    option: Vec<(String, String)>,
    /// An argument for the engine's command line. Repeat it for more
    #[arg(long, value_name = "WORD", requires = "engine", allow_hyphen_values = true)]
    argument: Vec<String>,
}

fn parse_option(text: &str) -> Result<(String, String), String> {
    let option = text.split_once('=').filter(|_| !text.contains(char::is_control));
    let (name, value) = option.ok_or("expected a name, `=` and a value, on one line")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl EngineFlags {
    pub fn program(&self) -> Option<UciProgram> {
        let (arguments, options) = (self.argument.clone(), self.option.clone());
        Some(UciProgram { program: self.engine.clone()?, arguments, options })
    }
}

#[derive(Args)]
pub struct PrecisionFlag {
    /// Measure on, past any budget, until scores are known to ±POINTS out of 100 and piece values to
    /// ±PERCENT [default PERCENT: five times POINTS]
    #[arg(long, value_name = "POINTS[,PERCENT]", value_parser = parse_precision)]
    pub precision: Option<Precision>,
}

fn parse_precision(text: &str) -> Result<Precision, String> {
    let read = |text: &str| {
        let number = text.trim().trim_start_matches('±').trim_end_matches('%').trim().parse().ok();
        number.filter(|number| (0.1..=100.0).contains(number)).ok_or("expected a margin from 0.1 to 100: 2 means ±2 points, and 2,10 adds ±10% on the values")
    };
    let (points, percent) =
        text.split_once(',').map_or((text, None), |(points, percent)| (points, Some(percent)));
    let points = read(points)?;
    Ok(Precision { points, percent: percent.map_or(Ok(5.0 * points), read)? })
}

#[derive(Args)]
pub struct QuestionFlag {
    /// Measure little but the balance, or little but the values
    #[arg(long, value_name = "balance|values")]
    pub only: Option<Question>,
}

#[derive(Args)]
pub struct StartFlags {
    /// Play from this position
    #[arg(long)]
    fen: Option<String>,
    /// Play from the positions in this file, which has a FEN on each line
    #[arg(long, value_name = "FILE", conflicts_with = "fen", value_hint = ValueHint::FilePath)]
    positions: Option<PathBuf>,
}

impl StartFlags {
    pub fn given(&self) -> Option<Positions> {
        self.fen.clone().map(Positions::Fen).or(self.positions.clone().map(Positions::File))
    }
}

/// How `run` and `compare` learn and measure.
#[derive(Args)]
pub struct CampaignFlags {
    #[command(flatten)]
    budget: BudgetFlags,
    /// Learn this many times, independently, so that intervals span runs. They share the time
    /// [default: 4, or 1 under 2m or 10000 games]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SEEDS as u64))]
    seeds: Option<usize>,
    /// Start from the networks of this campaign, whose pieces, array or rules may differ
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    from: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionFlag,
    #[command(flatten)]
    precision: PrecisionFlag,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    training: Training,
    // The hidden flags are for the cluster driver of the same release, and make no promise.
    /// Hand tasks to a driver on stdin and stdout, which can do so many at once
    #[arg(long, hide = true, value_name = "SLOTS")]
    relay: Option<u32>,
    /// Hand it whole campaigns, for so many milliseconds at a time
    #[arg(long, hide = true, requires = "relay", value_name = "MS")]
    leg: Option<u32>,
}

impl CampaignFlags {
    pub fn options(&self, seed: Option<u64>, config: Option<&str>) -> Result<Options> {
        let (budget, config) = (self.budget.given(), config.map(Config::load).transpose()?);
        Ok(Options {
            budget,
            seed,
            seeds: self.seeds,
            precision: self.precision.precision,
            config,
            from: self.from.clone(),
            only: self.question.only,
        })
    }

    pub fn resources(&self) -> Resources {
        let resources = self.training.resources(&self.threads);
        let leg = self.leg.map(|time| Duration::from_millis(time.into()));
        match self.relay {
            Some(slots) => resources.with_driver(io::stdin(), io::stdout(), slots.into(), leg),
            None => resources,
        }
    }
}

#[derive(Args, Default)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    pub fn resources(&self) -> Resources {
        Resources {
            threads: self.threads.unwrap_or(0).into(),
            monitor: monitor(),
            ..Resources::default()
        }
    }
}

#[derive(Args)]
pub struct Training {
    /// Where to train: cpu, or gpu in a build with the feature `gpu`
    #[arg(long, value_name = "NAME", default_value = "cpu")]
    device: Device,
    /// Keep the folder within this size, such as 500MB or 2GB, by removing old training games and
    /// networks. That changes no result
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_disk: Option<u64>,
}

pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let size = text.trim().parse::<ByteSize>().ok().filter(|&size| size >= ByteSize::mb(1));
    size.map(|size| size.0)
        .ok_or("expected a size of 1MB or more, with its unit, such as 500MB or 2GB")
}

impl Training {
    pub fn resources(&self, threads: &Threads) -> Resources {
        Resources { device: self.device, max_disk: self.max_disk, ..threads.resources() }
    }
}

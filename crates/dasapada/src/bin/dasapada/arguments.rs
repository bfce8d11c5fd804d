//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint, value_parser};
use clap_complete::Shell;
use dasapada::internal;
use dasapada_campaign::{Budget, MAX_SEEDS};
use dasapada_rules::{Variant, nearest};
use rayon::ThreadPool;

use crate::atlas::AtlasArguments;
use crate::compare::CompareArguments;
use crate::contest::MatchArguments;
use crate::export::ExportArguments;
use crate::machine::{Machine, Training, WorkArguments};
use crate::play::PlayArguments;
use crate::positions::ShowArguments;

const MAX_GAMES: u64 = 1_000_000_000_000;

/// Learns a chess or draughts variant from its rules alone, and reports what each piece is worth
/// and how much the first move matters.
#[derive(Parser)]
#[command(
    name = "dasapada",
    version,
    mut_subcommands(finish),
    after_help = examples("")
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

/// The examples of one command, or else the first of each of the main ones.
fn examples(command: &str) -> String {
    let of = |name: &str| {
        let start = format!("{name} ");
        include_str!("examples.txt")
            .lines()
            .filter(move |line| format!("{line} ").starts_with(&start))
    };
    let lines: Vec<_> = match command {
        "" => ["run", "games", "check", "compare", "play", "export"]
            .iter()
            .filter_map(|name| of(name).next())
            .collect(),
        name => of(name).collect(),
    };
    lines.iter().fold("Examples:".into(), |text, line| format!("{text}\n  dasapada {line}"))
}

/// With negative numbers allowed, `--seed -1` is refused as a wrong number, and not as an unknown flag.
fn finish(command: clap::Command) -> clap::Command {
    let examples = examples(command.get_name());
    command.allow_negative_numbers(true).after_help(examples)
}

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "dasapada", &mut script);
    String::from_utf8_lossy(&script).into()
}

impl Arguments {
    /// Reads the command line or exits. clap's hints miss slips in short words, such as `rnu`.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|mut error| {
            let (root, typed) = (Self::command(), std::env::args_os().nth(1).unwrap_or_default());
            let commands = root.get_subcommands().map(|command| command.get_name().to_owned());
            let flags =
                root.find_subcommand(typed).into_iter().flat_map(|command| command.get_arguments());
            let flags = flags.filter_map(|flag| Some(format!("--{}", flag.get_long()?)));
            let (wrong, hint, names): (_, _, Vec<_>) = match error.kind() {
                ErrorKind::InvalidSubcommand => (
                    ContextKind::InvalidSubcommand,
                    ContextKind::SuggestedSubcommand,
                    commands.collect(),
                ),
                ErrorKind::UnknownArgument => {
                    (ContextKind::InvalidArg, ContextKind::SuggestedArg, flags.collect())
                }
                _ => error.exit(),
            };
            if let Some(name) =
                error.get(wrong).and_then(|wrong| nearest(&wrong.to_string(), &names))
            {
                error.insert(hint, ContextValue::String(name.into()));
            }
            error.exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Learn a game, measure it, and write report.html and report.json
    ///
    /// The budget is the total for the folder, and 10m unless given. Run the same command again to
    /// resume, or with a larger budget to go on learning. A campaign's folder may stand in place of
    /// GAME: it goes on with the rules that it has stored, and with its last budget unless given.
    Run {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        budget: BudgetArguments,
        /// With --games: how many measured games to play [default: three for every seven]
        #[arg(long, value_name = "N", requires = "games", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
        measured: Option<u64>,
        #[command(flatten)]
        rigour: Rigour,
        #[command(flatten)]
        machine: Machine,
    },
    /// Put variants side by side, and say which is fairest
    ///
    /// Each game gets a campaign, and they share the time, 10m unless given. A campaign's folder is
    /// taken as it stands. Run the same command again to resume.
    Compare(CompareArguments),
    /// Run a list of campaigns, and put their figures and the verdicts on claims on one page
    ///
    /// Campaigns that have a result are skipped, so run the same command again to resume.
    Atlas(AtlasArguments),
    /// Play a match: between two networks, two search budgets or two armies, or against a UCI engine
    Match(MatchArguments),
    /// Play against a campaign's network in the terminal
    Play(PlayArguments),
    /// Be a UCI engine, with a campaign's network
    Uci {
        /// Campaigns' folders. Each one's game is a UCI_Variant
        #[arg(required = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
        folders: Vec<PathBuf>,
    },
    /// Write a game's rules as TOML, or a campaign's games as PGN or PDN
    Export(ExportArguments),
    /// List the built-in games, or the sections of a variants.ini
    Games {
        /// Say of each section in this file whether it loads
        #[arg(value_name = "FILE.ini", value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
    },
    /// Show a position, its legal moves and its result, or replay a PGN or PDN file
    ///
    /// A .pgn or .pdn file may stand in place of GAME, if its games are of built-in variants.
    Show(ShowArguments),
    /// Check a definition, and say what it describes
    Check {
        #[command(flatten)]
        game: GameName,
        /// Play this many random games [default: as many as fit in a second]
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        games: Option<u64>,
    },
    /// Count the move sequences of a given length
    Perft {
        #[command(flatten)]
        position: Position,
        /// The length in plies
        #[arg(value_parser = value_parser!(u8).range(..=64))]
        depth: u8,
        /// Also give the count after each first move
        #[arg(long)]
        divide: bool,
    },
    /// Solve a solitaire: leave the fewest men, or reach a pattern
    Solve {
        #[command(flatten)]
        position: Position,
        /// The position to end in: a FEN, squares by colour such as "W28,48:B37-39", or squares alone
        #[arg(long)]
        pattern: Option<String>,
        /// The most positions to keep after each move
        #[arg(long, default_value_t = 65_536, value_name = "N", value_parser = value_parser!(u32).range(1..=500_000))]
        width: u32,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Time self-play with an untrained network
    Bench {
        /// A built-in id, the path of a .toml definition, or FILE.ini:SECTION
        #[arg(required_unless_present = "signature", value_hint = ValueHint::FilePath)]
        game: Option<String>,
        /// Time nothing: run a fixed workload over several games, and print what it came to
        #[arg(long, conflicts_with_all = ["game", "time", "json"])]
        signature: bool,
        /// How long to play
        #[arg(long, default_value = "3s", value_parser = Budget::parse_time)]
        time: Duration,
        #[command(flatten)]
        threads: Threads,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// One step: play games with a campaign's latest network, and store them as Parquet
    Selfplay {
        #[command(flatten)]
        target: Target,
        /// How many games to add
        #[arg(long, default_value_t = 256, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
        games: u64,
        #[command(flatten)]
        threads: Threads,
    },
    /// One step: train on the games that `selfplay` stored
    Train {
        /// The campaign's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        training: Training,
    },
    /// One step: play more measured games with the latest networks, for 1m unless told otherwise
    ///
    /// With --precision it also writes the report, and a budget is the most that it may add.
    Measure {
        /// The campaign's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        budget: BudgetArguments,
        #[command(flatten)]
        precision: Precision,
        #[command(flatten)]
        threads: Threads,
    },
    /// One step: fit the measured games, and write report.html and report.json
    Report {
        /// The campaign's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Print report.json in place of the summary
        #[arg(long)]
        json: bool,
    },
    /// Print a script that completes commands and flags in a shell
    Completions {
        #[arg(value_enum, ignore_case = true)]
        shell: Shell,
    },
    /// Do a cluster driver's task, from stdin to stdout
    #[command(hide = true)]
    Work(WorkArguments),
}

#[derive(Args)]
pub struct GameName {
    /// A built-in id, the path of a .toml definition, or FILE.ini:SECTION
    #[arg(value_hint = ValueHint::FilePath)]
    pub game: String,
}

impl GameName {
    pub fn load(&self) -> anyhow::Result<Variant> {
        Ok(internal::catalog().load(&self.game)?)
    }
}

#[derive(Args)]
pub struct Position {
    #[command(flatten)]
    pub game: GameName,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
}

/// A campaign to start or to go on with.
#[derive(Args)]
pub struct Target {
    #[command(flatten)]
    pub game: GameName,
    /// The campaign's folder [default: runs/GAME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The seed of a new campaign [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The settings of a new campaign: quick, standard, deep, or a .toml file [default: standard]
    #[arg(long, value_name = "NAME")]
    pub config: Option<String>,
}

#[derive(Args)]
pub struct BudgetArguments {
    /// A budget in time, such as 45s, 10m or 2h
    #[arg(long, value_parser = Budget::parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// A budget in games, which gives the same result on any number of threads
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
}

impl BudgetArguments {
    pub fn given(&self) -> Option<Budget> {
        self.games.map(Budget::Games).or(self.time.map(Budget::Time))
    }
    pub fn or(&self, time: Duration) -> Budget {
        self.given().unwrap_or(Budget::Time(time))
    }
}

#[derive(Args)]
pub struct Precision {
    /// Measure on, past any budget, until scores are known to ±POINTS out of 100 and piece values to
    /// ±PERCENT [default PERCENT: five times POINTS]
    #[arg(long = "precision", value_name = "POINTS[,PERCENT]", value_parser = parse_precision)]
    pub target: Option<dasapada_report::Target>,
}

fn parse_precision(text: &str) -> Result<dasapada_report::Target, String> {
    let read = |text: &str| {
        let number = text.trim().trim_start_matches('±').trim_end_matches('%').trim().parse().ok();
        number.filter(|number| (0.1..=100.0).contains(number)).ok_or("expected a margin from 0.1 to 100: 2 means ±2 points, and 2,10 adds ±10% on the values")
    };
    let (points, percent) =
        text.split_once(',').map_or((text, None), |(points, percent)| (points, Some(percent)));
    let points = read(points)?;
    Ok(dasapada_report::Target { points, percent: percent.map_or(Ok(5.0 * points), read)? })
}

#[derive(Args)]
pub struct Rigour {
    /// Learn this many times, independently, so that intervals span runs. They share the time
    /// [default: 1, or 4 from 2h on]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SEEDS as u64))]
    pub seeds: Option<usize>,
    #[command(flatten)]
    pub precision: Precision,
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> anyhow::Result<ThreadPool> {
        Ok(internal::pool(self.threads.and_then(|threads| NonZeroUsize::new(threads.into())))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in Arguments::command().get_subcommands().filter(|it| !it.is_hide_set()) {
            let text = examples(command.get_name());
            assert!(text.lines().count() > 1, "{} has no example", command.get_name());
            for line in text.lines().skip(1).map(|line| line.split(" > ").next().unwrap()) {
                let words = line.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
                    0 => part.split_whitespace().collect(),
                    _ => vec![part],
                });
                assert!(Arguments::try_parse_from(words).is_ok(), "{line}");
            }
        }
    }
}

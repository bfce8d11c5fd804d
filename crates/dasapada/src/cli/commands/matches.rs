//! `match`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use dasapada::{Contestant, Limit, Match, Opponent, Search};

use crate::cli::flags::{BudgetFlags, EngineFlags, StartFlags, Threads, parse_move_time};

#[derive(Args)]
pub struct MatchArguments {
    /// A campaign's folder, for its last network, or DIR@N for that of generation N
    #[arg(value_name = "A")]
    first: String,
    /// The opponent [default: A again]
    #[arg(value_name = "B", conflicts_with = "engine")]
    second: Option<String>,
    /// Simulations a move: one number for both, or A's and B's [default: the campaign's weakest budget]
    #[arg(long, value_name = "N[,N]", value_delimiter = ',', value_parser = value_parser!(u32).range(2..=100_000))]
    sims: Vec<u32>,
    /// The pieces that A has and B lacks, and then the other way round, such as Q:A+P or :N
    #[arg(long, value_name = "PIECES:PIECES")]
    imbalance: Option<String>,
    #[command(flatten)]
    starts: StartFlags,
    /// Time a move, such as 20ms, in place of simulations or nodes: one for both, or A's and B's
    #[arg(long, value_name = "T[,T]", value_delimiter = ',', value_parser = parse_move_time)]
    move_time: Vec<Duration>,
    /// alpha-beta, cautious or mcts: one for both, or A's and B's [default: with --move-time the
    /// campaign's pick, and else mcts]
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',')]
    search: Vec<Search>,
    /// For `scripts/tune.py`: alpha-beta's constants for A, and given again, for B
    #[arg(long, hide = true, value_name = "NAME=VALUE,...", value_parser = parse_tunables)]
    tunables: Vec<Tunables>,
    #[command(flatten)]
    outside: EngineFlags,
    /// Store the games in this new Parquet file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlags,
    /// The seed of the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Tunables = Vec<(String, f32)>;

fn parse_tunables(text: &str) -> Result<Tunables, &'static str> {
    let read = |pair: &str| {
        pair.split_once('=').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)))
    };
    text.split_terminator(',')
        .map(read)
        .collect::<Option<_>>()
        .ok_or("expected names, each with `=` and a number")
}

impl MatchArguments {
    /// The time a move of each player that has one. A count of simulations or nodes comes first.
    fn move_times(&self) -> Result<[Option<Duration>; 2]> {
        let (players, times) = (if self.outside.engine.is_some() { 1 } else { 2 }, &self.move_time);
        let wanted = [
            "one number, as the engine has --nodes",
            "one number for both players, or one for each",
        ];
        ensure!(self.sims.len() <= players, "--sims: expected {}", wanted[players - 1]);
        ensure!(
            self.search.len() <= players,
            "--search: expected one for each of our players at most"
        );
        let counted = [
            !self.sims.is_empty(),
            self.outside.nodes.is_some() || (players == 2 && !self.sims.is_empty()),
        ];
        let timed = counted.iter().filter(|&&counted| !counted).count();
        ensure!(
            times.len() <= timed,
            "--move-time: expected no more than one time for each player without --sims or --nodes"
        );
        Ok([
            times.first().filter(|_| !counted[0]).copied(),
            times.last().filter(|_| !counted[1]).copied(),
        ])
    }
}

pub fn play(arguments: MatchArguments) -> Result<String> {
    let [time, other_time] = arguments.move_times()?.map(|time| time.map(Limit::Time));
    let MatchArguments { first, second, sims, outside, search, tunables, .. } = arguments;
    let contestant =
        |name: &str, limit, search: Option<&Search>, tunables: Option<&Tunables>| Contestant {
            search: search.copied(),
            tunables: tunables.cloned().unwrap_or_default(),
            ..Contestant::named(name, limit)
        };
    let second = match outside.program() {
        Some(program) => Opponent::Engine(
            program,
            outside
                .nodes
                .map(Limit::Simulations)
                .or(other_time)
                .context("--engine: give it --nodes or --move-time")?,
        ),
        None => {
            let limit = sims.last().copied().map(Limit::Simulations).or(other_time);
            Opponent::Network(contestant(
                second.as_ref().unwrap_or(&first),
                limit,
                search.last(),
                tunables.get(1),
            ))
        }
    };
    let limit = sims.first().copied().map(Limit::Simulations).or(time);
    let usual = Match::new(contestant(&first, limit, search.first(), tunables.first()), second);
    let MatchArguments { imbalance, seed, save, .. } = arguments;
    let job = Match {
        imbalance,
        positions: arguments.starts.given(),
        budget: arguments.budget.given().unwrap_or(usual.budget),
        seed,
        save,
        ..usual
    };
    let result = job.start(&arguments.threads.resources())?;
    Ok(if arguments.json { result.json() } else { result.summary() })
}

//! The command line.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use dasapada::UciEngine;
use dasapada::text::nearest;

use crate::cli::commands::{
    annotate, atlas, balance, bench, campaigns, compare, export, games, matches, perft, play, show,
    solve, studio, work,
};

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
        "" => ["studio", "run", "games", "check", "compare", "balance", "play", "export"]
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

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "dasapada", &mut script);
    String::from_utf8_lossy(&script).into()
}

impl Arguments {
    /// Reads the command line or exits. clap's hints miss slips in short words, such as `rnu`.
    pub fn read(words: &[OsString]) -> Self {
        Self::try_parse_from(words).unwrap_or_else(|mut error| {
            let (root, typed) = (Self::command(), words.get(1).cloned().unwrap_or_default());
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
    /// Design, measure and play games in the browser
    ///
    /// It prints its URL, which holds a secret token, and serves this machine alone until it is
    /// stopped. Its work is ordinary files in FOLDER, and it touches none outside.
    Studio(studio::StudioArguments),
    /// Learn a game, measure it, and write report.html and report.json
    ///
    /// The budget is the total for the folder, and 10m unless given. Run the same command again to
    /// resume, or with a larger budget to go on learning. A campaign's folder may stand in place of
    /// GAME: it goes on with the rules that it has stored, and with its last budget unless given.
    Run(campaigns::RunArguments),
    /// Put variants side by side, and say which is fairest
    ///
    /// Each game gets a campaign, and they share the time, 10m unless given. A campaign's folder is
    /// taken as it stands. Run the same command again to resume.
    Compare(compare::CompareArguments),
    /// Search for the smallest change that makes a game fair
    ///
    /// It screens many changes, and confirms the best with new learners, in 20m unless given. Run the
    /// same command again to resume.
    Balance(balance::BalanceArguments),
    /// Run a list of campaigns, and put their figures and the verdicts on claims on one page
    ///
    /// Campaigns that have a result are skipped, so run the same command again to resume.
    Atlas(atlas::AtlasArguments),
    /// Play a match: between two networks, two search budgets or two armies, or against a UCI engine
    Match(matches::MatchArguments),
    /// Play against a campaign's network in the terminal
    Play(play::PlayArguments),
    /// Be a UCI engine, with a campaign's network
    Uci {
        /// Campaigns' folders or bundles, or DIR@N for generation N. Each one's game is a UCI_Variant
        #[arg(required = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
        folders: Vec<PathBuf>,
    },
    /// Add a network's scores, marks and better lines to the games of a PGN or PDN file
    Annotate(annotate::AnnotateArguments),
    /// Write a game's rules as TOML or for Fairy-Stockfish, or a campaign's games as PGN or PDN, or its bundle
    Export(export::ExportArguments),
    /// List or search the built-in games, or list the sections of a variants.ini
    Games(games::GamesArguments),
    /// Show a position, its legal moves and its result, or replay a PGN or PDN file
    ///
    /// A .pgn or .pdn file may stand in place of GAME, if its games are of built-in variants.
    Show(show::ShowArguments),
    /// Check a definition, and say what it describes
    Check(games::CheckArguments),
    /// Count the move sequences of a given length
    Perft(perft::PerftArguments),
    /// Prove a position's result, or solve a solitaire
    ///
    /// It prints the result with best play and a best line, or that it ran out. In a solitaire it
    /// leaves the fewest men, or reaches a pattern.
    Solve(solve::SolveArguments),
    /// Time self-play with an untrained network
    Bench(bench::BenchArguments),
    /// One step: play games with a campaign's latest network, and store them as Parquet
    Selfplay(campaigns::SelfplayArguments),
    /// One step: train on the games that `selfplay` stored
    Train(campaigns::TrainArguments),
    /// One step: play more measured games with the latest networks, for 1m unless told otherwise
    ///
    /// With --precision it also writes the report, and a budget is the most that it may add. With
    /// --engine, that engine plays the starts of the piece values, and its own values are printed.
    /// With --fen or --positions, the learners play from there, and the scores are printed.
    Measure(campaigns::MeasureArguments),
    /// One step: fit the measured games, and write report.html and report.json
    Report(campaigns::ReportArguments),
    /// Print a script that completes commands and flags in a shell
    Completions {
        #[arg(value_enum, ignore_case = true)]
        shell: Shell,
    },
    /// Do a cluster driver's task, from stdin to stdout
    #[command(hide = true)]
    Work(work::WorkArguments),
}

impl Command {
    pub fn execute(self, out: &mut impl Write) -> Result<()> {
        let text = match self {
            Self::Show(arguments) => return show::show(&arguments, out),
            Self::Export(arguments) => return export::export(arguments, out),
            Self::Annotate(arguments) => return annotate::annotate(arguments, out),
            Self::Studio(arguments) => return studio::studio(&arguments, out),
            Self::Play(arguments) => return play::play(&arguments),
            Self::Uci { folders } => {
                return Ok(UciEngine::open(&folders)?.serve(io::stdin(), io::stdout())?);
            }
            Self::Work(arguments) => return work::work(arguments, out),
            Self::Completions { shell } => Ok(completions(shell)),
            Self::Run(arguments) => campaigns::run(arguments),
            Self::Compare(arguments) => compare::compare(arguments),
            Self::Balance(arguments) => balance::balance(arguments),
            Self::Atlas(arguments) => atlas::atlas(arguments),
            Self::Match(arguments) => matches::play(arguments),
            Self::Games(arguments) => games::games(arguments),
            Self::Check(arguments) => games::check(arguments),
            Self::Perft(arguments) => perft::perft(arguments),
            Self::Solve(arguments) => solve::solve(arguments),
            Self::Bench(arguments) => bench::bench(arguments),
            Self::Selfplay(arguments) => campaigns::selfplay(arguments),
            Self::Train(arguments) => campaigns::train(arguments),
            Self::Measure(arguments) => campaigns::measure(arguments),
            Self::Report(arguments) => campaigns::report(arguments),
        };
        Ok(out.write_all(text?.as_bytes())?)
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

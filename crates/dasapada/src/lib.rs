//! Tells a designer whether a chess or draughts variant is any good.
//!
//! Given only the rules, Dasapada learns a game by self-play, and reports what each piece is worth
//! and how much the first move matters. This library does all that the `dasapada` command does.
//!
//! ```
//! use dasapada::{Game, Run};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! let game = Game::load("draughts")?;
//! let report = Run::new(&game, folder).games(32).seed(1).start()?;
//! println!("{}", report.summary());
//! assert!(folder.join("report.html").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | load, find, check, change and export rules | [`Game`] |
//! | play moves, count them, or solve a position | [`Position`] |
//! | replay PGN or PDN | [`GameFile`] |
//! | learn and measure a game | [`Run`], which gives a [`Report`] |
//! | train, measure, report or export a step at a time | [`Campaign`] |
//! | put variants side by side | [`Compare`], [`Atlas`] |
//! | search for fairer rules | [`Balance`] |
//! | play a match | [`Match`] |
//! | check piece values with an outside engine | [`CrossCheck`] |
//! | play against what was learned, or annotate games with it | [`Session`], [`UciEngine`] |
//! | ask it about any position, or send it to a friend | [`Player`], [`Bundle`] |
//! | step many games at once, for a learner of your own | [`Batch`] |
//! | offer all this in a browser | [`Studio`] |
//! | follow a job or cancel it, and choose its threads | [`Monitor`], [`Resources`] |
//!
//! The library prints nothing. `examples/campaign.rs` is a whole program.
//!
//! What is documented here keeps working in later releases. The `dasapada-*` crates behind it are
//! internal, and make no such promise. Structs with public fields may gain more, so build those
//! that have a default with `..Default::default()`.

#![deny(missing_docs)]

// The command and the studio name the library as any other program does.
extern crate self as dasapada;

mod batch;
mod built_in;
mod bundle;
mod campaign;
mod check;
mod cli;
mod diagram;
mod error;
#[doc(hidden)]
pub mod front;
mod game;
mod game_file;
mod jobs;
mod listing;
mod output;
mod player;
mod position;
mod report;
mod resources;
mod session;
mod studio;
mod trained;
mod uci;

pub use batch::{Batch, Transition};
pub use bundle::Bundle;
pub use campaign::{Campaign, Measured, PositionScores, Selection};
pub use check::Check;
#[doc(hidden)]
pub use cli::command;
pub use dasapada_campaign::{
    Budget, Event, MAX_SEEDS, Monitor, Positions, Progress, Question, Remedy, Signature, Speed,
    Stage,
};
pub use dasapada_engine::Search;
pub use dasapada_report::{Finding, Target as Precision};
pub use dasapada_train::Device;
pub use error::Error;
pub use game::{Game, IniExport, Notation, Section};
pub use game_file::{GameFile, Replay};
pub use jobs::{
    Atlas, AtlasProgress, Balance, Balanced, Compare, Compared, Comparison, Config, Contestant,
    CrossCheck, EngineValues, Match, MatchResult, Opponent, Options, Proposal, Run, UciProgram,
    Variant, signature,
};
pub use listing::Listed;
pub use output::OutputFile;
pub use player::Player;
pub use position::{Outcome, Position, Proof, Solution};
pub use report::{Estimate, Report, Warning};
pub use resources::Resources;
pub use session::{Analysis, Limit, Ply, Session, State};
pub use studio::Studio;
pub use uci::UciEngine;

/// Helpers for a front end that writes to a terminal.
pub mod text {
    pub use dasapada_report::{duration, printable};
    pub use dasapada_rules::{nearest, shell_word};
}

//! Tells a designer whether a chess or draughts variant is any good.
//!
//! Given only the rules, Dasapada learns a game by self-play, and reports what each piece is worth
//! and how much the first move matters. This library runs the same job as `dasapada run`:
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
//! [`Game`] is a set of rules, [`Run`] a campaign to be run on it, and [`Report`] what that found.
//! `examples/campaign.rs` is a whole program, which also reads figures from the report's JSON.
//! [`Session`] is a game against what a campaign has learned, and [`UciEngine`] plays for a GUI.
//!
//! What is documented here keeps working in later releases. The `dasapada-*` crates behind it are
//! internal, and make no such promise.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod diagram;
mod error;
mod game;
#[doc(hidden)]
pub mod internal;
#[doc(hidden)]
pub mod notation;
mod run;
mod session;
mod trained;
mod uci;

#[doc(hidden)]
pub use dasapada_report::printable;
pub use error::Error;
pub use game::Game;
pub use run::{Report, Run};
pub use session::{Analysis, Limit, Outcome, Ply, Session, State};
pub use uci::UciEngine;

//! Games and matches, each a pure function of the rules, the networks, a seed and its number.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

mod book;
mod handicap;
mod measured;
mod parallel;
mod play;
mod replay;
mod training;

pub use book::Book;
pub use dasapada_engine::Agent;
pub use measured::{Opening, VARIED_PLIES};
pub use parallel::play_numbered;
pub use play::{Arena, PLY_CAP, Played};
pub use replay::{ReplayError, moves_of, replay};
pub use training::Settings;

//! Games and matches, each a pure function of the rules, the networks, a seed and its number.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

mod engine;
mod measured;
mod parallel;
mod play;
mod replay;
mod training;

pub use engine::{Effort, Engine, EngineError, Launch};
pub use measured::Opening;
pub use parallel::play_numbered;
pub use play::{Agent, Arena, PLY_CAP, Played};
pub use replay::{ReplayError, replay};
pub use training::Settings;

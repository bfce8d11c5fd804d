//! Everything that picks a move, and a game in progress.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! Self-play, measuring, matches, `play` and `uci` know only the [`Player`] trait. A network with a
//! search comes from [`Agent::player`], and an outside engine from [`EnginePool::player`].

mod error;
mod history;
mod network;
mod outside;
mod player;
mod review;
mod session;

pub use error::EngineError;
pub use history::History;
pub use network::{Agent, Search};
pub use outside::{Effort, Engine, EnginePool, Launch};
pub use player::{Analysis, Limits, Player};
pub use review::Judgement;
pub use session::Session;

//! Searches over any game, with any evaluator.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

pub mod alphabeta;
mod evaluator;
mod mate;
mod mcts;
pub mod solitaire;
pub mod solver;
mod values;
mod variation;

pub use evaluator::{Evaluator, Spread, Uniform};
pub use mate::find_mate;
pub use mcts::{Choice, Searcher, Settings};
pub use values::Values;
pub use variation::Variation;

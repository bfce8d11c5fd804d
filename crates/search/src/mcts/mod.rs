//! Monte Carlo tree search (MCTS).
//!
//! The root follows Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning
//! with Gumbel" (ICLR 2022). Below it, PUCT selects, and a solver proves bounds on the scores.
//! A long search for the best move uses PUCT at the root too.

mod bounds;
mod gumbel;
mod memory;
mod puct;
mod settings;
mod simulation;
mod softmax;
mod tree;
mod variations;

pub use gumbel::{Choice, Searcher};
pub use settings::Settings;

//! Monte Carlo tree search over any game, with any evaluator.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! The root follows Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning
//! with Gumbel" (ICLR 2022). Below it, PUCT selects, and a solver proves bounds on the scores.
//! A long search for the best move uses PUCT at the root too.

mod deep;
mod evaluator;
mod mate;
mod memory;
mod root;
mod settings;
mod simulation;
mod softmax;
pub mod solitaire;
mod solver;
mod tree;
mod values;

pub use evaluator::{Evaluator, Uniform};
pub use mate::find_mate;
pub use root::{Choice, Searcher};
pub use settings::Settings;
pub use values::Values;

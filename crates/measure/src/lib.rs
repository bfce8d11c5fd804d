//! Fits and intervals. This crate knows results, not boards; `docs/measuring.md` gives the formulas.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! Games are independent given the network that played them, but networks differ, and so do the
//! seeds that they come from. So every interval is worked out with the game, the network and the
//! seed as the unit, and covers all three.

mod cholesky;
mod combine;
mod cross_play;
mod estimate;
mod fit;
mod matrix;
mod mean;
mod precision;
mod spread;
mod unfinished;

pub use combine::slope;
pub use cross_play::{Meeting, best_learners, between_the_best, mean_across};
pub use estimate::Estimate;
pub use fit::{Fit, Link, Observed, Stretch};
pub use matrix::{MatrixGame, Pairing};
pub use mean::{mean, mean_of_narrow, mean_of_numbers};
pub use precision::{Need, Width};
pub use spread::Source;
pub use unfinished::{Bracket, mean_of_ranges};

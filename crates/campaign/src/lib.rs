//! The loop and its folder: learning, measuring, reporting and resuming.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

mod analysis;
mod bench;
mod budget;
mod campaign;
mod disk;
mod error;
mod generation;
mod learner;
mod learning;
mod measuring;
mod progress;
mod schedule;
mod settings;
mod steps;

pub use bench::{Speed, bench};
pub use budget::Budget;
pub use campaign::Campaign;
pub use error::Error;
pub use generation::Generation;
pub use progress::{Progress, Stage, Watcher};
pub use settings::{Measure, Preset, Settings};

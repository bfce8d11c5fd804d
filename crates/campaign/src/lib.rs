//! The loop and its folder: learning, measuring, reporting and resuming.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

mod adviser;
mod analysis;
mod archive;
mod atlas;
mod bench;
mod budget;
mod campaign;
mod cluster;
mod comparing;
mod contest;
mod contestants;
mod disk;
mod error;
mod generation;
mod json;
mod learner;
mod learning;
mod manifest;
mod means;
mod measurements;
mod measuring;
mod mending;
mod new_file;
mod outputs;
mod progress;
mod pruning;
mod publishing;
mod referee;
mod schedule;
mod seal;
mod seeds;
mod settings;
mod steps;

pub use adviser::{Advice, Adviser, DEFAULT_MEMORY, Limits, Mind};
pub use atlas::{Plan, Survey};
pub use bench::{Speed, bench};
pub use budget::Budget;
pub use campaign::Campaign;
pub use cluster::{Relay, work};
pub use comparing::{Candidate, Comparing};
pub use contest::Match;
pub use contestants::{Contestant, Opponent};
pub use dasapada_net::Encode;
pub use dasapada_records::{GameRecord, Purpose};
pub use dasapada_selfplay::{Effort, Launch, replay};
pub use dasapada_train::Device;
pub use error::{Error, Remedy};
pub use generation::Generation;
pub use manifest::is_campaign;
pub use means::Means;
pub use new_file::NewFile;
pub use progress::{Progress, Stage, Watcher};
pub use seeds::MAX_SEEDS;
pub use settings::{Measure, Preset, Settings};

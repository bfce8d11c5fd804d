//! A campaign's folder, and the jobs that work on it.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! Each folder of this crate is one job, and takes a [`Store`] or a [`Campaign`]. Imports run from
//! the end of this list toward its start: `files`, `store`, `analysis` and `cluster`, `train`
//! and `measure`, `run` and `matches`, and then `atlas`, `balance`, `bundle`, `compare`, `cross_check` and `worker`.

mod analysis;
mod atlas;
mod balance;
mod bench;
mod budget;
mod bundle;
mod cluster;
mod compare;
mod cross_check;
mod effort;
mod error;
mod files;
mod matches;
mod measure;
mod meter;
mod monitor;
mod positions;
mod resources;
mod run;
mod settings;
mod snapshot;
mod store;
mod train;
mod worker;

pub use analysis::{describe, is_behind, picture, report_so_far};
pub use atlas::{AtlasJob, Plan, rules_mark};
pub use balance::{BalanceJob, Sweep};
pub use bench::{Signature, Speed, signature, speed};
pub use budget::Budget;
pub use bundle::Bundle;
pub use cluster::Relay;
pub use compare::{Candidate, CompareJob};
pub use cross_check::CrossCheckJob;
pub use error::{Error, Remedy};
pub use files::NewFile;
pub use matches::{Contestant, Match, Opponent};
pub use measure::{measure, measure_positions, pace};
pub use monitor::{Event, Monitor, Progress, Stage};
pub use positions::Positions;
pub use resources::Resources;
pub use run::{conclude, prepare, refine, run};
pub use settings::{MAX_SEEDS, Measure, Preset, Settings};
pub use snapshot::Snapshot;
pub use store::{Campaign, Generation, Question, Store, is_campaign};
pub use train::{selfplay, train};
pub use worker::work;

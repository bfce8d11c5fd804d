//! Games and training samples in Parquet. `docs/formats.md` gives the schema.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! Records say what happened, in text that any program can read, and hold no network inputs.

mod columns;
mod file;
mod games;
mod record;
mod samples;

pub use file::{RecordError, check_header};
pub use games::{read_games, write_games};
pub use record::{GameRecord, Purpose, Sample};
pub use samples::{read_samples, write_samples};

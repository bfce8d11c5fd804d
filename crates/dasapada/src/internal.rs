//! What the binary and the benchmarks share with the library. Not part of its promised API.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use dasapada_campaign::Preset;
use dasapada_rules::document::{Document, FileError};
use dasapada_rules::{Catalog, did_you_mean};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

const GAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
const PRESETS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/campaigns.rs"));

pub const DEFAULT_TIME: Duration = Duration::from_secs(600);

pub fn catalog() -> Catalog {
    Catalog::new(GAMES.iter().map(|&(id, text)| (id.into(), text.into())))
}

/// A built-in campaign preset, or a campaign file.
pub fn preset(name: &str) -> Result<Preset, FileError> {
    let names: Vec<_> = PRESETS.iter().map(|&(name, _)| name).collect();
    Preset::read(match PRESETS.iter().find(|(id, _)| id.eq_ignore_ascii_case(name)) {
        Some((id, text)) => Document::parse(&format!("{id}.toml"), text)?,
        None if name.contains(['.', '/', '\\']) => Document::read(Path::new(name))?,
        None => {
            let cause = format!(
                "`{name}` is neither a .toml file nor one of {}{}",
                names.join(", "),
                did_you_mean(name, &names)
            );
            return Err(FileError::new("--config", cause));
        }
    })
}

/// So many threads, or one for each core.
pub fn pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool, Error> {
    ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, NonZeroUsize::get))
        .build()
        .map_err(Error::new)
}

//! `search.json`, from which a search goes on after a kill.

use dasapada_rules::read_bytes;
use serde::{Deserialize, Serialize};

use super::edit::Sweep;
use super::pool::Pool;
use crate::error::{Error, Remedy};
use crate::files::disk::{Disk, is_inner_path};
use crate::files::json::{from_checked_json, to_checked_json};

const FILE: &str = "search.json";

/// What makes one search another.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub game: u32,
    pub seed: u64,
    pub keep: Vec<String>,
    pub sweeps: Vec<Sweep>,
}

/// A campaign on one candidate.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Errand {
    pub candidate: usize,
    /// Its folder's name, and what its seed is derived from.
    pub number: u64,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    terms: Terms,
    /// The most seconds that a run was given.
    pub planned: f64,
    /// Those that have gone into finished steps.
    pub spent: f64,
    /// What the original's campaign was last given.
    pub original_seconds: f64,
    /// Once the original has been measured.
    pub pool: Option<Pool>,
    /// The rounds of screening that are over, and the seconds of the one under way.
    pub rounds: usize,
    pub screening: f64,
    pub batches: u64,
    /// The campaign that is under way, and how many have been begun.
    pub errand: Option<Errand>,
    pub errands: u64,
    /// The folder of the campaign that the next trial starts from, and the seconds of each of its learners.
    pub strongest: (String, f64),
    /// The folder of the campaign whose networks screen.
    pub screener: String,
    /// The candidates whose last trial was by new learners.
    pub confirmed: Vec<usize>,
    pub is_done: bool,
}

impl State {
    /// More `seconds` than before start the search again, as the original's networks then learn on.
    /// Fewer change nothing.
    pub fn load(disk: &Disk, terms: Terms, seconds: f64) -> Result<Self, Error> {
        let path = disk.root.join(FILE);
        let read =
            || from_checked_json::<Self>(&path, &read_bytes(&path, 256)?).map_err(Error::for_good);
        let (errands, original_seconds) = match path.exists().then(read).transpose()? {
            Some(found) if found.terms != terms => {
                let cause = "this search is of other rules, or has another seed, other sweeps or other things to keep";
                return Err(Error::refused(&disk.root, cause, Remedy::OtherFolder));
            }
            Some(found)
                if !(is_inner_path(&found.strongest.0) && is_inner_path(&found.screener)) =>
            {
                return Err(Error::at(&path, "this names a campaign outside the search's folder"));
            }
            Some(found) if seconds <= found.planned => return Ok(found),
            found => found.map_or((0, 0.0), |it| (it.errands, it.original_seconds)),
        };
        Ok(Self {
            terms,
            planned: seconds,
            spent: 0.0,
            original_seconds,
            pool: None,
            rounds: 0,
            screening: 0.0,
            batches: 0,
            errand: None,
            errands,
            strongest: Default::default(),
            screener: String::new(),
            confirmed: Vec::new(),
            is_done: false,
        })
    }

    pub fn save(&self, disk: &Disk) -> Result<(), Error> {
        disk.publish_file(FILE, &to_checked_json(self))
    }
}

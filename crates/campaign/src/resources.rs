//! What one job has to work with. Unlike the settings, these may change from run to run.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dasapada_train::Device;

use crate::cluster::Relay;
use crate::error::Error;
use crate::monitor::Monitor;
use crate::store::Store;

#[derive(Clone, Default)]
pub struct Resources {
    pub device: Device,
    /// The bytes that the folder should stay within.
    pub max_disk: Option<u64>,
    /// Other machines to play on.
    pub relay: Option<Arc<Relay>>,
    pub monitor: Monitor,
    /// From this time on, storing something ends the work with [`Error::Paused`].
    pub pause_at: Option<Instant>,
    /// How many seeds learn at the same time as this one, itself included. 0 is as 1.
    pub lanes: usize,
}

impl Resources {
    /// Those of each of so many campaigns or seeds in one folder.
    pub(crate) fn each_of(&self, shares: usize) -> Self {
        Self { max_disk: self.max_disk.map(|bytes| bytes / shares.max(1) as u64), ..self.clone() }
    }

    /// The same for a job that others will follow, which take `time`.
    pub(crate) fn followed_by(&self, time: Duration) -> Self {
        Self { monitor: self.monitor.followed_by(time), ..self.clone() }
    }

    /// Follows the storing of a generation or of measured games.
    pub(crate) fn after_storing(&self, store: &Store) -> Result<(), Error> {
        store.prune(self.max_disk)?;
        match self.pause_at {
            Some(time) if Instant::now() >= time => Err(Error::Paused),
            _ => Ok(()),
        }
    }
}

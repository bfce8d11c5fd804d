//! What one run has to work with. Unlike the settings, these may change from run to run.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use dasapada_train::Device;

use crate::{Campaign, Error, Relay};

/// Takes what a user should know, although it is no error.
pub type Listener = Arc<dyn Fn(String) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Means {
    pub device: Device,
    /// The bytes that the folder should stay within.
    pub max_disk: Option<u64>,
    /// Other machines to play on.
    pub relay: Option<Arc<Relay>>,
    pub listener: Option<Listener>,
}

impl Means {
    /// The means of each of so many campaigns in one folder.
    pub(crate) fn each_of(&self, campaigns: usize) -> Self {
        let max_disk = self.max_disk.map(|bytes| bytes / campaigns.max(1) as u64);
        Self { max_disk, ..self.clone() }
    }

    pub(crate) fn note(&self, path: &Path, text: impl Display) {
        if let Some(listener) = &self.listener {
            listener(format!("{}: {text}", path.display()));
        }
    }
}

impl Campaign {
    /// Readies a campaign to go on learning: checks all that it has stored, and sets aside what is
    /// damaged.
    pub fn ready(mut self, means: Means) -> Result<Self, Error> {
        self.means = means;
        self.mend()?;
        self.replant()?;
        let others = self.other_seeds()?;
        others.iter().try_for_each(Self::mend)?;
        self.with(&others).try_for_each(Self::prune)?;
        Ok(self)
    }

    /// Has `means` told of what happens, without checking or changing anything.
    pub fn using(self, means: Means) -> Self {
        Self { means, ..self }
    }

    pub(crate) fn note(&self, path: &Path, text: impl Display) {
        self.means.note(path, text);
    }
}

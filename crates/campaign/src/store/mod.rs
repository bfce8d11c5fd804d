//! A campaign's folder. No other module knows its layout, which `docs/campaigns.md` describes.
//!
//! A [`Store`] is the folder of one seed, and a [`Campaign`] is all the seeds that a report pools.

mod archive;
mod campaign;
mod checksums;
mod field;
mod generations;
mod layout;
mod ledger;
mod manifest;
mod measurements;
mod parent;
mod parts;
mod pruning;
mod repair;
mod reports;
mod transfer;
mod untrained;

use std::path::{Path, PathBuf};

use dasapada_rules::Variant;

use crate::error::Error;
use crate::files::disk::Disk;
use crate::settings::Settings;
pub use campaign::Campaign;
pub(crate) use campaign::usual_seeds;
pub(crate) use field::Field;
pub use field::Question;
pub use generations::Generation;
pub(crate) use generations::shard_files;
pub use layout::is_campaign;
pub(crate) use ledger::{Attempt, Challenge, Pick, Plan, Proof};
pub(crate) use manifest::identity;
pub(crate) use measurements::Measurement;
pub use parent::{Inheritance, Parent};
pub(crate) use parent::{are_akin, carry_over};
pub(crate) use parts::Part;
pub(crate) use pruning::{before_window, is_landmark};
pub(crate) use reports::page_in;

/// One seed's folder. Unless it is only read, no other process can work in it meanwhile.
pub struct Store {
    disk: Disk,
    pub variant: Variant,
    pub seed: u64,
    pub settings: Settings,
    pub parent: Option<Parent>,
    fingerprint: String,
}

impl Store {
    pub fn folder(&self) -> &Path {
        &self.disk.root
    }

    fn path(&self, name: &str) -> PathBuf {
        self.disk.root.join(name)
    }

    /// A path from the top of the folder.
    fn within<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.folder()).unwrap_or(path)
    }

    /// The seconds that the stored work took.
    pub fn seconds(&self) -> Result<f64, Error> {
        let learning = self.generations()?.last().map_or(0.0, |generation| generation.seconds);
        Ok(learning + self.parts()?.iter().map(|part| part.seconds).sum::<f64>())
    }
}

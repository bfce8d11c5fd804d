//! `campaign.json`, which says what a folder belongs to, and `ledger.json`, which says what it holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dasapada_rules::read_bytes;
use serde::{Deserialize, Serialize};

use crate::campaign::SEEDS;
use crate::json::{from_checked_json, to_checked_json};
use crate::{Budget, Campaign, Error, Settings};

pub(crate) const MANIFEST: &str = "campaign.json";
pub(crate) const LEDGER: &str = "ledger.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub game: String,
    #[serde(default)]
    pub built_in: bool,
    pub seed: u64,
    /// Tells this campaign's work from another's. It is worked out once, when the folder is made,
    /// from the rules, the seed and the settings.
    #[serde(default)]
    pub fingerprint: String,
    pub settings: Settings,
    /// The resolved definition as TOML, so that the folder outlives changes to its parents.
    pub definition: String,
}

/// Lets work that has gone missing be told from work that was never done. It is written after the
/// work that it counts, so the folder may hold more, but never less.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// The campaign's fingerprint.
    campaign: String,
    /// What the last run was given.
    pub budget: Option<Budget>,
    pub further_seeds: usize,
    /// The games that were measured while each generation was the last.
    pub measured: BTreeMap<u32, u64>,
}

pub fn is_campaign(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

/// The campaign that a stored file belongs to, or if that is a further seed, the one that pools it.
pub(crate) fn outermost_campaign(path: &Path) -> Option<PathBuf> {
    let nearest = path.ancestors().find(|folder| is_campaign(folder))?;
    let above = nearest.parent().filter(|seeds| seeds.ends_with(SEEDS)).and_then(Path::parent);
    Some(above.filter(|folder| is_campaign(folder)).unwrap_or(nearest).into())
}

impl Campaign {
    /// Writes the manifest, unless it is up to date. That gives a checksum to an older one.
    pub(crate) fn store_manifest(&self) -> Result<(), Error> {
        let bytes = to_checked_json(&Manifest {
            game: self.variant.id.clone(),
            built_in: self.variant.is_built_in,
            seed: self.seed,
            fingerprint: self.fingerprint.clone(),
            settings: self.settings.clone(),
            definition: self.variant.definition.to_toml(),
        });
        match read_bytes(&self.disk.root.join(MANIFEST), 16).is_ok_and(|stored| stored == bytes) {
            true => Ok(()),
            false => self.disk.publish_file(MANIFEST, &bytes),
        }
    }

    pub(crate) fn ledger(&self) -> Result<Ledger, Error> {
        let path = self.disk.root.join(LEDGER);
        if !path.exists() {
            return Ok(Ledger { campaign: self.fingerprint.clone(), ..Ledger::default() });
        }
        match from_checked_json::<Ledger>(&path, &read_bytes(&path, 1)?)? {
            ledger if ledger.campaign == self.fingerprint => Ok(ledger),
            _ => Err(Error::damaged(&path, "this is of another campaign")),
        }
    }

    pub(crate) fn record(&self, change: impl FnOnce(&mut Ledger)) -> Result<(), Error> {
        let before = self.ledger()?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            Ok(())
        } else {
            self.disk.publish_file(LEDGER, &to_checked_json(&after))
        }
    }

    /// The budget of the last run. A folder that doesn't say is taken to have had its budget.
    pub fn budget(&self) -> Result<Option<Budget>, Error> {
        let spent = self
            .measurements()?
            .pop()
            .map(|last| Budget::Counts { training: last.generation.games, measured: last.games });
        Ok(self.ledger()?.budget.or(spent))
    }
}

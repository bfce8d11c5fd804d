//! Whole campaigns on other machines, a *leg* at a time.
//!
//! A worker gets what resuming needs, goes on for a while, and returns the folders that it added.
//! To a campaign that is the same as being killed and resumed, and a lost worker costs one leg.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dasapada_rules::with_game;
use dasapada_train::Device;
use serde::{Deserialize, Serialize};

use super::{Brief, Relay, parcel, place};
use crate::campaign::{GENERATIONS, INCOMING, MEASURED};
use crate::disk::{self, Files};
use crate::error::At;
use crate::generation::GAMES;
use crate::manifest::{LEDGER, MANIFEST};
use crate::{Budget, Campaign, Error};

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    budget: Budget,
    length: Duration,
    device: Device,
}

/// The generations and the measured parts under `root`.
fn work_folders(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut folders = disk::numbered(&root.join(GENERATIONS))?;
    for (_, generation) in disk::numbered(&root.join(MEASURED))? {
        folders.extend(disk::numbered(&generation)?);
    }
    Ok(folders.into_iter().map(|(_, folder)| folder).collect())
}

impl Order {
    /// The result's header says whether the budget is spent.
    pub fn run(&self, files: &Files) -> Result<Vec<u8>, Error> {
        self.device.check().at(place())?;
        let scratch = tempfile::tempdir().at(&std::env::temp_dir())?;
        let root = scratch.path();
        disk::write_all(root, files).at(root)?;
        let (mut campaign, old) = (Campaign::open(root)?, work_folders(root)?);
        (campaign.means.device, campaign.pause_at) =
            (self.device, Some(Instant::now() + self.length));
        let is_spent = match campaign.spend(self.budget, &|_| ()) {
            Err(Error::Paused) => false,
            other => other.map(|()| true)?,
        };
        let mut new = work_folders(root)?;
        new.retain(|folder| !old.contains(folder));
        Ok(parcel::pack(&is_spent, &campaign.gather(&new, |_| true)?))
    }
}

pub(crate) struct Legs<'a> {
    pub(super) relay: &'a Relay,
    pub(super) length: Duration,
}

impl Legs<'_> {
    /// Has each seed spend its budget, as many at once as there are workers. One that fails doesn't
    /// stop the others.
    pub fn run(&self, seeds: &[(&Campaign, Budget)]) -> Result<(), Error> {
        let queue = std::sync::Mutex::new(seeds.iter());
        let next = || queue.lock().ok()?.next();
        let serve = || {
            let results = std::iter::from_fn(next).map(|&(seed, budget)| self.spend(seed, budget));
            results.fold(Ok(()), Result::and)
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> =
                seeds.iter().take(self.relay.slots as usize).map(|_| scope.spawn(serve)).collect();
            let join = |thread: std::thread::ScopedJoinHandle<_>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            threads.into_iter().try_for_each(join)
        })
    }

    fn spend(&self, seed: &Campaign, budget: Budget) -> Result<(), Error> {
        with_game!(&seed.variant.rules, game => seed.train_on_stored_games(game, &|_| ()))?;
        let brief = Brief::Leg(Order { budget, length: self.length, device: seed.means.device });
        loop {
            let posted = self.relay.post(&parcel::pack(&brief, &seed.luggage()?))?;
            let (is_spent, files): (bool, _) =
                parcel::unpack(&posted.task(0..0)?.wait()?).at(place())?;
            seed.disk.publish_folder(&seed.disk.root.join(INCOMING), &files)?;
            seed.take_in()?;
            seed.record_parts()?;
            seed.prune()?;
            let (_, last) = seed.trained_generations()?;
            let (training, measured) = (last.games, seed.measured_games(&last)?);
            seed.note(
                &seed.disk.root,
                format!("has {training} training and {measured} measured games"),
            );
            if is_spent {
                return Ok(());
            }
        }
    }
}

impl Campaign {
    /// The files in `folders` that are `wanted`.
    fn gather(&self, folders: &[PathBuf], wanted: impl Fn(&Path) -> bool) -> Result<Files, Error> {
        let mut files = Vec::new();
        for folder in folders {
            let paths = disk::files_under(folder)?.into_iter().map(|(name, _)| folder.join(name));
            for path in paths.filter(|path| wanted(path)) {
                let name = self.within(&path).to_string_lossy().replace('\\', "/");
                files.push((name, fs::read(&path).at(&path)?));
            }
        }
        Ok(files)
    }

    /// What another machine needs to go on with this seed.
    fn luggage(&self) -> Result<Files, Error> {
        let (root, spare) = (&self.disk.root, HashSet::<_>::from_iter(self.spare_files()?));
        let is_measured =
            |path: &Path| path.ends_with(GAMES) && self.within(path).starts_with(MEASURED);
        let mut files =
            self.gather(&work_folders(root)?, |path| !spare.contains(path) && !is_measured(path))?;
        for name in [MANIFEST, LEDGER].into_iter().filter(|name| root.join(name).exists()) {
            files.push((name.into(), fs::read(root.join(name)).at(root)?));
        }
        Ok(files)
    }

    /// Moves the folders of a leg that has arrived into their places.
    pub(crate) fn take_in(&self) -> Result<(), Error> {
        let incoming = self.disk.root.join(INCOMING);
        for folder in work_folders(&incoming)? {
            let name = folder.strip_prefix(&incoming).unwrap_or(&folder);
            self.disk.shift(&folder, &self.disk.root.join(name))?;
        }
        disk::remove(&incoming)
    }
}

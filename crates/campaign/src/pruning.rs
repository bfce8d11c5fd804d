//! Keeping a folder within a size, by removing what no later step will read.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use bytesize::ByteSize;

use crate::campaign::{GENERATIONS, SEEDS};
use crate::generation::{NETWORK, SHARD, TRAINER, TRAINER_FILES};
use crate::learner::before_window;
use crate::schedule::is_landmark;
use crate::{Campaign, Error, disk};

impl Campaign {
    /// The files that can change no result, even after a fall back to the generation before the
    /// last: training games that have left the window, and then networks that never get measured.
    /// Of each, the oldest come first.
    pub(crate) fn spare_files(&self) -> Result<Vec<PathBuf>, Error> {
        let generations = self.generations()?;
        let Some((_, earlier @ [older @ .., _])) = generations.split_last() else {
            return Ok(Vec::new());
        };
        let shards = earlier[..=before_window(earlier, &self.settings.train)]
            .iter()
            .flat_map(|generation| SHARD.map(|name| (generation, name)));
        let networks = older
            .iter()
            .filter(|generation| !is_landmark(generation.number, self.settings.measure.networks))
            .filter(|generation| !self.measured_folder(generation.number).exists())
            .map(|generation| (generation, NETWORK));
        let paths =
            shards.chain(networks).map(|(it, name)| self.generation_folder(it.number).join(name));
        Ok(paths.filter(|path| path.exists()).collect())
    }

    /// The bytes by which this seed's files exceed its share of the bound.
    fn excess(&self) -> Result<u64, Error> {
        let seeds = 1 + disk::numbered(&self.disk.root.join(SEEDS))?.len();
        let Some(bound) = self.means.each_of(seeds).max_disk else { return Ok(0) };
        let files = disk::files_under(&self.disk.root)?.into_iter();
        let own = files.filter(|(name, _)| name.split('/').next() != Some(SEEDS));
        Ok(own.map(|(_, size)| size).sum::<u64>().saturating_sub(bound))
    }

    /// Removes the trainers that no run will go on from, and spare files while there is an excess.
    pub(crate) fn prune(&self) -> Result<(), Error> {
        for (_, folder) in disk::numbered(&self.disk.root.join(GENERATIONS))?.iter().rev().skip(2) {
            if folder.join(TRAINER).exists() {
                TRAINER_FILES.iter().try_for_each(|name| disk::remove(&folder.join(name)))?;
                // This fails, as it should, if the user has put something there.
                let _ = fs::remove_dir(folder.join(TRAINER));
            }
        }
        let mut excess = self.excess()?;
        for path in if excess > 0 { self.spare_files()? } else { Vec::new() } {
            if excess > 0 {
                excess = excess.saturating_sub(path.metadata().map_or(0, |file| file.len()));
                disk::remove(&path)?;
            }
        }
        Ok(())
    }

    /// Follows the storing of a generation or of measured games.
    pub(crate) fn after_storing(&self) -> Result<(), Error> {
        self.prune()?;
        match self.pause_at {
            Some(time) if Instant::now() >= time => Err(Error::Paused),
            _ => Ok(()),
        }
    }

    pub(crate) fn note_excess(&self) -> Result<(), Error> {
        if let excess @ 1.. = self.excess()? {
            let text = "over its share of the bound on the disk, as measured games and what learning needs are kept";
            self.note(&self.disk.root, format!("is {} {text}", ByteSize(excess).display().si()));
        }
        Ok(())
    }
}

//! Keeping a folder within a size, by removing what no later step will read.

use std::fs;
use std::path::PathBuf;

use super::layout::{GENERATIONS, NETWORK, SEEDS, SHARD, TRAINER, TRAINER_FILES};
use super::{Generation, Store};
use crate::error::Error;
use crate::files::disk::{files_under, numbered, remove};

/// Whether a generation's network may be measured when it is no longer the last. Each doubling of
/// the generations has as many of these, enough for `wanted` late ones. The others can be pruned
/// without changing a report.
pub(crate) fn is_landmark(number: u32, wanted: usize) -> bool {
    let in_a_doubling = (4 * wanted as u32).max(32).next_power_of_two();
    number.is_multiple_of(((1 << number.max(1).ilog2()) / in_a_doubling).max(1))
}

/// The place among `generations` of the latest one that has no position in the replay buffer
/// after the last.
pub(crate) fn before_window(
    generations: &[Generation],
    settings: &dasapada_train::Settings,
) -> usize {
    let positions = generations.last().map_or(0, |last| last.positions);
    let oldest = positions.saturating_sub(settings.window(positions) as u64);
    generations.iter().rposition(|generation| generation.positions <= oldest).unwrap_or(0)
}

impl Store {
    /// The files that can change no result, even after a fall back to the generation before the
    /// last: training games that have left the replay buffer, and then networks that never get
    /// measured. Of each, the oldest come first.
    pub(super) fn spare_files(&self) -> Result<Vec<PathBuf>, Error> {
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

    /// The bytes by which this seed's own files exceed a `bound`.
    pub(crate) fn excess(&self, bound: Option<u64>) -> Result<u64, Error> {
        let Some(bound) = bound else { return Ok(0) };
        let files = files_under(self.folder())?.into_iter();
        let own = files.filter(|(name, _)| name.split('/').next() != Some(SEEDS));
        Ok(own.map(|(_, size)| size).sum::<u64>().saturating_sub(bound))
    }

    /// Removes the trainers that no run will go on from, and spare files while there is an excess.
    pub fn prune(&self, bound: Option<u64>) -> Result<(), Error> {
        for (_, folder) in numbered(&self.path(GENERATIONS))?.iter().rev().skip(2) {
            if folder.join(TRAINER).exists() {
                TRAINER_FILES.iter().try_for_each(|name| remove(&folder.join(name)))?;
                // This fails, as it should, if the user has put something there.
                let _ = fs::remove_dir(folder.join(TRAINER));
            }
        }
        let mut excess = self.excess(bound)?;
        for path in if excess > 0 { self.spare_files()? } else { Vec::new() } {
            if excess > 0 {
                excess = excess.saturating_sub(path.metadata().map_or(0, |file| file.len()));
                remove(&path)?;
            }
        }
        Ok(())
    }
}

//! The games that a campaign has stored.

use std::path::{Path, PathBuf};

use dasapada_records::{GameRecord, read_games};
use dasapada_rules::read_bytes;

use super::checksums::{MAX_MEBIBYTES, has_checksums};
use super::layout::GAMES;
use super::{Campaign, Store, is_campaign};
use crate::error::{At, Error};
use crate::files::disk::numbered;

impl Campaign {
    /// The files of the measured games that the report rests on.
    pub fn measured_files(&self) -> Result<Vec<PathBuf>, Error> {
        let pooled = self.pooled()?;
        Ok(pooled
            .iter()
            .flat_map(|(seed, it)| it.parts.iter().map(|part| seed.games_file(part)))
            .collect())
    }

    /// The files of every seed's training games that are left.
    pub fn training_files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut folders = Vec::new();
        for seed in self.seeds() {
            let numbers = seed.generations()?.into_iter().map(|generation| generation.number);
            let kept = numbers.filter(|&number| seed.has(number, &[GAMES]));
            folders.extend(kept.map(|number| seed.generation_folder(number)));
            folders
                .extend(numbered(&seed.untrained_folder())?.into_iter().map(|(_, folder)| folder));
        }
        Ok(folders.iter().map(|folder| folder.join(GAMES)).collect())
    }
}

impl Store {
    /// The games in a Parquet file, which must be of this campaign's variant.
    pub fn games_in(&self, file: &Path) -> Result<Vec<GameRecord>, Error> {
        // A stored file is checked by the campaign that it is in, which may be a seed's.
        let stored = file.parent().filter(|folder| file.ends_with(GAMES) && has_checksums(folder));
        match stored.zip(file.ancestors().find(|folder| is_campaign(folder))) {
            Some((folder, owner)) if owner == self.folder() => self.read_games(folder),
            Some((folder, owner)) => {
                read_games(Self::read(owner)?.load(folder, GAMES)?, &self.variant.id).at(file)
            }
            None => read_games(read_bytes(file, MAX_MEBIBYTES)?, &self.variant.id).at(file),
        }
    }
}

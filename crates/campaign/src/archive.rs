//! The games that a campaign has stored.

use std::path::{Path, PathBuf};

use dasapada_records::{GameRecord, read_games};
use dasapada_rules::read_bytes;

use crate::campaign::UNTRAINED;
use crate::error::At;
use crate::generation::GAMES;
use crate::measurements::Basis;
use crate::seal::{MAX_MEBIBYTES, is_sealed};
use crate::{Campaign, Error, disk, is_campaign};

impl Campaign {
    /// The files of every seed's training games that are left, or else of the report's measured games.
    pub fn game_files(&self, training: bool) -> Result<Vec<PathBuf>, Error> {
        let (others, mut folders) = (self.other_seeds()?, Vec::new());
        let seeds: Vec<_> = self.with(&others).collect();
        if training {
            for seed in seeds {
                let numbers = seed.generations()?.into_iter().map(|generation| generation.number);
                let kept = numbers.filter(|&number| seed.has(number, &[GAMES]));
                folders.extend(kept.map(|number| seed.generation_folder(number)));
                let untrained = disk::numbered(&seed.disk.root.join(UNTRAINED))?;
                folders.extend(untrained.into_iter().map(|(_, folder)| folder));
            }
        } else {
            for (seed, measurement) in seeds.iter().zip(Basis::of(&seeds)?.measurements) {
                folders.extend(measurement.parts.iter().map(|part| seed.part_folder(part)));
            }
        }
        Ok(folders.iter().map(|folder| folder.join(GAMES)).collect())
    }

    /// The games in a Parquet file, which must be of this campaign's variant.
    pub fn games_in(&self, file: &Path) -> Result<Vec<GameRecord>, Error> {
        // A stored file is checked by the campaign that it is in, which may be a seed's.
        let stored = file.parent().filter(|folder| file.ends_with(GAMES) && is_sealed(folder));
        match stored.zip(file.ancestors().find(|folder| is_campaign(folder))) {
            Some((folder, owner)) if owner == self.disk.root => self.read_games(folder),
            Some((folder, owner)) => {
                read_games(Self::read(owner)?.load(folder, GAMES)?, &self.variant.id).at(file)
            }
            None => read_games(read_bytes(file, MAX_MEBIBYTES)?, &self.variant.id).at(file),
        }
    }
}

//! The games that a campaign has stored.

use std::path::{Path, PathBuf};

use dasapada_records::{GameRecord, read_games};
use dasapada_rules::read_bytes;

use crate::campaign::{SEEDS, UNTRAINED};
use crate::error::At;
use crate::generation::GAMES;
use crate::seal::{MAX_MEBIBYTES, is_sealed};
use crate::{Campaign, Error, disk, is_campaign};

impl Campaign {
    /// The files of every seed's training games that are left, or else of its latest measured games.
    pub fn game_files(&self, training: bool) -> Result<Vec<PathBuf>, Error> {
        let root = &self.disk.root;
        let mut folders: Vec<_> = if training {
            let numbers = self.generations()?.into_iter().map(|generation| generation.number);
            (numbers.filter(|&number| self.has(number, &[GAMES])))
                .map(|number| self.generation_folder(number))
                .chain(disk::numbered(&root.join(UNTRAINED))?.into_iter().map(|(_, folder)| folder))
                .collect()
        } else {
            let parts = self.parts()?;
            let latest = parts
                .iter()
                .filter(|part| parts.last().is_some_and(|last| last.generation == part.generation));
            latest.map(|part| self.part_folder(part)).collect()
        };
        folders.iter_mut().for_each(|folder| folder.push(GAMES));
        for (_, seed) in disk::numbered(&root.join(SEEDS))? {
            folders.extend(Self::read(&seed)?.game_files(training)?);
        }
        Ok(folders)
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

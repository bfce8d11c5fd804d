//! The games that a campaign has stored.

use std::path::{Path, PathBuf};

use dasapada_records::{GameRecord, read_games};

use crate::campaign::{SEEDS, UNTRAINED};
use crate::generation::GAMES;
use crate::{Campaign, Error, disk};

impl Campaign {
    /// The files of every seed's training games, or else of its latest measured games.
    pub fn game_files(&self, training: bool) -> Result<Vec<PathBuf>, Error> {
        let root = &self.disk.root;
        let mut folders: Vec<_> = if training {
            let trained =
                self.generations()?.into_iter().skip(1).map(|it| self.generation_folder(it.number));
            trained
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
        Ok(read_games(file, &self.variant.id)?)
    }
}

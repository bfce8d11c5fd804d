//! Self-play games that wait to be trained on, in shards named after their first game.

use std::ops::Range;
use std::path::PathBuf;

use dasapada_records::GameRecord;

use super::layout::{CHECKSUMS, GAMES, SAMPLES, UNTRAINED};
use super::{Store, shard_files};
use crate::error::Error;
use crate::files::disk::numbered;

impl Store {
    /// For messages to name.
    pub fn untrained_folder(&self) -> PathBuf {
        self.path(UNTRAINED)
    }

    fn shard_folder(&self, first: u64) -> PathBuf {
        self.untrained_folder().join(format!("{first:09}"))
    }

    /// The numbers of the games in each shard that follows so many `trained` games.
    pub(crate) fn untrained(&self, trained: u64) -> Result<Vec<Range<u64>>, Error> {
        let (mut shards, mut next) = (Vec::new(), trained);
        for (first, folder) in numbered(&self.untrained_folder())? {
            if first < trained {
                // A generation holds these now: the process was stopped just before removing them.
                self.remove_untrained(first)?;
            } else if first == next {
                next += self.read_games(&folder)?.len() as u64;
                shards.push(first..next);
            } else {
                let cause = format!("the games before these, from number {next}, are missing");
                return Err(Error::at(&folder, cause));
            }
        }
        Ok(shards)
    }

    pub(crate) fn add_untrained(&self, games: &[GameRecord]) -> Result<(), Error> {
        self.add_folder(&self.shard_folder(games[0].number), shard_files(&self.variant.id, games))
    }

    pub(crate) fn read_untrained(&self, first: u64) -> Result<Vec<GameRecord>, Error> {
        self.read_shard(&self.shard_folder(first))
    }

    pub(crate) fn remove_untrained(&self, first: u64) -> Result<(), Error> {
        self.disk.withdraw_folder(&self.shard_folder(first), &[GAMES, SAMPLES, CHECKSUMS])
    }
}

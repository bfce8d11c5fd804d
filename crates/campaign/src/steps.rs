//! Self-play and training as separate steps, with Parquet between them.

use std::path::PathBuf;

use dasapada_net::Encode;
use dasapada_rules::with_game;
use dasapada_selfplay::Arena;

use crate::budget::{Clock, Limit};
use crate::campaign::UNTRAINED;
use crate::generation::{SHARD, shard_files};
use crate::learner::{Learner, Snapshot, generation_positions};
use crate::learning::play_training_games;
use crate::progress::Meter;
use crate::seal::SEAL;
use crate::{Campaign, Error, Remedy, Stage, Watcher, disk};

impl Campaign {
    /// The folders of games that wait to be trained on, and the number that the next game gets.
    fn untrained(&self, trained: u64) -> Result<(Vec<PathBuf>, u64), Error> {
        let (mut folders, mut next) = (Vec::new(), trained);
        for (first, folder) in disk::numbered(&self.disk.root.join(UNTRAINED))? {
            if first < trained {
                // A generation holds these now: the process was stopped just before removing them.
                self.disk.withdraw_folder(&folder, &[SHARD[0], SHARD[1], SEAL])?;
            } else if first == next {
                next += self.read_games(&folder)?.len() as u64;
                folders.push(folder);
            } else {
                return Err(Error::at(
                    &folder,
                    format!("the games before these, from number {next}, are missing"),
                ));
            }
        }
        Ok((folders, next))
    }

    /// Plays games with the latest network and stores them for training. Returns their folder.
    pub fn selfplay(&self, games: u64, watcher: Watcher) -> Result<PathBuf, Error> {
        with_game!(&self.variant.rules, game => self.play_and_store(game, games, watcher))
    }

    fn play_and_store<G: Encode>(
        &self,
        game: &G,
        games: u64,
        watcher: Watcher,
    ) -> Result<PathBuf, Error> {
        let (latest, arena) = (self.latest(game)?, Arena::new(game, self.seed));
        let player = Snapshot::load(self, game, &latest)?;
        let first = self.untrained(latest.games)?.1;
        let meter = Meter::new(Stage::Playing, Clock::after(0.0), 0, Limit::Games(games), watcher);
        let folder = self.disk.root.join(UNTRAINED);
        let (mut played, mut positions, mut records) = (0, latest.positions, Vec::new());
        while played < games {
            let count = self.settings.step_games.min(games - played);
            let numbers = first + played..first + played + count;
            records.extend(play_training_games(&arena, &self.settings, numbers, &player));
            played += count;
            let held: u64 = records.iter().map(|record| record.samples.len() as u64).sum();
            if played == games || held >= generation_positions(positions) {
                let name = format!("{:09}", records[0].number);
                self.store(&folder.join(name), shard_files(&self.variant.id, &records))?;
                positions += held;
                records.clear();
            }
            meter.report(played);
        }
        Ok(folder)
    }

    /// Trains on the stored games that no network has seen. Returns how many there were.
    pub fn train(&self, watcher: Watcher) -> Result<u64, Error> {
        match with_game!(&self.variant.rules, game => self.train_on_stored_games(game, watcher))? {
            0 => Err(Error::refused(
                &self.disk.root,
                "there are no new games to train on",
                Remedy::Selfplay(self.disk.root.clone()),
            )),
            games => Ok(games),
        }
    }

    /// Each folder of games becomes a generation.
    pub(crate) fn train_on_stored_games<G: Encode>(
        &self,
        game: &G,
        watcher: Watcher,
    ) -> Result<u64, Error> {
        let first = self.latest(game)?.games;
        let (folders, end) = self.untrained(first)?;
        if !folders.is_empty() {
            let meter =
                Meter::new(Stage::Learning, Clock::after(0.0), first, Limit::Games(end), watcher);
            let arena = Arena::new(game, self.seed);
            let mut learner = Learner::resume(self, &arena)?;
            for folder in folders {
                let mut records = self.read_records(&folder)?.into_iter();
                while records.len() > 0 {
                    learner.absorb(
                        records.by_ref().take(self.settings.step_games as usize).collect(),
                    )?;
                    meter.report(learner.games());
                }
                learner.store()?;
                self.disk.withdraw_folder(&folder, &[SHARD[0], SHARD[1], SEAL])?;
            }
        }
        Ok(end - first)
    }
}

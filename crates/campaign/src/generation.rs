//! Generations on disk: each is a folder with its games, its samples and the network after them.

use std::path::{Path, PathBuf};

use dasapada_net::{Encode, Weights};
use dasapada_records::{GameRecord, read_games, read_samples, write_games, write_samples};
use dasapada_rules::random::stream;
use dasapada_train::{Checkpoint, Trainer};
use serde::{Deserialize, Serialize};

use crate::campaign::GENERATIONS;
use crate::disk::Files;
use crate::error::At;
use crate::json::to_json;
use crate::{Campaign, Error, disk};

pub(crate) const SUMMARY: &str = "generation.json";
pub(crate) const GAMES: &str = "games.parquet";
const SAMPLES: &str = "samples.parquet";
/// Training games, with what search found in them.
pub(crate) const SHARD: [&str; 2] = [GAMES, SAMPLES];
pub(crate) const NETWORK: &str = "network.safetensors";
/// What only resuming needs. It is kept for the last two generations.
pub(crate) const TRAINER: &str = "trainer";
const MODEL: &str = "trainer/model.bpk";
const OPTIMISER: &str = "trainer/optimiser.bpk";
const LAGGED: &str = "trainer/lagged.safetensors";
pub(crate) const TRAINER_FILES: [&str; 3] = [MODEL, OPTIMISER, LAGGED];

/// Where a campaign stood at the end of a generation. The counts are totals since its start, and
/// generation 0 is the untrained network.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Generation {
    pub number: u32,
    pub games: u64,
    pub positions: u64,
    pub batches: u64,
    /// Time spent learning.
    pub seconds: f64,
    /// The games behind the weights that play the next step.
    pub lagged_games: u64,
    /// Means over this generation's batches, if it had any.
    pub value_loss: Option<f64>,
    pub policy_loss: Option<f64>,
}

/// The files of a [`SHARD`] of the variant `id`.
pub(crate) fn shard_files(id: &str, games: &[GameRecord]) -> Files {
    vec![(GAMES.into(), write_games(id, games)), (SAMPLES.into(), write_samples(id, games))]
}

impl Campaign {
    pub(crate) fn generation_folder(&self, number: u32) -> PathBuf {
        self.disk.root.join(GENERATIONS).join(format!("{number:06}"))
    }

    /// Whether a generation still has all of these files.
    pub(crate) fn has(&self, number: u32, names: &[&str]) -> bool {
        names.iter().all(|name| self.generation_folder(number).join(name).exists())
    }

    /// Every generation from 0 up, but for any that were set aside as damaged.
    pub fn generations(&self) -> Result<Vec<Generation>, Error> {
        let folders = disk::numbered(&self.disk.root.join(GENERATIONS))?;
        folders.iter().map(|&(number, _)| self.read_generation(number as u32)).collect()
    }

    pub(crate) fn read_generation(&self, number: u32) -> Result<Generation, Error> {
        let folder = self.generation_folder(number);
        match self.load_json::<Generation>(&folder, SUMMARY)? {
            generation if generation.number == number => Ok(generation),
            _ => Err(Error::damaged(&folder.join(SUMMARY), "this is of another generation")),
        }
    }

    /// The last generation. In a new campaign, this first stores the untrained network.
    pub(crate) fn latest<G: Encode>(&self, game: &G) -> Result<Generation, Error> {
        match disk::numbered(&self.disk.root.join(GENERATIONS))?.last() {
            Some(&(number, _)) => self.read_generation(number as u32),
            None => self.store_untrained(game).map(|()| Generation::default()),
        }
    }

    pub(crate) fn store_untrained<G: Encode>(&self, game: &G) -> Result<(), Error> {
        let weights = Weights::untrained(
            game.encoder().as_ref(),
            self.settings.train.width,
            &mut stream(self.seed, "untrained network", 0),
        );
        self.store(&self.generation_folder(0), self.network_files(&Generation::default(), &weights))
    }

    /// The network at the end of a generation.
    pub fn network<G: Encode>(&self, game: &G, generation: &Generation) -> Result<Weights, Error> {
        self.read_weights(game, &self.generation_folder(generation.number), NETWORK)
    }

    fn read_weights<G: Encode>(
        &self,
        game: &G,
        folder: &Path,
        name: &str,
    ) -> Result<Weights, Error> {
        Weights::from_bytes(&self.load(folder, name)?, &self.variant.id, game.encoder().as_ref())
            .or_damaged(&folder.join(name))
    }

    fn network_files(&self, generation: &Generation, weights: &Weights) -> Files {
        vec![
            (NETWORK.into(), weights.to_bytes(&self.variant.id)),
            (SUMMARY.into(), to_json(generation)),
        ]
    }

    /// The trainer as a generation left it, and the weights that play the next step.
    pub(crate) fn read_trainer<G: Encode>(
        &self,
        game: &G,
        generation: &Generation,
    ) -> Result<(Trainer, Weights), Error> {
        let (network, folder) =
            (self.network(game, generation)?, self.generation_folder(generation.number));
        let (batches, settings, device) =
            (generation.batches, self.settings.train, self.means.device);
        let afresh = |network| Trainer::new(network, batches, settings, device).at(&folder);
        if !self.has(generation.number, &TRAINER_FILES) {
            if generation.number > 0 {
                self.note(
                    &folder,
                    "has no trainer, so the optimiser starts afresh from its network",
                );
            }
            return Ok((afresh(network.clone())?, network));
        }
        let lagged = self.read_weights(game, &folder, LAGGED)?;
        if network.outgrow(&self.load(&folder, NETWORK)?) {
            // The optimiser's state is of the smaller network, and is soon gathered again.
            return Ok((afresh(network)?, lagged));
        }
        let checkpoint = Checkpoint {
            model: self.load(&folder, MODEL)?,
            optimiser: self.load(&folder, OPTIMISER)?,
        };
        let trainer = Trainer::resume(network, batches, checkpoint, settings, device);
        Ok((trainer.or_damaged(&folder.join(TRAINER))?, lagged))
    }

    pub(crate) fn write_generation(
        &self,
        generation: &Generation,
        games: &[GameRecord],
        trainer: &Trainer,
        lagged: &Weights,
    ) -> Result<(), Error> {
        let (id, Checkpoint { model, optimiser }) = (&self.variant.id, trainer.checkpoint());
        let mut files = shard_files(id, games);
        files.extend(self.network_files(generation, trainer.weights()));
        files.extend(TRAINER_FILES.map(String::from).into_iter().zip([
            model,
            optimiser,
            lagged.to_bytes(id),
        ]));
        self.store(&self.generation_folder(generation.number), files)?;
        self.after_storing()
    }

    pub(crate) fn read_games(&self, folder: &Path) -> Result<Vec<GameRecord>, Error> {
        read_games(self.load(folder, GAMES)?, &self.variant.id).or_damaged(&folder.join(GAMES))
    }

    /// Training games with their samples.
    pub(crate) fn read_records(&self, folder: &Path) -> Result<Vec<GameRecord>, Error> {
        let mut games = self.read_games(folder)?;
        read_samples(self.load(folder, SAMPLES)?, &self.variant.id, &mut games)
            .or_damaged(&folder.join(SAMPLES))?;
        Ok(games)
    }
}

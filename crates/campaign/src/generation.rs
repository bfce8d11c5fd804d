//! Generations on disk: each is a folder with its games, its samples and the network after them.

use std::fs;
use std::path::{Path, PathBuf};

use dasapada_net::{Encode, Weights};
use dasapada_records::{GameRecord, read_games, read_samples, write_games, write_samples};
use dasapada_rules::random::stream;
use dasapada_train::{Checkpoint, Trainer};
use serde::{Deserialize, Serialize};

use crate::campaign::GENERATIONS;
use crate::error::At;
use crate::{Campaign, Error, disk};

const SUMMARY: &str = "generation.json";
pub(crate) const GAMES: &str = "games.parquet";
const SAMPLES: &str = "samples.parquet";
const NETWORK: &str = "network.safetensors";
/// What only resuming needs. It is kept for the last two generations.
const TRAINER: &str = "trainer";
const MODEL: &str = "model.bpk";
const OPTIMISER: &str = "optimiser.bpk";
const LAGGED: &str = "lagged.safetensors";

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

impl Campaign {
    pub(crate) fn generation_folder(&self, number: u32) -> PathBuf {
        self.disk.root.join(GENERATIONS).join(format!("{number:06}"))
    }

    /// Every generation, from 0 up.
    pub fn generations(&self) -> Result<Vec<Generation>, Error> {
        let folders = disk::numbered(&self.disk.root.join(GENERATIONS))?;
        let read = |number: u32| {
            let path = self.generation_folder(number).join(SUMMARY);
            let generation: Generation = disk::read_json(&path)?;
            if generation.number == number {
                Ok(generation)
            } else {
                Err(Error::at(&path, "this is of another generation"))
            }
        };
        (0..folders.len() as u32).map(read).collect()
    }

    /// The last generation. In a new campaign, this first stores the untrained network.
    pub(crate) fn latest<G: Encode>(&self, game: &G) -> Result<Generation, Error> {
        if let Some(&latest) = self.generations()?.last() {
            return Ok(latest);
        }
        let weights = Weights::untrained(
            game.encoder().as_ref(),
            self.settings.train.width,
            &mut stream(self.seed, "untrained network", 0),
        );
        let first = Generation::default();
        self.disk.publish_folder(&self.generation_folder(0), |folder| {
            self.write_network(folder, &first, &weights)
        })?;
        Ok(first)
    }

    /// The network at the end of a generation.
    pub fn network<G: Encode>(&self, game: &G, generation: &Generation) -> Result<Weights, Error> {
        self.read_weights(game, &self.generation_folder(generation.number).join(NETWORK))
    }

    fn read_weights<G: Encode>(&self, game: &G, path: &Path) -> Result<Weights, Error> {
        Weights::from_bytes(&fs::read(path).at(path)?, &self.variant.id, game.encoder().as_ref())
            .at(path)
    }

    fn write_network(
        &self,
        folder: &Path,
        generation: &Generation,
        weights: &Weights,
    ) -> Result<(), Error> {
        disk::write(&folder.join(NETWORK), &weights.to_bytes(&self.variant.id))?;
        disk::write(&folder.join(SUMMARY), &disk::to_json(generation))
    }

    /// The trainer as a generation left it, and the weights that play the next step.
    pub(crate) fn read_trainer<G: Encode>(
        &self,
        game: &G,
        generation: &Generation,
    ) -> Result<(Trainer, Weights), Error> {
        let network = self.network(game, generation)?;
        if generation.number == 0 {
            return Ok((Trainer::new(network.clone(), 0, self.settings.train), network));
        }
        let folder = self.generation_folder(generation.number).join(TRAINER);
        let lagged = self.read_weights(game, &folder.join(LAGGED))?;
        let path = self.generation_folder(generation.number).join(NETWORK);
        if network.outgrow(&fs::read(&path).at(&path)?) {
            // The optimiser's state is of the smaller network, and is soon gathered again.
            return Ok((Trainer::new(network, generation.batches, self.settings.train), lagged));
        }
        let [model, optimiser] =
            [MODEL, OPTIMISER].map(|name| fs::read(folder.join(name)).at(&folder.join(name)));
        let checkpoint = Checkpoint { model: model?, optimiser: optimiser? };
        let trainer = Trainer::resume(network, generation.batches, checkpoint, self.settings.train)
            .at(&folder)?;
        Ok((trainer, lagged))
    }

    /// Makes a generation durable, by one rename.
    pub(crate) fn write_generation(
        &self,
        generation: &Generation,
        games: &[GameRecord],
        trainer: &Trainer,
        lagged: &Weights,
    ) -> Result<(), Error> {
        self.disk.publish_folder(&self.generation_folder(generation.number), |folder| {
            self.write_records(folder, games)?;
            self.write_network(folder, generation, trainer.weights())?;
            let (state, checkpoint) = (folder.join(TRAINER), trainer.checkpoint());
            fs::create_dir(&state).at(&state)?;
            disk::write(&state.join(MODEL), &checkpoint.model)?;
            disk::write(&state.join(OPTIMISER), &checkpoint.optimiser)?;
            disk::write(&state.join(LAGGED), &lagged.to_bytes(&self.variant.id))
        })?;
        disk::remove_folder(
            &self.generation_folder(generation.number.saturating_sub(2)).join(TRAINER),
        )
    }

    pub(crate) fn write_records(&self, folder: &Path, games: &[GameRecord]) -> Result<(), Error> {
        write_games(&folder.join(GAMES), &self.variant.id, games)?;
        Ok(write_samples(&folder.join(SAMPLES), &self.variant.id, games)?)
    }

    /// Training games with their samples.
    pub(crate) fn read_records(&self, folder: &Path) -> Result<Vec<GameRecord>, Error> {
        let mut games = read_games(&folder.join(GAMES), &self.variant.id)?;
        read_samples(&folder.join(SAMPLES), &self.variant.id, &mut games)?;
        Ok(games)
    }
}

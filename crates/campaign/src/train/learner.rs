//! The training half of the loop: takes games in, and stores generations.

use dasapada_net::{Encode, Weights};
use dasapada_records::GameRecord;
use dasapada_selfplay::Arena;
use dasapada_train::{Losses, ReplayBuffer, Trainer};

use crate::budget::Clock;
use crate::error::{At, Error};
use crate::resources::Resources;
use crate::snapshot::Trained;
use crate::store::{Generation, Store, before_window};

/// How many positions close a generation, when `earlier` ones came before it.
///
/// They are short at first, so that a brief campaign has several networks to measure, and then
/// grow to where the files are large but a kill still costs only seconds.
pub(super) fn generation_positions(earlier: u64) -> u64 {
    (earlier / 10).clamp(20_000, 250_000)
}

/// In a handicap game, a result is worth this much less for each usual game's length that it is away.
/// The underdog then learns to last longer, before it has ever won.
const HANDICAP_DISCOUNT: f32 = 0.25;
/// The usual length, until a generation has shown it.
const FIRST_PLIES: f32 = 40.0;

/// How many times the usual simulations a side had in this game. Above 1, it is a handicap game.
fn odds(store: &Store, record: &GameRecord) -> u64 {
    (record.sims / store.settings.search.sims).max(1).into()
}

/// The settings for the targets of a game that follows the generation `before`.
fn targets(store: &Store, before: &Generation, record: &GameRecord) -> dasapada_train::Settings {
    let mut settings = store.settings.train;
    if odds(store, record) > 1 {
        let plies = if before.positions == 0 {
            FIRST_PLIES
        } else {
            before.positions as f32 / before.games as f32
        };
        settings.discount = settings.discount.min((-HANDICAP_DISCOUNT / plies).exp());
    }
    settings
}

pub(super) struct Learner<'a, G: Encode> {
    store: &'a Store,
    arena: &'a Arena<'a, G>,
    resources: &'a Resources,
    trainer: Trainer,
    buffer: ReplayBuffer<G>,
    stored: Generation,
    /// The games trained on since then.
    games: Vec<GameRecord>,
    losses: Losses,
    /// The weights as they were before the last step was trained on.
    lagged: Weights,
    lagged_games: u64,
    /// The time spent learning.
    clock: Clock,
}

impl<'a, G: Encode> Learner<'a, G> {
    /// Goes on from the last generation, with the replay buffer rebuilt from Parquet.
    pub fn resume(
        store: &'a Store,
        arena: &'a Arena<'a, G>,
        resources: &'a Resources,
    ) -> Result<Self, Error> {
        let (stored, monitor) = (store.latest(arena.game)?, &resources.monitor);
        let clock = Clock::after(stored.seconds).shared_by(resources.lanes);
        let (trainer, lagged) = store.trainer(arena.game, &stored, resources.device, monitor)?;
        let (generations, settings) = (store.generations()?, &store.settings.train);
        let recent = &generations[before_window(&generations, settings)..];
        let mut buffer = ReplayBuffer::after(recent[0].positions);
        for [before, generation] in recent.array_windows() {
            let (folder, games) =
                (store.generation_folder(generation.number), store.training_games(generation)?);
            for record in games.iter().flatten() {
                buffer.add(arena.game, record, &targets(store, before, record)).at(&folder)?;
            }
            if games.is_none() || before.number + 1 != generation.number {
                monitor
                    .note(&folder, "training games up to here are missing; going on with the rest");
                buffer.skip_to(generation.positions);
            } else if buffer.positions() != generation.positions {
                return Err(Error::at(
                    &folder,
                    "the samples here are not those that were trained on",
                ));
            }
        }
        buffer.extra = stored.extra_positions;
        let (games, losses, lagged_games) = (Vec::new(), Losses::default(), stored.lagged_games);
        Ok(Self {
            store,
            arena,
            resources,
            trainer,
            buffer,
            stored,
            games,
            losses,
            lagged,
            lagged_games,
            clock,
        })
    }

    /// How many games have been trained on.
    pub fn games(&self) -> u64 {
        self.stored.games + self.games.len() as u64
    }

    pub fn latest(&self) -> Trained<'_> {
        (self.trainer.weights(), self.games())
    }

    /// The network that plays the next step.
    pub fn lagged(&self) -> Trained<'_> {
        (&self.lagged, self.lagged_games)
    }

    /// Trains on one step's games.
    pub fn train_on(&mut self, step: Vec<GameRecord>) -> Result<(), Error> {
        let (store, Arena { game, encoder, seed, .. }) = (self.store, self.arena);
        (self.lagged, self.lagged_games) = (self.trainer.weights().clone(), self.games());
        for record in step {
            self.buffer
                .add(*game, &record, &targets(store, &self.stored, &record))
                .at(store.folder())?;
            self.buffer.extra += (odds(store, &record) - 1) * record.samples.len() as u64;
            self.games.push(record);
        }
        let trained = self.trainer.catch_up(*game, encoder, &self.buffer, *seed, &mut self.losses);
        let kept = self.stored.number;
        trained
            .map_err(|error| format!("{error}; generation {kept} stays the last"))
            .at(store.folder())
    }

    pub fn generation_is_full(&self) -> bool {
        self.buffer.positions() - self.stored.positions
            >= generation_positions(self.stored.positions)
    }

    /// Stores what has been learned as a generation.
    pub fn store(&mut self) -> Result<(), Error> {
        let losses = std::mem::take(&mut self.losses);
        let mean = |sum: f64| (losses.batches > 0).then(|| sum / losses.batches as f64);
        self.stored = Generation {
            number: self.stored.number + 1,
            games: self.games(),
            positions: self.buffer.positions(),
            extra_positions: self.buffer.extra,
            batches: self.trainer.batches(),
            seconds: self.clock.now(),
            lagged_games: self.lagged_games,
            value_loss: mean(losses.value),
            policy_loss: mean(losses.policy),
        };
        let games = std::mem::take(&mut self.games);
        self.store.add_generation(&self.stored, &games, &self.trainer, &self.lagged)?;
        self.resources.after_storing(self.store)
    }
}

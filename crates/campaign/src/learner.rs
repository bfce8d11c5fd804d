//! The training half of the loop: takes games in, and stores generations.

use dasapada_net::{Encode, Network, Weights};
use dasapada_records::GameRecord;
use dasapada_selfplay::{Agent, Arena};
use dasapada_train::{Losses, ReplayBuffer, Settings, Trainer};

use crate::budget::Clock;
use crate::error::At;
use crate::generation::SHARD;
use crate::{Campaign, Error, Generation};

/// How many positions close a generation, when `earlier` ones came before it.
///
/// They are short at first, so that a brief campaign has several networks to measure, and then
/// grow to where the files are large but a kill still costs only seconds.
pub(crate) fn generation_positions(earlier: u64) -> u64 {
    (earlier / 10).clamp(20_000, 250_000)
}

/// The place among `generations` of the latest one that has no position in the last one's window.
pub(crate) fn before_window(generations: &[Generation], settings: &Settings) -> usize {
    let positions = generations.last().map_or(0, |last| last.positions);
    let oldest = positions.saturating_sub(settings.window(positions) as u64);
    generations.iter().rposition(|generation| generation.positions <= oldest).unwrap_or(0)
}

/// Weights, with the number of games that they have learned from.
pub(crate) type Trained<'a> = (&'a Weights, u64);

/// The same, ready to play.
pub(crate) struct Snapshot {
    pub network: Network,
    pub games: u64,
}

impl Snapshot {
    pub fn new((weights, games): Trained) -> Self {
        Self { network: Network::new(weights), games }
    }

    /// The network at the end of a stored generation.
    pub fn load<G: Encode>(
        campaign: &Campaign,
        game: &G,
        generation: &Generation,
    ) -> Result<Self, Error> {
        Ok(Self::new((&campaign.network(game, generation)?, generation.games)))
    }

    pub fn load_all<G: Encode>(
        campaign: &Campaign,
        game: &G,
        generations: &[Generation],
    ) -> Result<Vec<Self>, Error> {
        generations.iter().map(|generation| Self::load(campaign, game, generation)).collect()
    }

    pub fn agent(&self, search: dasapada_search::Settings) -> Agent<'_> {
        Agent::new(&self.network, self.games, search)
    }
}

pub(crate) struct Learner<'a, G: Encode> {
    campaign: &'a Campaign,
    arena: &'a Arena<'a, G>,
    trainer: Trainer,
    window: ReplayBuffer<G>,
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
    /// Goes on from the last generation, with the window rebuilt from Parquet.
    pub fn resume(campaign: &'a Campaign, arena: &'a Arena<'a, G>) -> Result<Self, Error> {
        let stored = campaign.latest(arena.game)?;
        let clock = Clock::after(stored.seconds);
        let (trainer, lagged) = campaign.read_trainer(arena.game, &stored)?;
        let (generations, settings) = (campaign.generations()?, &campaign.settings.train);
        let recent = &generations[before_window(&generations, settings)..];
        let mut window = ReplayBuffer::after(recent[0].positions);
        for [before, generation] in recent.array_windows() {
            let folder = campaign.generation_folder(generation.number);
            let has_games = campaign.has(generation.number, &SHARD);
            for record in if has_games { campaign.read_records(&folder)? } else { Vec::new() } {
                window.add(arena.game, &record, settings).at(&folder)?;
            }
            if !has_games || before.number + 1 != generation.number {
                campaign
                    .note(&folder, "training games up to here are missing; going on with the rest");
                window.skip_to(generation.positions);
            } else if window.positions() != generation.positions {
                return Err(Error::at(
                    &folder,
                    "the samples here are not those that were trained on",
                ));
            }
        }

        Ok(Self {
            campaign,
            arena,
            trainer,
            window,
            stored,
            games: Vec::new(),
            losses: Losses::default(),
            lagged,
            lagged_games: stored.lagged_games,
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
    pub fn absorb(&mut self, step: Vec<GameRecord>) -> Result<(), Error> {
        let (campaign, Arena { game, encoder, seed }) = (self.campaign, self.arena);
        (self.lagged, self.lagged_games) = (self.trainer.weights().clone(), self.games());
        for record in step {
            self.window.add(*game, &record, &campaign.settings.train).at(&campaign.disk.root)?;
            self.games.push(record);
        }
        let trained = self.trainer.catch_up(*game, encoder, &self.window, *seed, &mut self.losses);
        let kept = self.stored.number;
        trained
            .map_err(|error| format!("{error}; generation {kept} stays the last"))
            .at(&campaign.disk.root)
    }

    pub fn generation_is_full(&self) -> bool {
        self.window.positions() - self.stored.positions
            >= generation_positions(self.stored.positions)
    }

    /// Stores what has been learned as a generation.
    pub fn store(&mut self) -> Result<(), Error> {
        let losses = std::mem::take(&mut self.losses);
        let mean = |sum: f64| (losses.batches > 0).then(|| sum / losses.batches as f64);
        self.stored = Generation {
            number: self.stored.number + 1,
            games: self.games(),
            positions: self.window.positions(),
            batches: self.trainer.batches(),
            seconds: self.clock.now(),
            lagged_games: self.lagged_games,
            value_loss: mean(losses.value),
            policy_loss: mean(losses.policy),
        };
        self.campaign.write_generation(
            &self.stored,
            &std::mem::take(&mut self.games),
            &self.trainer,
            &self.lagged,
        )
    }
}

//! A network as it was at one moment of a campaign.

use dasapada_engine::Agent;
use dasapada_net::{Encode, Network, Weights};

use crate::error::Error;
use crate::store::{Generation, Store};

/// Weights, with the number of games that they have learned from.
pub(crate) type Trained<'a> = (&'a Weights, u64);

/// A network that is ready to play.
pub struct Snapshot {
    pub network: Network,
    /// How many games it has learned from.
    pub games: u64,
}

impl Snapshot {
    pub(crate) fn new((weights, games): Trained) -> Self {
        Self { network: Network::new(weights), games }
    }

    /// The network at the end of a stored generation.
    pub fn load<G: Encode>(
        store: &Store,
        game: &G,
        generation: &Generation,
    ) -> Result<Self, Error> {
        Ok(Self::new((&store.weights(game, generation)?, generation.games)))
    }

    pub(crate) fn load_all<G: Encode>(
        store: &Store,
        game: &G,
        generations: &[Generation],
    ) -> Result<Vec<Self>, Error> {
        generations.iter().map(|generation| Self::load(store, game, generation)).collect()
    }

    pub fn agent(&self, settings: dasapada_search::Settings) -> Agent<'_> {
        Agent::new(&self.network, self.games, settings)
    }
}

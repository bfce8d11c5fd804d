//! The description of a player of our own.

use std::time::Duration;

use dasapada_net::{Encode, NetEvaluator, Network};
use dasapada_search::Settings;

use crate::Player;
use crate::mcts::Mcts;

/// A network with a search budget. Threads share it, and each game makes a [`Player`] of it.
#[derive(Clone, Copy)]
pub struct Agent<'w> {
    pub network: &'w Network,
    /// How many games the network has learned from.
    pub experience: u64,
    pub search: Settings,
    /// The time for a move, if that is the budget in place of the search's simulations.
    pub time: Option<Duration>,
    /// The bytes that the search keeps within.
    pub memory: Option<usize>,
}

impl<'w> Agent<'w> {
    pub fn new(network: &'w Network, experience: u64, search: Settings) -> Self {
        Self { network, experience, search, time: None, memory: None }
    }

    /// This is the one place that decides which search a network plays with.
    pub fn player<G: Encode>(
        self,
        game: &'w G,
        encoder: &'w G::Encoder,
    ) -> Box<dyn Player<G> + 'w> {
        let evaluator = NetEvaluator::new(game, encoder, self.network);
        let mut mcts = Mcts::new(game, evaluator, self.search, self.time, self.experience);
        if let Some(bytes) = self.memory {
            mcts.searcher.set_memory(bytes);
        }
        Box::new(mcts)
    }
}

//! Players of our own: a network with a search.

mod alphabeta;
mod mate;
mod mcts;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use dasapada_net::{Encode, NetEvaluator, Network};
use dasapada_search::Settings;
use dasapada_search::alphabeta::{Pruning, Tunables, suits};
use serde::{Deserialize, Serialize};

use crate::Player;
use alphabeta::AlphaBetaPlayer;
use mcts::Mcts;

/// How a network searches. Games with dice, or without two sides, have only MCTS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Search {
    /// Alpha-beta, with all of its pruning.
    AlphaBeta,
    /// Alpha-beta, without the pruning which assumes that having the move does no harm.
    Cautious,
    /// Monte Carlo tree search, as in self-play.
    Mcts,
}

impl Search {
    /// Each search, with its name.
    pub const NAMES: [(Self, &str); 3] =
        [(Self::AlphaBeta, "alpha-beta"), (Self::Cautious, "cautious"), (Self::Mcts, "mcts")];
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Search {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(search, _)| search).ok_or("expected `alpha-beta`, `cautious` or `mcts`")
    }
}

/// A network with a search and its budget. Threads share it, and each game makes a [`Player`] of it.
#[derive(Clone, Copy)]
pub struct Agent<'w> {
    pub network: &'w Network,
    /// How many games the network has learned from.
    pub experience: u64,
    pub search: Search,
    /// Those of MCTS. Its simulations are alpha-beta's nodes.
    pub settings: Settings,
    pub tunables: &'w Tunables,
    /// The time for a move, if that is the budget in place of the simulations.
    pub time: Option<Duration>,
    /// The bytes that the search keeps within.
    pub memory: Option<usize>,
    /// For alpha-beta.
    pub threads: usize,
}

impl<'w> Agent<'w> {
    /// One that plays with MCTS.
    pub fn new(network: &'w Network, experience: u64, settings: Settings) -> Self {
        let (search, tunables) = (Search::Mcts, &Tunables::DEFAULT);
        Self {
            network,
            experience,
            search,
            settings,
            tunables,
            time: None,
            memory: None,
            threads: 1,
        }
    }

    pub fn player<G: Encode>(
        self,
        game: &'w G,
        encoder: &'w G::Encoder,
    ) -> Box<dyn Player<G> + 'w> {
        let evaluator = || NetEvaluator::new(game, encoder, self.network);
        let pruning = match self.search {
            Search::AlphaBeta => Some(Pruning::Value),
            Search::Cautious => Some(Pruning::Policy),
            Search::Mcts => None,
        };
        match pruning.filter(|_| suits(game)) {
            Some(pruning) => Box::new(AlphaBetaPlayer::new(game, evaluator, pruning, &self)),
            None => Box::new(Mcts::new(game, evaluator(), &self)),
        }
    }
}

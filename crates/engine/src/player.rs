//! The interface of whatever picks moves.

use std::time::Duration;

use dasapada_rules::Game;
use dasapada_rules::random::Random;
use dasapada_search::{Choice, Variation};

use crate::{EngineError, History};

/// Picks the moves of one game at a time. It is called once a move, so the search behind it is
/// still compiled for each family of games.
pub trait Player<G: Game>: Send {
    /// Forgets what was learned about earlier positions.
    fn new_game(&mut self) -> Result<(), EngineError>;

    /// A move within the player's own budget, where a seat is to move and the game is not over. With
    /// `noise` above 0 the move may vary, by `random` alone.
    fn choose(
        &mut self,
        history: &History<G>,
        noise: f32,
        random: &mut Random,
    ) -> Result<Choice<'_, G::Move>, EngineError>;

    /// Searches within `limits`, for as long as `go_on` accepts what has been found so far. It may
    /// stop sooner if the result is proven. `None` if no seat has a move.
    ///
    /// Under other arbiters a draw must be claimed, so the search goes on past one.
    fn analyse(
        &mut self,
        history: &History<G>,
        limits: &Limits<G::Move>,
        go_on: &mut dyn FnMut(&Analysis<G::Move>) -> bool,
    ) -> Result<Option<Analysis<G::Move>>, EngineError>;

    /// For a game's record: how many games its network has learned from.
    fn experience(&self) -> u64 {
        0
    }

    /// For a game's record: its simulations a move, if those are its budget.
    fn sims(&self) -> Option<u32> {
        None
    }
}

/// When a search ends, and which moves it considers.
pub struct Limits<M> {
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// In plies.
    pub depth: Option<u32>,
    /// Look for the quickest win in so many moves.
    pub mate: Option<u32>,
    /// Some of the legal moves, in place of all.
    pub moves: Option<Vec<M>>,
    /// How many of the best moves are to get a variation.
    pub lines: usize,
}

impl<M> Limits<M> {
    pub fn new(nodes: Option<u64>, time: Option<Duration>) -> Self {
        Self { nodes, time, depth: None, mate: None, moves: None, lines: 1 }
    }

    /// Whether there is no limit but a depth or a mate, which may never be reached.
    pub(crate) fn are_open(&self) -> bool {
        self.nodes.is_none() && self.time.is_none() && self.depth.or(self.mate).is_some()
    }
}

/// What a search has found so far.
pub struct Analysis<M> {
    /// One or more, the best first.
    pub lines: Vec<Variation<M>>,
    pub nodes: u64,
    /// The plies of the longest line that was looked at, if that is known.
    pub deepest: Option<u32>,
    /// The share of the search's memory that is in use, if that is known.
    pub fullness: Option<f32>,
}

impl<M: Copy> Analysis<M> {
    /// A move of which nothing more is known.
    pub(crate) fn of(mv: M) -> Self {
        let line = Variation { moves: vec![mv], score: 0.5, plies_left: None, depth: 1 };
        Self { lines: vec![line], nodes: 1, deepest: None, fullness: None }
    }

    pub fn best_move(&self) -> M {
        self.lines[0].moves[0]
    }
}

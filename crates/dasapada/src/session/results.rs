//! The plain values that a session takes and gives.

use std::time::Duration;

use dasapada_engine::{self as engine, History, Limits};
use dasapada_net::Encode;
use dasapada_search::Variation;

use crate::Outcome;

/// How long the network searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// So many simulations of MCTS, which gives the same move every time.
    Simulations(u32),
    /// So much time, with the search that the campaign picked.
    Time(Duration),
}

impl Limit {
    pub(crate) fn to_limits<M>(self) -> Limits<M> {
        match self {
            Self::Simulations(sims) => Limits::new(Some(sims.into()), None),
            Self::Time(time) => Limits::new(None, Some(time)),
        }
    }
}

/// Where a game stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// The position as text.
    pub fen: String,
    /// The seat that is to move, or to throw.
    pub mover: usize,
    /// The seats that people have.
    pub people: Vec<usize>,
    /// The legal moves or throws. There are none once the game is over.
    pub moves: Vec<String>,
    /// The plies so far.
    pub played: Vec<String>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

/// A move of the network's, or a throw of the dice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// Whose it was.
    pub seat: usize,
    /// In the usual text of moves.
    pub text: String,
    /// Whether the dice decided it.
    pub is_throw: bool,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move, and then the play that is expected. It is never empty.
    pub principal_variation: Vec<String>,
    /// What the mover can expect, from 0 to 1.
    pub score: f32,
    /// The same as an amount and its unit, in a game that is played for stakes or the like.
    pub payoff: Option<(f64, &'static str)>,
    /// If the score is proven, the plies to the end of the game.
    pub plies_left: Option<u32>,
    /// The plies that alpha-beta search has completed. For MCTS it is the variation's length.
    pub depth: u32,
    /// The positions that were searched.
    pub nodes: u64,
}

impl Analysis {
    /// Of one `line` of those that were `found`.
    pub(crate) fn of<G: Encode>(
        history: &History<G>,
        found: &engine::Analysis<G::Move>,
        line: usize,
    ) -> Self {
        let Variation { ref moves, score, plies_left, depth } = found.lines[line];
        let payoff = history
            .line()
            .game()
            .payoff()
            .map(|payoff| (payoff.of_mean(score.into()), payoff.unit));
        Self {
            principal_variation: history.variation(moves),
            score,
            payoff,
            plies_left,
            depth,
            nodes: found.nodes,
        }
    }
}

//! The figures that the verdict rests on.

use dasapada_measure::Estimate;
use serde::Serialize;

use super::Balance;

/// The name of the search whose budget is in simulations. That of any other is in nodes.
pub const MCTS: &str = "mcts";

/// The result of the strongest play, or of a proof.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Headline {
    /// The last of `by_strength`. Where the result is proven, the scores, wins and draws are exact.
    #[serde(flatten)]
    pub strongest: Strength,
    /// The independent ones that played.
    pub learners: usize,
    pub proven: bool,
    /// The weakest first. It is empty if only quick games have been measured, which then stand in.
    pub by_strength: Vec<Strength>,
    /// What each doubling of the search adds to the first side's score, or its payoff.
    pub trend: Option<Estimate>,
    /// What the step up to the strongest play added.
    pub last_step: Option<Estimate>,
    /// Whether that is clearly more than nothing, in either direction.
    pub still_moving: bool,
    /// For each side, the learners whose games count.
    pub best_learners: Vec<Vec<u32>>,
    /// All games of the strongest play, where there are two sides and several learners.
    pub pairings: Vec<Pairing>,
}

/// The games of each side's best learners at one search budget.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Strength {
    #[serde(flatten)]
    pub balance: Balance,
    pub search: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// By side.
    pub learners: [u32; 2],
    pub games: usize,
    /// The first side's.
    pub score: Option<Estimate>,
}

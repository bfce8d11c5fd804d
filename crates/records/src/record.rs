//! Records in memory.

/// Why a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Training,
    /// From the initial position, with one network in every seat.
    Balance,
    /// From uneven material, with one network in every seat.
    PieceValues,
    /// Between two networks.
    Match,
    /// As for the balance, but without the extra noise in the opening.
    LowNoise,
    /// As for the balance, but with more of it.
    HighNoise,
    /// As for the balance, but the other side starts.
    OtherStart,
    /// One network, searching deeper for one side: that whose number is the game's, modulo the sides.
    Depth,
    /// From the initial position, between learners, with a book of openings and no noise.
    Headline,
}

impl Purpose {
    const NAMES: [(Self, &str); 9] = [
        (Self::Training, "training"),
        (Self::Balance, "balance"),
        (Self::PieceValues, "piece-values"),
        (Self::Match, "match"),
        (Self::LowNoise, "low-noise"),
        (Self::HighNoise, "high-noise"),
        (Self::OtherStart, "other-start"),
        (Self::Depth, "depth"),
        (Self::Headline, "headline"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMES.iter().map(|&(_, name)| name)
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| *known == name).map(|&(purpose, _)| purpose)
    }
}

/// One game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    pub number: u64,
    pub purpose: Purpose,
    /// Simulations or nodes for each move; the most, if the seats differ.
    pub sims: u32,
    /// For each seat, how many games its network had learned from.
    pub networks: Vec<u64>,
    /// In a game for the headline, the number of the learner in each seat. Empty in any other.
    pub learners: Vec<u32>,
    /// The first position, as FEN.
    pub start: String,
    pub moves: Vec<String>,
    /// For each seat, or `None` if the ply cap, adjudication or a refused position stopped the game.
    pub scores: Option<Vec<f32>>,
    pub ending: String,
    /// What search found, in order of play. Only training games have these.
    pub samples: Vec<Sample>,
}

/// One search.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// How many plies came before it.
    pub ply: u32,
    pub player: u8,
    /// Moves with their probabilities under the improved policy. The unlikeliest are left out.
    pub policy: Vec<(String, f32)>,
    /// The score that search expected for each seat, after the move that it chose.
    pub values: Vec<f32>,
}

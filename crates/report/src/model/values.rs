//! Piece values.

use std::collections::BTreeMap;

use dasapada_measure::Estimate;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    pub letter: char,
    pub name: String,
    pub guess: Option<f64>,
}

/// A figure for each piece's letter.
pub type Figures = BTreeMap<char, Option<Estimate>>;

/// The way of stating piece values that suits a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lead {
    Ratios,
    /// Some piece is clearly a burden.
    Points,
    Payoff,
}

/// The figures of each of the two fits.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Fits {
    pub in_play: Figures,
    pub at_start: Figures,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Ratios {
    pub unit: Option<char>,
    #[serde(flatten)]
    pub fits: Fits,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PieceValues {
    /// `None` if there is nothing to value.
    pub lead: Option<Lead>,
    /// In units of the commonest piece.
    #[serde(flatten)]
    pub ratios: Ratios,
    /// In units of a piece of middling worth, which is measured more exactly than a pawn.
    pub middling: Ratios,
    /// What one more piece adds to an even game's score, out of 100.
    pub points: Fits,
    /// What it adds to the payoff, in a game that has one.
    pub payoff: Option<Fits>,
    pub sims: u32,
    pub games: usize,
    pub capped: usize,
    pub refused: usize,
    pub networks: usize,
    pub quiet_positions: u64,
    /// In play, in units of each type in turn.
    pub in_units_of: BTreeMap<char, Figures>,
    pub by_phase: Vec<Phase>,
    pub by_budget: Vec<Budget>,
    /// `None` unless some piece is colour-bound and starts on both colours.
    pub pairs: Option<Pairs>,
    /// No measured game had a capture, so there is nothing to value.
    pub no_captures: bool,
}

impl PieceValues {
    /// How many games have no result.
    pub fn unfinished(&self) -> usize {
        self.capped + self.refused
    }
}

/// One in-play fit, on each scale.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Worth {
    pub ratios: Figures,
    pub middling: Figures,
    pub points: Figures,
    /// Empty in a game without one.
    pub payoff: Figures,
}

#[derive(Clone, Debug, Serialize)]
pub struct Phase {
    pub phase: &'static str,
    pub games: usize,
    #[serde(flatten)]
    pub worth: Worth,
}

#[derive(Clone, Debug, Serialize)]
pub struct Budget {
    pub sims: u32,
    pub games: usize,
    pub unfinished: usize,
    #[serde(flatten)]
    pub worth: Worth,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pairs {
    /// A piece without its fellow on the other colour.
    pub single: Worth,
    /// What having both adds to the two.
    pub bonus: Worth,
}

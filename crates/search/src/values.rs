//! Expected scores.

use std::ops::Index;

use dasapada_rules::{MAX_PLAYERS, Scores, Seat};

/// A value for each seat, whoever is to move, from −1 (a score of 0) to 1 (a score of 1).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Values(pub [f32; MAX_PLAYERS]);

impl Values {
    #[inline]
    pub fn map(self, f: impl Fn(f32) -> f32) -> Self {
        Self(self.0.map(f))
    }

    #[inline]
    pub fn zip(self, other: Self, f: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|seat| f(self.0[seat], other.0[seat])))
    }

    pub fn scores(self) -> Scores {
        Scores(self.0.map(|value| (value + 1.0) / 2.0))
    }
}

impl From<Scores> for Values {
    #[inline]
    fn from(scores: Scores) -> Self {
        Self(scores.0.map(|score| 2.0 * score - 1.0))
    }
}

impl Index<Seat> for Values {
    type Output = f32;
    #[inline]
    fn index(&self, player: Seat) -> &f32 {
        &self.0[player.index()]
    }
}

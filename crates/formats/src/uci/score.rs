//! A score as `info` has it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UciScore {
    /// An expected result on the Elo scale. It is no count of pawns.
    Centipawns(i32),
    /// The moves to a win, or if negative, to a loss.
    Mate(i64),
}

impl UciScore {
    /// `score` is from 0 to 1. If it is proven, the game has `plies_left`.
    pub fn of(score: f32, plies_left: Option<u32>) -> Self {
        match plies_left.map(|plies| i64::from(plies.div_ceil(2))) {
            Some(moves) if score == 1.0 && moves > 0 => Self::Mate(moves),
            Some(moves) if score == 0.0 => Self::Mate(-moves),
            _ => {
                let score = score.clamp(0.001, 0.999);
                Self::Centipawns((400.0 * (score / (1.0 - score)).log10()).round() as i32)
            }
        }
    }
}

impl fmt::Display for UciScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Centipawns(amount) => write!(f, "cp {amount}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

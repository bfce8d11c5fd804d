//! How a game ends.

use crate::definition::{Endings, Stalemate};
use crate::{Player, Scores};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    /// The mover has pieces, but no move.
    Stalemate,
    NoPieces,
    BareKing,
    Repetition,
    NoProgress,
    InsufficientMaterial,
    /// The moves allowed against a lone piece have run out.
    Countdown,
}

impl Ending {
    /// The name stored in records and reports. These never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::NoPieces => "no-pieces",
            Self::BareKing => "bare-king",
            Self::Repetition => "repetition",
            Self::NoProgress => "no-progress",
            Self::InsufficientMaterial => "insufficient-material",
            Self::Countdown => "countdown",
        }
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub scores: Scores,
    pub ending: Ending,
}

impl Outcome {
    pub fn win(winner: Player, ending: Ending) -> Self {
        Self { scores: Scores::split(winner, 1.0), ending }
    }

    pub fn draw(ending: Ending) -> Self {
        Self { scores: Scores::DRAW, ending }
    }
}

impl Endings {
    /// The result when `mover` has no move and is not in check.
    pub(crate) fn without_moves(&self, mover: Player, has_pieces: bool) -> Outcome {
        let ending = if has_pieces { Ending::Stalemate } else { Ending::NoPieces };
        match self.stalemate {
            Stalemate::Draw => Outcome::draw(ending),
            Stalemate::StalematerWins => Outcome::win(mover.opponent(), ending),
            Stalemate::StalematedWins => Outcome::win(mover, ending),
        }
    }

    /// A draw by the clock or by repetition. `clock` counts the plies since one that can't be
    /// undone, so no position before those can match `key`.
    #[inline]
    pub(crate) fn standstill(&self, clock: u16, key: u64, history: &[u64]) -> Option<Outcome> {
        if self.no_progress > 0 && u32::from(clock) >= 2 * u32::from(self.no_progress) {
            return Some(Outcome::draw(Ending::NoProgress));
        }
        let recent = &history[history.len().saturating_sub(usize::from(clock))..];
        let occurrences = 1 + recent.iter().filter(|&&earlier| earlier == key).count();
        (self.repetitions > 0 && occurrences >= usize::from(self.repetitions))
            .then(|| Outcome::draw(Ending::Repetition))
    }
}

//! What a search that prunes needs to know, beyond the moves and the results.

use crate::board::mix;
use crate::{Game, GameSpec, Piece, Square};

/// A count of moves matters to a search once it is this many plies from ending the game.
pub(crate) const HORIZON: usize = 32;

/// What tells a move from others, in any position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveFacts {
    pub piece: u8,
    pub from: u8,
    pub to: u8,
    /// Whether it captures or promotes.
    pub is_tactical: bool,
}

impl MoveFacts {
    #[inline]
    pub(crate) fn new(piece: Piece, from: Square, to: Square, is_tactical: bool) -> Self {
        Self {
            piece: piece.index() as u8,
            from: from.index() as u8,
            to: to.index() as u8,
            is_tactical,
        }
    }
}

/// Hashes of three parts of a position, each of which most moves leave as it is.
pub type Structure = [u64; 3];

/// Facts that follow from the rules alone. None says what is good.
pub trait Searchable: Game {
    /// Whether any ply can be a throw of dice.
    fn has_chance(&self) -> bool {
        false
    }

    /// Of a legal move.
    fn facts(&self, position: &Self::Position, mv: Self::Move) -> MoveFacts;

    /// Fills the empty `moves` with the captures and promotions of a position that is still in play.
    fn tactical_moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) {
        self.moves(position, moves);
        moves.retain(|&mv| self.facts(position, mv).is_tactical);
    }

    /// `None` in a family whose positions have no such parts.
    fn structure(&self, _position: &Self::Position) -> Option<Structure> {
        None
    }

    /// Whether the mover has to answer a check, make a capture or finish a turn.
    fn is_forcing(&self, position: &Self::Position) -> bool;

    /// The position if the mover left out its turn, where that can be done.
    fn after_null_move(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// For a position that has just come round again: whether more of the same would surely end in
    /// an even draw.
    fn repetition_draws(&self, position: &Self::Position) -> bool;

    /// Whether a repetition can ever win the game outright.
    fn repetition_can_win(&self) -> bool {
        false
    }

    /// A hash of the counts that [`Game::key`] leaves out, as far as they could soon decide the game.
    fn counters(&self, position: &Self::Position) -> u64;
}

/// The no-progress clock if it is within [`HORIZON`] of its limit, and else 0.
#[inline]
pub(crate) fn late_clock(spec: &GameSpec, clock: u16) -> u16 {
    let is_late = spec.clock_limit() > 0 && usize::from(clock) + HORIZON >= spec.clock_limit();
    if is_late { clock } else { 0 }
}

#[inline]
pub(crate) fn hash_counts<const N: usize>(counts: [u16; N]) -> u64 {
    if counts == [0; N] {
        return 0;
    }
    counts.into_iter().fold(3 << 32, |hash, count| mix(hash ^ u64::from(count)))
}

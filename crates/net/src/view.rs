//! The board and the values as the mover sees them.

use dasapada_rules::{Bitboard, Kit, MAX_PLAYERS, Player, Seating, Square, Symmetry};
use dasapada_search::Values;

/// Two sides need one value between them.
pub(crate) fn heads(seating: Seating) -> usize {
    match seating {
        Seating::TwoSides { .. } => 1,
        Seating::EachAlone { players } => players,
    }
}

/// The network's values: the mover's first, then those of the next seats in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoverValues(pub [f32; MAX_PLAYERS]);

impl MoverValues {
    pub fn new(values: Values, mover: Player, seating: Seating) -> Self {
        Self(std::array::from_fn(|head| values.0[(mover.index() + head) % seating.players()]))
    }

    #[inline]
    pub fn by_seat(self, mover: Player, seating: Seating) -> Values {
        Values(std::array::from_fn(|seat| match seating {
            Seating::TwoSides { .. } if seat % 2 == mover.index() % 2 => self.0[0],
            Seating::TwoSides { .. } => -self.0[0],
            Seating::EachAlone { players } => self.0[(seat + players - mover.index()) % players],
        }))
    }
}

/// Turns the board so that the mover plays up it.
pub(crate) struct View {
    squares: [[u8; Bitboard::CAPACITY]; 2],
}

impl View {
    pub fn new(kit: &Kit) -> Self {
        let symmetry = kit.symmetry().unwrap_or(Symmetry::Mirror);
        let mut squares = [[0; Bitboard::CAPACITY]; 2];
        for square in kit.geometry.squares() {
            squares[0][square.index()] = square.index() as u8;
            squares[1][square.index()] = kit.geometry.turn(symmetry, square).index() as u8;
        }
        Self { squares }
    }

    #[inline]
    pub fn square(&self, mover: Player, square: Square) -> usize {
        usize::from(self.squares[mover.index() % 2][square.index()])
    }
}

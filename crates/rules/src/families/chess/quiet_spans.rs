//! The squares that each piece's quiet moves reach on an empty board, ignoring its region. They
//! tell whether a move can be taken back, and whether it was an initial move.

use crate::{Bitboard, Kit, MAX_PLAYERS, Piece, Square};

/// By piece, then by square. Initial moves and captures are left out.
pub(super) struct QuietSpans(Vec<Bitboard>);

impl QuietSpans {
    pub fn derive(kit: &Kit) -> Self {
        let mut spans = vec![Bitboard::EMPTY; kit.types().len() * MAX_PLAYERS * Bitboard::CAPACITY];
        for piece in kit.pieces() {
            let facing = kit.seats.facing(piece.player());
            for path in kit[piece.kind()].paths.iter().filter(|path| !path.initial) {
                for from in kit.geometry.squares() {
                    let walk = path.steps.iter().map_while(|step| {
                        Some((step, kit.geometry.offset(from, facing.on_board(step.offset))?))
                    });
                    spans[piece.index() * Bitboard::CAPACITY + from.index()] |=
                        walk.filter(|(step, _)| step.quiet).map(|(_, to)| to).collect();
                }
            }
        }
        Self(spans)
    }

    #[inline]
    pub fn of(&self, piece: Piece, from: Square) -> Bitboard {
        self.0[piece.index() * Bitboard::CAPACITY + from.index()]
    }
}

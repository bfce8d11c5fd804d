//! The squares that each piece's quiet moves reach on an empty board, ignoring its region. They
//! tell whether a move can be taken back, and whether it was an initial move.

use crate::{Bitboard, BySquare, GameSpec, Piece, Square};

/// By piece. Initial moves are left out.
pub(super) struct QuietSpans(Vec<BySquare<Bitboard>>);

impl QuietSpans {
    pub fn derive(spec: &GameSpec) -> Self {
        Self(spec.by_piece_and_square(|piece, from| {
            let facing = spec.seats.facing(piece.player());
            let paths = spec[piece.kind()].paths.iter().filter(|path| !path.initial);
            let steps = paths.flat_map(|path| {
                path.steps.iter().map_while(|step| {
                    Some((step, spec.geometry.offset(from, facing.on_board(step.offset))?))
                })
            });
            steps.filter(|(step, _)| step.quiet).map(|(_, to)| to).collect()
        }))
    }

    #[inline]
    pub fn of(&self, piece: Piece, from: Square) -> Bitboard {
        self.0[piece.index()][from]
    }
}

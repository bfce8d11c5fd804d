//! The board as the mover sees it.

use dasapada_rules::{Bitboard, Kit, MAX_PLAYERS, Player, Square, Symmetry};

/// Turns the board so that the mover plays up it.
pub(super) struct View {
    squares: [[u8; Bitboard::CAPACITY]; MAX_PLAYERS],
}

impl View {
    pub fn new(kit: &Kit) -> Self {
        let mirrors = kit.seats.armies() == 2 && kit.symmetry() != Some(Symmetry::HalfTurn);
        let mut squares = [[0; Bitboard::CAPACITY]; MAX_PLAYERS];
        for (player, square) in kit
            .seats
            .seating
            .seats()
            .flat_map(|seat| kit.geometry.squares().map(move |at| (seat, at)))
        {
            let seen = match player {
                Player::BLACK if mirrors => kit.geometry.turn(Symmetry::Mirror, square),
                _ => kit.view(player, square),
            };
            squares[player.index()][square.index()] = seen.index() as u8;
        }
        Self { squares }
    }

    #[inline]
    pub fn square(&self, mover: Player, square: Square) -> usize {
        usize::from(self.squares[mover.index()][square.index()])
    }
}

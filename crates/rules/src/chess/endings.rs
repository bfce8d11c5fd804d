//! The results of chess-family games, and which rule outranks which.

use super::{ChessGame, Position};
use crate::definition::{Baring, Endings};
use crate::document::KeyError;
use crate::{Ending, Outcome, Player};

impl ChessGame {
    pub(super) fn check_endings(&self) -> Result<(), KeyError> {
        if self.endings.baring != Baring::None && !self.has_royals {
            return Err(KeyError::new("endings.baring", "baring needs a royal piece in the array"));
        }
        Ok(())
    }

    /// The rules in force, which leave out lack of material where such material may still win.
    pub fn endings(&self) -> &Endings {
        &self.endings
    }

    /// Mate outranks baring, baring outranks stalemate, and all three outrank the draws.
    pub(super) fn judge(&self, position: &Position, history: &[u64]) -> Option<Outcome> {
        let mover = position.mover;
        let stuck = !self.has_move(position);
        if stuck && self.in_check(position, mover) {
            return Some(Outcome::win(mover.opponent(), Ending::Checkmate));
        }
        if let Some(winner) = self.baring_winner(position) {
            return Some(Outcome::win(winner, Ending::BareKing));
        }
        if self.endings.baring != Baring::None && position.board.owned(mover).len_up_to_three() == 1
        {
            // Bared, with one move to bare the other king in turn.
            return match (position.board.owned(mover.opponent()).len(), stuck) {
                (1, _) => Some(Outcome::draw(Ending::BareKing)),
                (_, true) => Some(Outcome::win(mover.opponent(), Ending::BareKing)),
                (_, false) => None,
            };
        }
        if stuck {
            return Some(
                self.endings.without_moves(mover, !position.board.owned(mover).is_empty()),
            );
        }
        if self.material.as_ref().is_some_and(|material| material.is_dead(position)) {
            return Some(Outcome::draw(Ending::InsufficientMaterial));
        }
        self.endings.standstill(&self.kit, position.clock, self.repetition_key(position), history)
    }

    /// Who has won by baring the other king. Two bare kings are a draw for lack of material, so
    /// they still have moves.
    #[inline]
    pub(super) fn baring_winner(&self, position: &Position) -> Option<Player> {
        if self.endings.baring == Baring::None {
            return None;
        }
        let mover = position.mover;
        let pieces = |player| position.board.owned(player).len_up_to_three();
        match (pieces(mover), pieces(mover.opponent())) {
            (1, 1) => None,
            (1, 2) if self.endings.baring == Baring::WinsUnlessReturned => None,
            (1, _) => Some(mover.opponent()),
            (_, 1) => Some(mover),
            _ => None,
        }
    }
}

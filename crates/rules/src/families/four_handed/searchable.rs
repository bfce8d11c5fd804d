//! What alpha-beta search asks of the four-handed family, whose games of two teams it can play.

use super::{FourHandedGame, Move, Position};
use crate::game::searchable::{clock_left, hash_counts, late_clock};
use crate::{MoveFacts, Searchable};

impl Searchable for FourHandedGame {
    fn has_chance(&self) -> bool {
        self.dice.is_some()
    }

    #[inline]
    fn facts(&self, position: &Position, mv: Move) -> MoveFacts {
        let Move::Step { from, to, promotion } = mv else { return MoveFacts::default() };
        let is_tactical = promotion.is_some() || position.board.occupied().contains(to);
        MoveFacts::new(position.board.piece(from), from, to, is_tactical)
    }

    #[inline]
    fn is_forcing(&self, position: &Position) -> bool {
        !position.dice.is_empty()
    }

    fn clock_left(&self, position: &Position) -> Option<usize> {
        clock_left(&self.spec, position.clock)
    }

    fn reset_clock(&self, position: &mut Position) {
        if self.stakes.is_none() {
            position.clock = 0;
        }
    }

    fn repetitions(&self) -> usize {
        self.endings.repetitions.into()
    }

    fn repetition_draws(&self, _: &Position) -> bool {
        self.endings.repetitions > 0 && self.stakes.is_none()
    }

    #[inline]
    fn counters(&self, position: &Position, plies: usize) -> u64 {
        let Position {
            clock,
            won,
            trophies,
            board: _,
            royals: _,
            mover: _,
            dice: _,
            move_number: _,
        } = *position;
        hash_counts([late_clock(&self.spec, clock, plies)])
            ^ hash_counts(won).rotate_left(1)
            ^ hash_counts(trophies).rotate_left(2)
    }
}

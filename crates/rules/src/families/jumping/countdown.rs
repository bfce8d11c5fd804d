//! The moves that are counted, to a draw, against a lone promoted piece.

use super::JumpingGame;
use crate::definition::Countdown;
use crate::{Bitboard, Board, Seat, Square};

/// The countdowns that a board falls under: one by its material, and one by the long diagonal.
pub(super) type Running = [Option<Countdown>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counts {
    /// The plies played under each of the countdowns that are [`Running`].
    pub played: [u16; 2],
    /// The plies that are left of an earlier one, which runs on.
    pub left: Option<u16>,
}

fn plies(rule: Countdown) -> u16 {
    rule.moves.saturating_mul(2)
}

impl Counts {
    pub const NONE: Self = Self { played: [0; 2], left: None };

    /// Counts one ply, by the countdowns that ran `before` it and those that run `after` it.
    #[inline(never)]
    pub fn advance(&mut self, before: Running, after: Running) {
        self.left = self.left.map(|left| left.saturating_sub(1));
        for (played, (before, after)) in self.played.iter_mut().zip(before.into_iter().zip(after)) {
            *played = played.saturating_add(1);
            if let Some(rule) = before.filter(|rule| rule.runs_on && before != after) {
                let left = plies(rule).saturating_sub(*played);
                self.left = Some(self.left.map_or(left, |earlier| earlier.min(left)));
            }
            if before.is_none() || before != after {
                *played = 0;
            }
        }
    }

    #[inline]
    pub fn have_run_out(self, running: Running) -> bool {
        let is_over =
            |(rule, played): (Option<_>, _)| rule.is_some_and(|rule| played >= plies(rule));
        self.left == Some(0) || running.into_iter().zip(self.played).any(is_over)
    }
}

impl JumpingGame {
    /// Whether so few pieces are left that a countdown may apply.
    #[inline(always)]
    pub(super) fn may_count(&self, board: &Board) -> bool {
        let widest = self.endings.countdowns.last();
        widest.is_some_and(|rule| board.occupied().len() <= usize::from(rule.pieces) + 1)
    }

    /// Of each sort, the countdown for the fewest pieces that this board falls under.
    #[inline(always)]
    pub(super) fn countdowns(&self, board: &Board) -> Running {
        if self.may_count(board) { self.against_lone_piece(board) } else { [None; 2] }
    }

    fn against_lone_piece(&self, board: &Board) -> Running {
        let (geometry, sides) = (self.spec.geometry, Seat::BOTH.map(|side| board.owned(side)));
        let has_promoted = |side: &Bitboard| {
            side.into_iter().any(|square| !self.spec[board.piece(square).kind()].pawn)
        };
        if sides.iter().all(|side| side.len() > 1) || !sides.iter().all(has_promoted) {
            return [None; 2];
        }
        let stronger = board.occupied().len() - 1;
        let (last_file, last_rank) = (geometry.files() - 1, geometry.ranks() - 1);
        let is_held = |(file, rank): (usize, usize)| {
            let is_on =
                |&at: &Square| geometry.file(at).abs_diff(file) == geometry.rank(at).abs_diff(rank);
            let standing: Bitboard = board.occupied().into_iter().filter(is_on).collect();
            standing.len() == 1 && sides.contains(&standing)
        };
        // Every corner counts, so that the rule is the same for both sides on any board.
        let is_held = [(0, 0), (last_file, 0), (0, last_rank), (last_file, last_rank)]
            .into_iter()
            .any(is_held);
        let first = |long_diagonal: bool| {
            let mut rules = self.endings.countdowns.iter().copied();
            rules.find(|rule| rule.long_diagonal == long_diagonal && stronger <= rule.pieces.into())
        };
        [first(false), is_held.then(|| first(true)).flatten()]
    }
}

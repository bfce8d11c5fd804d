//! What alpha-beta search asks of the chess family.

use super::sink::Tactical;
use super::{ChessGame, Move, MoveKind, Position};
use crate::definition::{Perpetual, Repetition};
use crate::game::searchable::{clock_left, hash_counts, late_clock};
use crate::{Bitboard, BoardGame, MoveFacts, Piece, Searchable, Seat, Structure};

impl Searchable for ChessGame {
    #[inline]
    fn facts(&self, position: &Position, mv: Move) -> MoveFacts {
        let piece = match mv.kind {
            MoveKind::Drop(kind) => Piece::new(position.mover, kind),
            _ => position.board.piece(mv.from),
        };
        MoveFacts::new(piece, mv.from, mv.to, mv.is_tactical(&position.board))
    }

    fn tactical_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let _ = self.generate(position, &mut Tactical(&position.board, moves));
    }

    /// Where the pawns stand, and where each side's other pieces do.
    #[inline]
    fn structure(&self, position: &Position) -> Option<Structure> {
        let [white, black] = Seat::BOTH.map(|side| position.board.owned(side) & !position.pawns);
        Some([position.pawns, white, black].map(Bitboard::digest))
    }

    #[inline]
    fn is_forcing(&self, position: &Position) -> bool {
        position.is_mid_turn()
            || self.is_threatened(position, position.mover)
            || self.must_capture(position)
    }

    fn after_null_move(&self, position: &Position) -> Option<Position> {
        (!self.is_check(position)).then(|| self.skip_turn(position))
    }

    fn clock_left(&self, position: &Position) -> Option<usize> {
        clock_left(&self.spec, position.clock)
    }

    fn reset_clock(&self, position: &mut Position) {
        if self.endings.draw_odds.is_none() {
            position.clock = 0;
        }
    }

    fn repetitions(&self) -> usize {
        self.endings.repetitions.into()
    }

    fn repetition_draws(&self, position: &Position) -> bool {
        // Checks running are counted only where perpetual check has a result of its own.
        self.endings.repetitions > 0
            && self.endings.repetition == Repetition::Draw
            && self.endings.draw_odds.is_none()
            && position.checks == [0; 2]
            && !position.is_mid_turn()
    }

    #[inline]
    fn repetition_can_win(&self) -> bool {
        let endings = &self.endings;
        endings.repetitions > 0
            && (endings.repetition != Repetition::Draw
                || endings.draw_odds.is_some()
                || endings.perpetual_check != Perpetual::Draw)
    }

    #[inline]
    fn counters(&self, position: &Position, plies: usize) -> u64 {
        #[rustfmt::skip]
        let Position {
            clock, checks, counted, count_limit, passed, passers, played,
            // These are in the key, follow from what is, or show only once the game is over.
            board: _, pawns: _, promoted: _, royals: _, mover: _, castling: _,
            move_number: _, escapes: _, checks_left: _, foul_mate: _, duel_won: _, hands: _,
        } = *position;
        // The key knows only which pawns can be taken en passant now, and not where, or after this turn.
        let [first, second] = passers.map(|square| square.index() as u16);
        let passing = match passed.is_empty() {
            true => 0,
            false => passed.digest() ^ hash_counts([first, second, played.into()]).rotate_left(1),
        };
        passing
            ^ hash_counts([
                late_clock(&self.spec, clock, plies),
                u16::from_le_bytes(checks),
                counted,
                count_limit.into(),
            ])
    }
}

//! Positions, and how a move changes one.

use super::JumpingGame;
use super::countdown::Counts;
use crate::setup::array::Misplaced;
use crate::{Bitboard, Board, Piece, Seat, Square};

/// A legal position. Only a [`JumpingGame`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    /// The pieces that are moved by shifts.
    pub(super) men: Bitboard,
    pub(super) mover: Seat,
    pub(super) clock: u16,
    pub(super) move_number: u16,
    pub(super) counts: Counts,
}

/// Routes with the same ends that take the same pieces are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub taken: Bitboard,
}

impl Move {
    pub const PASS: Self = Self { from: Square::A1, to: Square::A1, taken: Bitboard::EMPTY };
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        board: Board::EMPTY,
        men: Bitboard::EMPTY,
        mover: Seat::WHITE,
        clock: 0,
        move_number: 1,
        counts: Counts::NONE,
    };

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn clock(&self) -> u16 {
        self.clock
    }

    #[inline]
    pub fn move_number(&self) -> u16 {
        self.move_number
    }
}

impl JumpingGame {
    /// Validates a board.
    pub(super) fn position(&self, board: Board, mover: Seat) -> Result<Position, Misplaced> {
        self.spec.check_pawns(&board)?;
        if let Some(square) = (board.occupied() & !self.spec.playing).first() {
            let piece = board.piece(square);
            let cause = format!("{} stands on a light square", self.spec.describe(piece, square));
            return Err(Misplaced(piece.player(), cause));
        }
        let mover = if self.is_solitaire() { Seat::WHITE } else { mover };
        Ok(Position { men: self.men.on(&board), board, mover, ..Position::EMPTY })
    }

    /// What the piece becomes by a legal move that is not a pass, if it promotes.
    #[inline(always)]
    pub fn promotion(&self, position: &Position, mv: Move) -> Option<Piece> {
        let (piece, promotions) = (position.board.piece(mv.from), &self.spec.promotions);
        if !promotions.zone(piece).contains(mv.to) {
            return None;
        }
        let rule = promotions.rules().iter().find(|rule| rule.pieces.contains(piece.kind()))?;
        Some(Piece::new(rule.owner(piece.player()), rule.to.first()?))
    }

    #[inline(always)]
    pub(super) fn apply(&self, position: &mut Position, mv: Move) {
        let running = self.countdowns(&position.board);
        let mut progress = !mv.taken.is_empty();
        if mv != Move::PASS {
            let promotion = self.promotion(position, mv);
            let piece = position.board.take(mv.from);
            for square in mv.taken {
                position.board.take(square);
            }
            let landed = promotion.unwrap_or(piece);
            position.board.put(mv.to, landed);
            position.men &= !mv.taken.with(mv.from);
            if self.men.kind == Some(landed.kind()) {
                position.men |= Bitboard::of(mv.to);
            }
            progress |= self.spec[piece.kind()].pawn;
        }
        position.clock = if progress { 0 } else { position.clock.saturating_add(1) };
        if self.may_count(&position.board) {
            position.counts.advance(running, self.countdowns(&position.board));
        } else {
            position.counts = Counts::NONE;
        }
        if !self.is_solitaire() {
            position.mover = position.mover.opponent();
        }
        position.move_number =
            position.move_number.saturating_add(u16::from(position.mover == Seat::WHITE));
    }
}

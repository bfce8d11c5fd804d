//! Legal moves, in batches.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::{ChessGame, Move, MoveKind, Position};
use crate::movement::Mode;
use crate::{Bitboard, Piece, Square};

/// Receives moves, and may stop the generator.
pub(super) trait Sink {
    /// Plain moves without promotion. There may be none.
    fn batch(&mut self, from: Square, targets: Bitboard) -> ControlFlow<()>;
    /// Plain moves without promotion, each from the square `delta` before its target.
    fn shifted(&mut self, targets: Bitboard, delta: i32) -> ControlFlow<()>;
    fn single(&mut self, mv: Move) -> ControlFlow<()>;
}

impl Sink for Vec<Move> {
    #[inline]
    fn batch(&mut self, from: Square, targets: Bitboard) -> ControlFlow<()> {
        for to in targets {
            self.push(Move { from, to, promotion: None, kind: MoveKind::Plain });
        }
        Continue(())
    }

    #[inline]
    fn shifted(&mut self, targets: Bitboard, delta: i32) -> ControlFlow<()> {
        for to in targets {
            let from = Square::new((to.index() as i32 - delta) as usize);
            self.push(Move { from, to, promotion: None, kind: MoveKind::Plain });
        }
        Continue(())
    }

    fn single(&mut self, mv: Move) -> ControlFlow<()> {
        self.push(mv);
        Continue(())
    }
}

#[derive(Default)]
struct Count {
    /// One for each piece or shift.
    batches: ArrayVec<Bitboard, { Bitboard::CAPACITY + super::phalanx::MAX_SHIFTS }>,
    singles: usize,
}

impl Sink for Count {
    #[inline]
    fn batch(&mut self, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.batches.push(targets);
        Continue(())
    }

    #[inline]
    fn shifted(&mut self, targets: Bitboard, _: i32) -> ControlFlow<()> {
        self.batch(Square::A1, targets)
    }

    fn single(&mut self, _: Move) -> ControlFlow<()> {
        self.singles += 1;
        Continue(())
    }
}

/// Stops at the first move.
struct Any;

impl Sink for Any {
    #[inline]
    fn batch(&mut self, _: Square, targets: Bitboard) -> ControlFlow<()> {
        if targets.is_empty() { Continue(()) } else { Break(()) }
    }

    #[inline]
    fn shifted(&mut self, targets: Bitboard, _: i32) -> ControlFlow<()> {
        self.batch(Square::A1, targets)
    }

    fn single(&mut self, _: Move) -> ControlFlow<()> {
        Break(())
    }
}

impl ChessGame {
    pub(super) fn has_move(&self, position: &Position) -> bool {
        self.generate(position, &mut Any).is_break()
    }

    pub(super) fn count(&self, position: &Position) -> usize {
        let mut count = Count::default();
        let _ = self.generate(position, &mut count);
        Bitboard::total_len(&count.batches) + count.singles
    }

    pub(super) fn can_take_en_passant(&self, position: &Position) -> bool {
        self.en_passant_moves(position, &mut Any).is_break()
    }

    pub(super) fn generate(&self, position: &Position, sink: &mut impl Sink) -> ControlFlow<()> {
        let (board, mover) = (&position.board, position.mover);
        let safety = self.safety(position);
        let royal = position.royal(mover);
        let zone = self.kit.promotion_zone(mover);
        let pieces = royal.map_or(board.owned(mover), |royal| board.owned(mover).without(royal));
        let served =
            self.phalanx.advance(position, pieces & !safety.involved, safety.bystanders, sink)?;
        for from in pieces & !served {
            let piece = board.piece(from);
            let mut targets =
                self.targets(position, piece, from) & self.allowed(position, &safety, from);
            if self.kit[piece.kind()].pawn && targets.intersects(zone) {
                for to in targets & zone {
                    self.promotions(
                        position,
                        Move { from, to, promotion: None, kind: MoveKind::Plain },
                        sink,
                    )?;
                }
                targets &= !zone;
            }
            sink.batch(from, targets)?;
        }
        if let Some(from) = royal {
            let targets = self.targets(position, board.piece(from), from);
            sink.batch(from, self.unattacked(position, from, targets))?;
        }
        if !position.passed.is_empty() {
            self.en_passant_moves(position, sink)?;
        }
        if position.castling != 0 {
            self.castling_moves(position, sink)?;
        }
        Continue(())
    }

    /// Where the mover's piece on `from` can go, checks aside.
    #[inline(always)]
    pub(super) fn targets(&self, position: &Position, piece: Piece, from: Square) -> Bitboard {
        let (board, tables) = (&position.board, &self.kit.tables);
        let attacks = tables.reach(piece, from, Mode::Capture, board.occupied());
        if tables.is_divergent(piece) {
            let quiet = tables.reach(piece, from, Mode::Quiet, board.occupied());
            (attacks & board.owned(position.mover.opponent())) | (quiet & !board.occupied())
        } else {
            attacks & !board.owned(position.mover)
        }
    }

    fn en_passant_moves(&self, position: &Position, sink: &mut impl Sink) -> ControlFlow<()> {
        let (board, mover) = (&position.board, position.mover);
        let enemies = board.owned(mover.opponent()).without(position.passer);
        for from in board.owned(mover) {
            let piece = board.piece(from);
            if !self.kit[piece.kind()].pawn {
                continue;
            }
            for to in self.kit.tables.reach(piece, from, Mode::Capture, board.occupied())
                & position.passed
            {
                let after = board.occupied().without(from).without(position.passer).with(to);
                if position
                    .royal(mover)
                    .is_some_and(|royal| self.is_attacked(board, enemies, royal, after))
                {
                    continue;
                }
                let mv = Move { from, to, promotion: None, kind: MoveKind::EnPassant };
                match self.kit.promotion_zone(mover).contains(to) {
                    true => self.promotions(position, mv, sink)?,
                    false => sink.single(mv)?,
                }
            }
        }
        Continue(())
    }
}

//! How a move changes a position.

use super::{ChessGame, Move, MoveKind, Position};
use crate::definition::Perpetual;
use crate::{Bitboard, Board, Piece, Seat, Square};

/// What a move did to the board.
pub(super) struct Change {
    /// The piece that moved or was dropped, as it was before, and where it stands now.
    moved: Option<(Piece, Square)>,
    taken: Option<(Piece, Square)>,
}

impl Change {
    pub fn lands(&self) -> Option<Square> {
        self.moved.map(|(_, square)| square)
    }
}

impl ChessGame {
    /// Moves the pieces, and nothing else.
    #[inline(always)]
    pub(super) fn rearrange(&self, board: &mut Board, mover: Seat, mv: Move) -> Change {
        let taken = mv.taken(board).map(|square| (board.take(square), square));
        let piece = match mv.kind {
            MoveKind::Removal => return Change { moved: None, taken },
            MoveKind::Drop(kind) => Piece::new(mover, kind),
            _ => board.take(mv.from),
        };
        if let MoveKind::Castle(number) = mv.kind {
            let castle = self.castle(number);
            let partner = board.take(castle.partner_from);
            board.put(castle.partner_to, partner);
        }
        let (becomes, lands) = match mv.promotion {
            None => (piece, mv.to),
            Some(kind) if self.spec.promotions.returns(piece).contains(mv.to) => {
                (Piece::new(mover, kind), mv.from)
            }
            Some(kind) => (Piece::new(mover, kind), mv.to),
        };
        board.put(lands, becomes);
        Change { moved: Some((piece, lands)), taken }
    }

    #[inline]
    pub(super) fn apply(&self, position: &mut Position, mv: Move) {
        let (mover, occupied) = (position.mover, position.board.occupied());
        if self.counts_down(position) && !position.is_mid_turn() {
            position.counted = position.counted.saturating_add(1);
        }
        let Change { moved, taken } = self.rearrange(&mut position.board, mover, mv);
        let mut vacated = Bitboard::of(mv.from);
        if let Some((victim, square)) = taken {
            vacated = vacated.with(square);
            position.duel_won = (self.duellist & self.spec.vital(victim.player()))
                .contains(victim.kind())
                && moved.is_some_and(|(taker, _)| taker.kind() == victim.kind())
                && position.board.find(victim).is_empty();
            if position.royal(mover.opponent()) == Some(square) {
                position.royals[mover.opponent().index()] = None;
                position.escapes[mover.opponent().index()] = false;
            } else if let Some(drops) = self.drops.as_ref().filter(|drops| !drops.reserves_only) {
                drops.take_in(position, victim.kind(), mv.from, square);
            }
        }
        if let (MoveKind::Drop(kind), Some(drops)) = (mv.kind, &self.drops) {
            drops.give_out(position, kind, mv.to);
        }
        if vacated.intersects(self.castle_homes) {
            position.castling &= self.castles_kept(vacated);
        }
        let was_promoted = self.marks_promoted && position.promoted.contains(mv.from);
        position.promoted &= position.board.occupied() & !vacated;
        position.pawns &= !vacated;
        let half = self.half_of_turn(position, mv.from);
        self.withdraw_en_passant(position, half);

        let mut progress = taken.is_some();
        if let Some((piece, lands)) = moved {
            progress |= self.spec[piece.kind()].pawn;
            if self.pawn_shifts.kind == Some(piece.kind()) && mv.promotion.is_none() {
                position.pawns |= Bitboard::of(lands);
            }
            if position.royal(mover) == Some(mv.from) {
                position.royals[mover.index()] = Some(lands);
                position.escapes[mover.index()] &= mv.kind != MoveKind::Escape;
            }
            if self.marks_promoted && (was_promoted || mv.promotion.is_some()) {
                position.promoted |= Bitboard::of(lands);
            }
            if taken.is_none() && mv.kind == MoveKind::Plain && lands == mv.to {
                self.note_passing(position, piece, mv, occupied, half);
            }
        }
        let tick = u16::from(!position.is_mid_turn());
        let clock = position.clock.saturating_add(tick);
        position.clock = if progress { 0 } else { clock };
        if self.turns.is_none() || self.finish_half(position, half, moved.is_none()) {
            self.pass_turn(position);
        }
        if self.keeps_tallies {
            self.tally(position, mv, &Change { moved, taken }, clock);
        }
    }

    /// Notes what the rarer endings count, once the turn has passed. `clock` has not been reset.
    #[inline(never)]
    fn tally(&self, position: &mut Position, mv: Move, change: &Change, clock: u16) {
        let (mover, taken) = (position.mover, change.taken.map(|(piece, _)| piece));
        let dropped = if let MoveKind::Drop(kind) = mv.kind { Some(kind) } else { None };
        if let Some(kinds) = self.progress {
            let is_for_good = |(piece, lands): (Piece, Square)| {
                kinds.contains(piece.kind()) && !self.quiet_spans.of(piece, lands).contains(mv.from)
            };
            let progress = taken.is_some()
                || dropped.or(mv.promotion).is_some()
                || change.moved.is_some_and(is_for_good);
            position.clock = if progress { 0 } else { clock };
        }
        if self.endings.check_limit > 0 && self.is_checked(position, mover) {
            let left = &mut position.checks_left[mover.opponent().index()];
            *left = left.saturating_sub(1);
        }
        if let Some(counting) = &self.counting {
            let face = change.moved.and_then(|(piece, _)| self.spec[piece.kind()].flips_to);
            counting.advance(position, taken, mv.promotion.is_some() && mv.promotion != face);
        }
        position.foul_mate = (self.drops.as_ref().zip(dropped))
            .is_some_and(|(drops, kind)| drops.mate_loses.contains(kind) && self.is_mate(position));
    }

    /// Whether `mv` turns its piece over.
    pub(super) fn is_flip(&self, position: &Position, mv: Move) -> bool {
        mv.promotion.is_some()
            && mv.promotion == self.spec[position.board.piece(mv.from).kind()].flips_to
    }

    /// The position after the mover has left out a turn, as only an annotator may.
    pub(super) fn skip_turn(&self, position: &Position) -> Position {
        let mut next = position.clone();
        (0..2).for_each(|half| self.withdraw_en_passant(&mut next, half));
        next.clock = next.clock.saturating_add(u16::from(!next.is_mid_turn()));
        self.pass_turn(&mut next);
        next
    }

    #[inline]
    fn pass_turn(&self, position: &mut Position) {
        let mover = position.mover;
        if self.endings.perpetual_check != Perpetual::Draw {
            let longer = position.checks_running(mover).saturating_add(1);
            position.checks[mover.index()] =
                if self.in_check(position, mover.opponent()) { longer } else { 0 };
        }
        position.move_number = position.move_number.saturating_add(u16::from(mover == Seat::BLACK));
        (position.mover, position.played, position.hands.fresh) = (mover.opponent(), 0, None);
    }
}

//! Positions, and how a move changes one.

use super::ChessGame;
use crate::movement::Mode;
use crate::random::mix;
use crate::{Bitboard, Board, Kind, Piece, Player, Square};

/// A legal position. Only a [`ChessGame`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    /// The pawns that are moved by shifts.
    pub(super) phalanx: Bitboard,
    /// Pieces that began as pawns. Kept only where a rule asks.
    pub(super) promoted: Bitboard,
    /// The squares that a pawn has just passed over, if an enemy pawn attacks any of them.
    pub(super) passed: Bitboard,
    /// Where that pawn stands now.
    pub(super) passer: Square,
    pub(super) royals: [Option<Square>; 2],
    pub(super) mover: Player,
    /// A bit for each of the game's castles.
    pub(super) castling: u8,
    pub(super) clock: u16,
    pub(super) move_number: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    /// For castling, the king's destination.
    pub to: Square,
    pub promotion: Option<Kind>,
    pub kind: MoveKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Plain,
    EnPassant,
    /// With the number of the castle in its game.
    Castle(u8),
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        board: Board::EMPTY,
        phalanx: Bitboard::EMPTY,
        promoted: Bitboard::EMPTY,
        passed: Bitboard::EMPTY,
        passer: Square::A1,
        royals: [None; 2],
        mover: Player::WHITE,
        castling: 0,
        clock: 0,
        move_number: 1,
    };

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn clock(&self) -> u16 {
        self.clock
    }

    #[inline]
    pub fn royal(&self, player: Player) -> Option<Square> {
        self.royals[player.index()]
    }

    /// The piece that a legal move takes.
    #[inline]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        match mv.kind {
            MoveKind::Plain => self.board.get(mv.to),
            MoveKind::EnPassant => Some(self.board.piece(self.passer)),
            MoveKind::Castle(_) => None,
        }
    }
}

impl ChessGame {
    /// Validates a board, and makes it a position without castling or en passant.
    pub(super) fn position(&self, board: Board, mover: Player) -> Result<Position, String> {
        let kit = &self.kit;
        kit.check_pawns(&board)?;
        let pawns = board.iter().filter(|(_, piece)| Some(piece.kind()) == self.phalanx.kind);
        let phalanx = pawns.map(|(square, _)| square).collect();
        let mut position = Position { board, phalanx, mover, ..Position::EMPTY };
        for player in [Player::WHITE, Player::BLACK] {
            let own = position.board.owned(player).into_iter();
            let royals: Bitboard =
                own.filter(|&square| kit[position.board.piece(square).kind()].royal).collect();
            let expected = usize::from(self.has_royals);
            if royals.len() != expected {
                let name = kit.player_name(player);
                return Err(format!(
                    "{name} has {} royal pieces, and must have {expected}",
                    royals.len()
                ));
            }
            position.royals[player.index()] = royals.first();
        }
        if self.in_check(&position, mover.opponent()) {
            let [waiting, moving] = [mover.opponent(), mover].map(|player| kit.player_name(player));
            return Err(format!("{waiting} is in check, but {moving} is to move"));
        }
        Ok(position)
    }

    #[inline]
    pub(super) fn apply(&self, position: &mut Position, mv: Move) {
        let mover = position.mover;
        let occupied = position.board.occupied();
        let piece = position.board.take(mv.from);
        let is_pawn = self.kit[piece.kind()].pawn;
        let taken = match mv.kind {
            MoveKind::Plain => occupied.contains(mv.to).then_some(mv.to),
            MoveKind::EnPassant => Some(position.passer),
            MoveKind::Castle(number) => {
                let castle = &self.castles[usize::from(number)];
                let partner = position.board.take(castle.partner_from);
                position.board.put(castle.partner_to, partner);
                None
            }
        };
        if let Some(square) = taken {
            position.board.take(square);
        }
        position.board.put(mv.to, mv.promotion.map_or(piece, |kind| Piece::new(mover, kind)));

        let touched = Bitboard::of(mv.from).with(taken.unwrap_or(mv.to));
        position.phalanx &= !touched;
        if self.phalanx.kind == Some(piece.kind()) && mv.promotion.is_none() {
            position.phalanx |= Bitboard::of(mv.to);
        }
        if position.royal(mover) == Some(mv.from) {
            position.royals[mover.index()] = Some(mv.to);
        }
        if position.castling != 0 {
            position.castling &= self.castles_kept(touched);
        }
        if self.limits.one_of_each {
            let carried = mv.promotion.is_some() || position.promoted.contains(mv.from);
            position.promoted &= position.board.occupied().without(mv.to);
            if carried {
                position.promoted = position.promoted.with(mv.to);
            }
        }
        position.clock =
            if is_pawn || taken.is_some() { 0 } else { position.clock.saturating_add(1) };
        position.move_number =
            position.move_number.saturating_add(u16::from(mover == Player::BLACK));
        position.mover = mover.opponent();
        (position.passed, position.passer) = (Bitboard::EMPTY, Square::A1);
        if self.en_passant && is_pawn && taken.is_none() {
            // Routes are sorted, so a leap, which passes nothing, comes first.
            let mut routes = self.kit.tables.routes(piece, mv.from, mv.to, Mode::Quiet);
            if let Some(route) = routes.find(|route| route.screens == 0 && route.is_open(occupied))
            {
                self.offer_en_passant(position, route.between, mv.to);
            }
        }
    }

    /// Notes that `passer` has crossed `passed`, unless none of the mover's pawns attacks those.
    #[inline]
    pub(super) fn offer_en_passant(
        &self,
        position: &mut Position,
        passed: Bitboard,
        passer: Square,
    ) {
        let board = &position.board;
        let attacks = |from: Square| {
            let piece = board.piece(from);
            self.kit[piece.kind()].pawn
                && self
                    .kit
                    .tables
                    .reach(piece, from, Mode::Capture, board.occupied())
                    .intersects(passed)
        };
        if !passed.is_empty() && board.owned(position.mover).into_iter().any(attacks) {
            (position.passed, position.passer) = (passed, passer);
        }
    }

    /// An en passant square that no pawn may legally use doesn't make a position different.
    #[inline]
    pub(super) fn repetition_key(&self, position: &Position) -> u64 {
        let en_passant = !position.passed.is_empty() && self.can_take_en_passant(position);
        let passer = if en_passant { 1 + position.passer.index() as u64 } else { 0 };
        let state =
            passer << 16 | u64::from(position.castling) << 8 | position.mover.index() as u64;
        let marks = position
            .promoted
            .into_iter()
            .fold(0, |key, square| key ^ mix(2 << 32 | square.index() as u64));
        position.board.key() ^ mix(1 << 32 | state) ^ marks
    }
}

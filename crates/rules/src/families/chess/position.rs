//! Positions and moves.

use super::ChessGame;
use super::drops::Hands;
use crate::board::mix;
use crate::setup::array::Misplaced;
use crate::{Bitboard, Board, Kind, Piece, Seat, Square};

/// A legal position. Only a [`ChessGame`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    /// The pawns that are moved by shifts.
    pub(super) pawns: Bitboard,
    /// Pieces that arose by promotion. Kept only where a rule asks.
    pub(super) promoted: Bitboard,
    /// The squares that a pawn has just passed over, if an enemy pawn attacks any of them.
    pub(super) passed: Bitboard,
    /// For each move of a turn, where such a pawn stands now.
    pub(super) passers: [Square; 2],
    pub(super) royals: [Option<Square>; 2],
    pub(super) mover: Seat,
    /// A bit for each of the game's castles.
    pub(super) castling: u8,
    pub(super) clock: u16,
    pub(super) move_number: u16,
    /// A bit for each move of a double turn that has been made.
    pub(super) played: u8,
    /// By player: how many turns running have given check. Kept only where a rule asks.
    pub(super) checks: [u8; 2],
    /// By player: whether its royal piece has an escape left.
    pub(super) escapes: [bool; 2],
    /// By player: the checks that it has still to give, in a game that they win.
    pub(super) checks_left: [u8; 2],
    /// Turns played with few pieces, or toward `count_limit`, where a rule counts them.
    pub(super) counted: u16,
    /// The moves for each side of the count that runs, or 0.
    pub(super) count_limit: u8,
    /// Whether the last move mated by a drop that may not.
    pub(super) foul_mate: bool,
    /// Whether the last move was a duellist's capture of its like.
    pub(super) duel_won: bool,
    pub(super) hands: Hands,
}

/// A drop or a removal has one square, which is both `from` and `to`.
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
    /// With the square of the victim.
    EnPassant(Square),
    /// Takes the piece on this square, on its way to an empty one.
    SideCapture(Square),
    /// With the number of the castle in its game.
    Castle(u8),
    Drop(Kind),
    /// A stalemated side lifts an enemy piece from the board.
    Removal,
    /// To a square that the royal piece's own moves don't reach.
    Escape,
}

impl Move {
    #[inline]
    pub(super) fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self { from, to, promotion: None, kind }
    }

    /// A plain move from the square `delta` before `to`.
    #[inline]
    pub(super) fn shifted(to: Square, delta: i32) -> Self {
        Self::new(Square::new((to.index() as i32 - delta) as usize), to, MoveKind::Plain)
    }

    /// Whether it captures or promotes on `board`.
    #[inline]
    pub(super) fn is_tactical(self, board: &Board) -> bool {
        self.promotion.is_some() | self.taken(board).is_some()
    }

    /// Where the piece that this move takes on `board` stands.
    #[inline]
    pub fn taken(self, board: &Board) -> Option<Square> {
        match self.kind {
            MoveKind::Plain | MoveKind::Removal => {
                board.occupied().contains(self.to).then_some(self.to)
            }
            MoveKind::EnPassant(victim) | MoveKind::SideCapture(victim) => Some(victim),
            MoveKind::Castle(_) | MoveKind::Drop(_) | MoveKind::Escape => None,
        }
    }
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        board: Board::EMPTY,
        pawns: Bitboard::EMPTY,
        promoted: Bitboard::EMPTY,
        passed: Bitboard::EMPTY,
        passers: [Square::A1; 2],
        royals: [None; 2],
        mover: Seat::WHITE,
        castling: 0,
        clock: 0,
        move_number: 1,
        played: 0,
        checks: [0; 2],
        escapes: [false; 2],
        checks_left: [0; 2],
        counted: 0,
        count_limit: 0,
        foul_mate: false,
        duel_won: false,
        hands: Hands::EMPTY,
    };

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// Both sides' pawns of the game's main type.
    #[inline]
    pub fn pawns(&self) -> Bitboard {
        self.pawns
    }

    /// Turns since the last capture or pawn move.
    #[inline]
    pub fn clock(&self) -> u16 {
        self.clock
    }

    #[inline]
    pub fn royal(&self, player: Seat) -> Option<Square> {
        self.royals[player.index() % 2]
    }

    /// Whether the mover has made the first move of a double turn.
    #[inline]
    pub fn is_mid_turn(&self) -> bool {
        self.played != 0
    }

    /// How many of `player`'s turns running have given check, in a game that counts them.
    #[inline]
    pub fn checks_running(&self, player: Seat) -> u8 {
        self.checks[player.index() % 2]
    }

    /// The checks that `player` has still to give, in a game that they win.
    #[inline]
    pub fn checks_left(&self, player: Seat) -> u8 {
        self.checks_left[player.index() % 2]
    }

    #[inline]
    pub fn may_escape(&self, player: Seat) -> bool {
        self.escapes[player.index() % 2]
    }

    /// Turns played with few pieces, in a game that counts them.
    #[inline]
    pub fn counted(&self) -> u16 {
        self.counted
    }

    /// The piece that a legal move takes.
    #[inline]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        mv.taken(&self.board).map(|square| self.board.piece(square))
    }
}

impl ChessGame {
    /// Makes a board into a position without castling, en passant or pieces in hand. Checks are
    /// left to [`Self::check_checks`].
    pub(super) fn position(&self, board: Board, mover: Seat) -> Result<Position, Misplaced> {
        let spec = &self.spec;
        if self.drops.as_ref().is_none_or(|drops| !drops.pawns_in_zone) {
            spec.check_pawns(&board)?;
        }
        let shifted = board.iter().filter(|(_, piece)| Some(piece.kind()) == self.pawn_shifts.kind);
        let pawns = shifted.map(|(square, _)| square).collect();
        let mut position = Position { board, pawns, mover, ..Position::EMPTY };
        for player in Seat::BOTH {
            let own = position.board.owned(player).into_iter();
            let royals: Bitboard =
                own.filter(|&square| spec[position.board.piece(square).kind()].royal).collect();
            let expected = usize::from(self.has_royal[player.index()]);
            let lost = self.endings.royal_capture && player == mover && royals.is_empty();
            if royals.len() != expected && !lost {
                let name = spec.player_name(player);
                let cause =
                    format!("{name} has {} royal pieces, and must have {expected}", royals.len());
                return Err(Misplaced(player, cause));
            }
            position.royals[player.index()] = royals.first();
        }
        Ok(position)
    }

    /// Refuses a position in which a move could take a king that check is meant to protect.
    pub(super) fn check_checks(&self, position: &Position) -> Result<(), Misplaced> {
        let (mover, open) = (position.mover, self.open_squares(position));
        let [waiting, moving] =
            [mover.opponent(), mover].map(|player| self.spec.player_name(player));
        let is_open = |player| position.royal(player).is_some_and(|royal| open.contains(royal));
        if self.in_check(position, mover.opponent()) && is_open(mover.opponent()) {
            let cause = format!("{waiting} is in check, but {moving} is to move");
            return Err(Misplaced(mover.opponent(), cause));
        }
        if self.in_check(position, mover) && !is_open(mover) {
            let cause = format!("{moving} is in check, but has no move to make on that part");
            return Err(Misplaced(mover, cause));
        }
        Ok(())
    }

    /// An en passant square that no pawn may legally use doesn't make a position different.
    /// The lowest bit says whether a turn is half done.
    #[inline]
    pub(super) fn repetition_key(&self, position: &Position) -> u64 {
        #[rustfmt::skip]
        let Position {
            ref board, promoted, passed, mover, castling, escapes, checks_left, ref hands,
            // These follow from the others, or don't make a position different.
            pawns: _, passers: _, royals: _, clock: _, move_number: _, played: _, checks: _,
            counted: _, count_limit: _, foul_mate: _, duel_won: _,
        } = *position;
        let [white, black] = escapes.map(u64::from);
        let mut state = u64::from(castling) << 8
            | white << 6
            | black << 7
            | u64::from(u16::from_le_bytes(checks_left)) << 40
            | mover.index() as u64;
        if !passed.is_empty() {
            state |= self.en_passant_key(position) << 16;
        }
        if self.turns.is_some() {
            state |=
                u64::from(self.owed(position)) << 2 | u64::from(self.is_last_move(position)) << 4;
        }
        let marks = (promoted.into_iter())
            .fold(0, |key, square| key ^ mix(2 << 32 | square.index() as u64));
        let hands = if self.drops.is_some() { hands.key() } else { 0 };
        let key = board.key() ^ mix(1 << 32 | state) ^ marks ^ hands;
        key << 1 | u64::from(position.is_mid_turn())
    }
}

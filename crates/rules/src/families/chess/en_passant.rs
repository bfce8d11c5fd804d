//! Taking a pawn on any square that it has just passed over.
//!
//! In a double turn behind a wall, each half has its own passer.

use std::ops::ControlFlow;

use super::sink::{Any, Sink};
use super::{ChessGame, Move, MoveKind, Position};
use crate::definition::{Definition, Region};
use crate::document::KeyError;
use crate::movement::{Mode, Tables};
use crate::{Bitboard, Board, GameSpec, Kind, Kinds, Piece, PieceType, Seat, Square};

pub(super) struct Passing {
    /// The captures that can be made en passant.
    captures: Tables,
    /// The types that can be taken so.
    passers: Kinds,
    /// Set by a `passing` table: by player, where it may take.
    squares: Option<[Bitboard; 2]>,
}

impl Passing {
    pub fn compile(spec: &GameSpec, definition: &Definition) -> Result<Option<Self>, KeyError> {
        if !definition.en_passant {
            return check_unused(spec).map(|()| None);
        }
        let Some(keys) = &definition.passing else {
            let (captures, passers) =
                (spec.build_tables(PieceType::passing_paths), spec.kinds_where(can_pass));
            return Ok(Some(Self { captures, passers, squares: None }));
        };
        let takers = spec.read_kinds("passing.takers", &keys.takers)?;
        let passers = spec.read_kinds("passing.passers", &keys.passers)?;
        if passers.iter().any(|kind| spec[kind].royal) {
            return Err(KeyError::new("passing.passers", "a royal piece can't be taken"));
        }
        let takes = |piece: &PieceType| takers.iter().any(|kind| spec[kind].letter == piece.letter);
        Ok(Some(Self {
            captures: spec.build_tables(|piece| if takes(piece) { &piece.paths } else { &[] }),
            passers,
            squares: Some(Region::read_or_all(&keys.squares, spec.geometry, "passing.squares")?),
        }))
    }
}

/// Refuses an `e` that would matter, in a game without en passant.
fn check_unused(spec: &GameSpec) -> Result<(), KeyError> {
    // Where nothing passes a square, `e` is only a habit of writing pawns.
    let passes = |piece: &PieceType| {
        can_pass(piece)
            && piece.paths.iter().any(|path| path.steps.iter().skip(1).any(|step| step.quiet))
    };
    match spec.types().iter().find(|piece| !piece.en_passant.is_empty()) {
        Some(piece) if spec.types().iter().any(passes) => Err(KeyError::new(
            format!("pieces.{}.moves", piece.letter),
            "`e` takes en passant, which this game lacks: set `en_passant = true`, or leave out the `e`",
        )),
        _ => Ok(()),
    }
}

/// Whether a piece can be taken en passant.
#[inline]
fn can_pass(piece: &PieceType) -> bool {
    piece.pawn || (!piece.en_passant.is_empty() && !piece.royal)
}

impl ChessGame {
    /// Where the piece on `from` could take en passant.
    #[inline]
    fn passing_reach(&self, board: &Board, from: Square) -> Bitboard {
        self.passing.as_ref().map_or(Bitboard::EMPTY, |passing| {
            let (piece, occupied) = (board.piece(from), board.occupied());
            let reach = passing.captures.reach(piece, from, Mode::Capture, occupied);
            match passing.squares {
                Some(_) => reach & !self.spec.tables.reach(piece, from, Mode::Quiet, occupied),
                None => reach,
            }
        })
    }

    /// Whether the game has a `passing` table, with which en passant never goes with a promotion.
    #[inline]
    pub(super) fn passing_is_spelled_out(&self) -> bool {
        self.passing.as_ref().is_some_and(|passing| passing.squares.is_some())
    }

    /// For each way that `piece` has from `from` to `to`, the squares on which it can be taken.
    #[inline]
    fn crossings(
        &self,
        piece: Piece,
        (from, to): (Square, Square),
        occupied: Bitboard,
    ) -> impl Iterator<Item = Bitboard> {
        let squares = self.passing.as_ref().and_then(|passing| passing.squares.as_ref());
        let routes = self.spec.tables.routes(piece, from, to, Mode::Quiet);
        let open = routes.filter(move |route| route.screens == 0 && route.is_open(occupied));
        open.map(move |route| match squares {
            None => route.between,
            Some(_) if self.quiet_spans.of(piece, from).contains(to) => Bitboard::EMPTY,
            Some(squares) => {
                self.spec.geometry.between(from, to)
                    & !occupied
                    & squares[piece.player().opponent().index()]
            }
        })
    }

    #[inline]
    pub(super) fn withdraw_en_passant(&self, position: &mut Position, half: usize) {
        position.passed &= !self.half_squares(half);
        position.passers[half % 2] = Square::A1;
    }

    /// Follows a move of `piece` that took nothing. `occupied` is from before it.
    #[inline]
    pub(super) fn note_passing(
        &self,
        position: &mut Position,
        piece: Piece,
        mv: Move,
        occupied: Bitboard,
        half: usize,
    ) {
        // Routes are sorted, so a leap, which passes nothing, comes first.
        if self.passing.as_ref().is_some_and(|passing| passing.passers.contains(piece.kind()))
            && !(mv.promotion.is_some() && self.passing_is_spelled_out())
            && let Some(passed) = self.crossings(piece, (mv.from, mv.to), occupied).next()
        {
            self.offer_en_passant(position, passed, mv.to, half);
        }
    }

    /// Notes that `passer` has crossed `passed`, unless no enemy could take it there.
    #[inline]
    fn offer_en_passant(
        &self,
        position: &mut Position,
        passed: Bitboard,
        passer: Square,
        half: usize,
    ) {
        let (board, Some(Passing { captures: tables, .. })) = (&position.board, &self.passing)
        else {
            return;
        };
        let taker = board.piece(passer).player().opponent();
        let origins =
            passed.into_iter().fold(Bitboard::EMPTY, |all, to| all | tables.origins(taker, to));
        let mut takers = (board.owned(taker) & origins).into_iter();
        if takers.any(|from| self.passing_reach(board, from).intersects(passed)) {
            position.passed |= passed;
            position.passers[half % 2] = passer;
        }
    }

    /// The captures en passant by `pieces`, in one half of the turn.
    pub(super) fn en_passant_moves(
        &self,
        position: &Position,
        half: usize,
        pieces: Bitboard,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        let (passed, kind) = (position.passed, MoveKind::EnPassant(position.passers[half % 2]));
        let guarded = self.guarded(position, half);
        for from in pieces {
            for to in self.passing_reach(&position.board, from) & passed {
                self.offer(position, Move::new(from, to, kind), guarded.is_some(), sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A byte for each half: 0, or the square of a passer that can be taken, counted from 1.
    pub(super) fn en_passant_key(&self, position: &Position) -> u64 {
        let can_take = |&half: &usize| {
            self.en_passant_moves(position, half, self.movable(position, half), &mut Any).is_break()
        };
        let byte = |half: usize| (1 + position.passers[half].index() as u64) << (8 * half);
        self.open_halves(position).filter(can_take).map(byte).sum()
    }

    /// Whose pawn may be the passer of `half`.
    fn passing_side(position: &Position, half: usize) -> Seat {
        if position.played >> half & 1 == 1 { position.mover } else { position.mover.opponent() }
    }

    /// The field lists the squares passed over, and the passer too where they don't identify it.
    pub(super) fn write_en_passant(&self, position: &Position) -> String {
        let (geometry, mut field) = (self.spec.geometry, String::new());
        for half in 0..1 + usize::from(self.turns.is_some()) {
            let passed = position.passed & self.half_squares(half);
            passed.into_iter().for_each(|square| geometry.write_square(square, &mut field));
            // Other programs look for the passer on the same file only.
            let is_aside = self.passing_is_spelled_out()
                && !geometry.file_of(position.passers[half]).intersects(passed);
            if !passed.is_empty()
                && (is_aside || self.possible_passers(position, passed, half).len() > 1)
            {
                geometry.write_square(position.passers[half], &mut field);
            }
        }
        field
    }

    pub(super) fn read_en_passant(
        &self,
        position: &mut Position,
        field: &str,
    ) -> Result<(), String> {
        let (mut listed, mut rest) = (Bitboard::EMPTY, field);
        while !rest.is_empty() {
            let read = self.spec.geometry.read_square(rest);
            let (square, after) = read.ok_or(format!("`{rest}` is not a square of this board"))?;
            (listed, rest) = (listed.with(square), after);
        }
        for half in 0..1 + usize::from(self.turns.is_some()) {
            let listed = listed & self.half_squares(half);
            let (named, passed) =
                (listed & position.board.occupied(), listed & !position.board.occupied());
            let passers = self.possible_passers(position, passed, half)
                & if named.is_empty() { Bitboard::ALL } else { named };
            match (passers.first(), passers.len()) {
                _ if listed.is_empty() => {}
                (Some(passer), 1) if !passed.is_empty() && named.len() <= 1 => {
                    self.offer_en_passant(position, passed, passer, half);
                }
                (_, 2..) => {
                    return Err(format!(
                        "more than one pawn could have passed over `{field}`: add the square of the one that did"
                    ));
                }
                // Board editors leave the field as it was when the pawn is moved away.
                _ => {}
            }
        }
        Ok(())
    }

    /// The pieces that could just have crossed all of `passed`, before any promotion.
    fn possible_passers(&self, position: &Position, passed: Bitboard, half: usize) -> Bitboard {
        let (spec, board, owner) =
            (&self.spec, &position.board, Self::passing_side(position, half));
        let crossed = |pawn: Piece, to: Square| {
            (spec.geometry.all() & !board.occupied()).into_iter().any(|from| {
                self.crossings(pawn, (from, to), board.occupied()).any(|way| way & passed == passed)
            })
        };
        let could_have = |&to: &Square| {
            let now = board.piece(to).kind();
            let was = |&kind: &Kind| {
                let promotes = spec.promotions.zone(Piece::new(owner, kind)).contains(to)
                    && !self.passing_is_spelled_out();
                kind == now || (promotes && spec.promotions.of(Kinds::of(kind)).contains(now))
            };
            self.passing
                .as_ref()
                .map_or(Kinds::NONE, |passing| passing.passers)
                .iter()
                .filter(was)
                .any(|kind| crossed(Piece::new(owner, kind), to))
        };
        board.owned(owner).into_iter().filter(could_have).collect()
    }
}

//! Rules that forbid moves which the pieces could otherwise make.
//!
//! They stand between the generator and its sink, so a game without them pays nothing.

use std::ops::ControlFlow::{self, Continue};

use super::sink::{Any, Sink};
use super::{ChessGame, Move, MoveKind, Position};
use crate::definition::{Definition, Restrictions};
use crate::movement::Mode;
use crate::{Bitboard, Board, GameSpec, Kind, Kinds, MAX_PLAYERS, Piece, Square};

pub(super) struct MoveFilter {
    keys: Restrictions,
    no_drop_checks: bool,
    /// By piece: where a move that leaves it as it is may end.
    stops: Vec<Bitboard>,
}

impl MoveFilter {
    pub fn compile(spec: &GameSpec, definition: &Definition) -> Option<Self> {
        let keys = definition.restrictions;
        let no_drop_checks = definition.drops.as_ref().is_some_and(|drops| drops.no_checks);
        let guards = definition.endings.attrition.as_ref().is_some_and(|rule| rule.check);
        let mut stops = vec![Bitboard::ALL; spec.types().len() * MAX_PLAYERS];
        for piece in spec.pieces().filter(|_| keys.no_dead_ends) {
            stops[piece.index()] = spec.geometry.squares_where(|at| can_move_on(spec, piece, at));
        }
        let applies = keys != Restrictions::default() || no_drop_checks || guards;
        applies.then_some(Self { keys, no_drop_checks, stops })
    }

    pub fn stops(&self, piece: Piece) -> Bitboard {
        self.stops[piece.index()]
    }

    /// The reasons for which the filter may have refused `mv`, for an error message.
    pub fn offences(&self, game: &ChessGame, mv: Move) -> String {
        let offences = [
            (self.forbids_check(mv), "give check"),
            (self.keys.no_facing_royals, "leave the royal pieces facing each other"),
            (
                game.pseudo_royal_rule().is_some(),
                "give up a piece that can't be spared, or leave one attacked",
            ),
        ];
        offences
            .iter()
            .filter(|offence| offence.0)
            .map(|offence| offence.1)
            .collect::<Vec<_>>()
            .join(", or ")
    }

    fn forbids_check(&self, mv: Move) -> bool {
        self.keys.no_checks || (self.no_drop_checks && matches!(mv.kind, MoveKind::Drop(_)))
    }
}

/// Whether `piece` has a move from `from` on some board.
pub fn can_move_on(spec: &GameSpec, piece: Piece, from: Square) -> bool {
    let (tables, promotions) = (&spec.tables, &spec.promotions);
    let aside: Bitboard =
        tables.side_captures(piece, from).iter().map(|taking| taking.to).collect();
    let targets =
        tables.span(piece, from, Mode::Quiet) | tables.span(piece, from, Mode::Capture) | aside;
    let barred = match promotions.of(Kinds::of(piece.kind())).is_empty() {
        true => promotions.forced_from(piece, from),
        false => Bitboard::EMPTY,
    };
    spec[piece.kind()].mimics || !(targets & !barred).is_empty()
}

/// Passes on the moves of one position that the filter allows.
struct Filtered<'a> {
    game: &'a ChessGame,
    filter: &'a MoveFilter,
    position: &'a Position,
    sink: &'a mut dyn Sink,
    captures_only: bool,
    /// The mover's pieces that may not be left attacked, its royal one apart.
    pseudo_royals: Bitboard,
}

impl ChessGame {
    #[inline(never)]
    pub(super) fn filtered_moves(
        &self,
        filter: &MoveFilter,
        position: &Position,
        sink: &mut dyn Sink,
    ) -> ControlFlow<()> {
        self.filter_into(filter, position, self.must_capture(position), sink)
    }

    /// Whether the mover has a capture, and the game makes that compulsory.
    pub(super) fn must_capture(&self, position: &Position) -> bool {
        let filter = self.filter.as_ref().filter(|filter| filter.keys.must_capture);
        filter.is_some_and(|filter| self.filter_into(filter, position, true, &mut Any).is_break())
    }

    fn filter_into(
        &self,
        filter: &MoveFilter,
        position: &Position,
        captures_only: bool,
        sink: &mut dyn Sink,
    ) -> ControlFlow<()> {
        let pseudo_royals = self.pseudo_royals(&position.board, position.mover);
        let mut filtered =
            Filtered { game: self, filter, position, sink, captures_only, pseudo_royals };
        self.half_moves(position, 0, &mut filtered)
    }
}

/// Whether `a` and `b` are on one rank or file, with nothing between them.
fn face(spec: &GameSpec, board: &Board, a: Square, b: Square) -> bool {
    let geometry = spec.geometry;
    (geometry.file(a) == geometry.file(b) || geometry.rank(a) == geometry.rank(b))
        && !geometry.between(a, b).intersects(board.occupied())
}

impl Filtered<'_> {
    /// Whether a move must be played to see if it is allowed.
    fn needs_trial(&self) -> bool {
        let keys = self.filter.keys;
        keys.no_checks || keys.no_facing_royals || !self.pseudo_royals.is_empty()
    }

    /// Where a plain move of `piece` may end.
    fn open_to(&self, piece: Piece) -> Bitboard {
        let enemies = self.position.board.owned(self.position.mover.opponent());
        self.filter.stops(piece) & if self.captures_only { enemies } else { Bitboard::ALL }
    }

    fn passes_trial(&self, mv: Move) -> bool {
        let Self { game, position, filter, .. } = *self;
        let (mover, mut board) = (position.mover, position.board.clone());
        let lands = game.rearrange(&mut board, mover, mv).lands();
        let follow = |at: Square| if at == mv.from { lands.unwrap_or(at) } else { at };
        let (own, enemy) = (position.royal(mover).map(follow), position.royal(mover.opponent()));
        let faces = |(own, enemy)| face(&game.spec, &board, own, enemy);
        let mut pseudo_royals =
            game.pseudo_royals_after(position, self.pseudo_royals, mv, &board, lands).into_iter();
        !((filter.forbids_check(mv) && enemy.is_some_and(|royal| game.is_attacked(&board, royal)))
            || game.gives_up_pseudo_royal(position, mv)
            || (filter.keys.no_facing_royals && own.zip(enemy).is_some_and(faces))
            || pseudo_royals.any(|pseudo_royal| game.is_attacked(&board, pseudo_royal)))
    }

    /// Whether a castling piece may be on each square of its way. A pseudo-royal piece is never the partner.
    fn may_cross(&self, mv: Move) -> bool {
        let MoveKind::Castle(number) = mv.kind else { return true };
        let Self { game, position, filter, .. } = *self;
        let is_royal = position.royal(position.mover) == Some(mv.from);
        let enemy = position.royal(position.mover.opponent());
        let enemy = enemy.filter(|_| is_royal && filter.keys.no_facing_royals);
        let castle = game.castle(number);
        !self.pseudo_royals.contains(castle.partner_from)
            && castle.crossed.into_iter().all(|square| {
                let mut board = position.board.clone();
                let piece = board.take(mv.from);
                if board.occupied().contains(square) {
                    board.take(square);
                }
                board.put(square, piece);
                !((self.pseudo_royals.contains(mv.from) && game.is_attacked(&board, square))
                    || enemy.is_some_and(|enemy| face(&game.spec, &board, square, enemy)))
            })
    }

    fn try_each(&mut self, moves: impl Iterator<Item = Move>) -> ControlFlow<()> {
        for mv in moves {
            if self.passes_trial(mv) {
                self.sink.single(mv)?;
            }
        }
        Continue(())
    }
}

impl Sink for Filtered<'_> {
    fn batch(&mut self, from: Square, targets: Bitboard) -> ControlFlow<()> {
        let targets = targets & self.open_to(self.position.board.piece(from));
        match self.needs_trial() {
            true => {
                self.try_each(targets.into_iter().map(|to| Move::new(from, to, MoveKind::Plain)))
            }
            false => self.sink.batch(from, targets),
        }
    }

    fn shifted(&mut self, targets: Bitboard, delta: i32) -> ControlFlow<()> {
        let Some(kind) = self.game.pawn_shifts.kind else { return Continue(()) };
        let targets = targets & self.open_to(Piece::new(self.position.mover, kind));
        match self.needs_trial() {
            true => self.try_each(targets.into_iter().map(|to| Move::shifted(to, delta))),
            false => self.sink.shifted(targets, delta),
        }
    }

    fn single(&mut self, mv: Move) -> ControlFlow<()> {
        let board = &self.position.board;
        let is_stranded = mv.promotion.is_none()
            && matches!(mv.kind, MoveKind::Plain | MoveKind::SideCapture(_))
            && !self.filter.stops(board.piece(mv.from)).contains(mv.to);
        let is_idle = self.captures_only && mv.taken(board).is_none();
        match is_stranded || is_idle || !self.may_cross(mv) {
            true => Continue(()),
            false => self.try_each(std::iter::once(mv)),
        }
    }

    fn drops(&mut self, kind: Kind, targets: Bitboard) -> ControlFlow<()> {
        let targets = targets & self.open_to(Piece::new(self.position.mover, kind));
        let moves = targets.into_iter().map(|to| Move::new(to, to, MoveKind::Drop(kind)));
        match self.needs_trial() || self.filter.no_drop_checks || self.game.is_pseudo_royal(kind) {
            true => self.try_each(moves),
            false => self.sink.drops(kind, targets),
        }
    }
}

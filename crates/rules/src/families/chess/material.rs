//! Material with which no mate is possible, derived from how the pieces move.

use super::{ChessGame, Position};
use crate::definition::{Dialect, Perpetual, Repetition, Stalemate};
use crate::movement::{Mode, betza};
use crate::{Bitboard, Board, Kind, Kinds, Piece, Player, Square};

pub(super) struct Material {
    /// By kind: whether it and its king can never mate a lone king.
    harmless: Vec<bool>,
    /// By kind: whether it always stays, and attacks, on one colour.
    colour_bound: Vec<bool>,
    dark: Bitboard,
}

impl Material {
    /// `None` unless the rule is on and mate of a king that steps one square is the only way to win.
    pub fn derive(game: &ChessGame) -> Option<Self> {
        let (kit, endings) = (&game.kit, &game.endings);
        let king_steps = betza::moves("K", Dialect::Standard).ok()?.paths;
        // What such a piece can do doesn't follow from its routes alone.
        let is_plain = |kind: Kind| {
            !kit[kind].pawn
                && !game.irregular_takers.contains(kind)
                && kit[kind].gaze.is_empty()
                && kit.promotions.of(Kinds::of(kind)).is_empty()
        };
        let steps_as_king = |kind: Kind| {
            let paths = &kit[kind].paths;
            is_plain(kind)
                && paths.len() == king_steps.len()
                && king_steps.iter().all(|path| paths.contains(path))
        };
        let mut royals = kit.kinds().filter(|&kind| kit[kind].royal);
        let king = royals.next()?;
        let applies = endings.insufficient_material
            && game.has_royals()
            && game.filter.is_none()
            && game.attrition.is_none()
            && endings.repetition == Repetition::Draw
            && endings.draw_odds.is_none()
            && kit.types().iter().all(|piece| piece.region == [Bitboard::ALL; 2])
            && endings.stalemate == Stalemate::Draw
            && !game.ends_early
            && endings.perpetual_check == Perpetual::Draw
            && !endings.stalemate_removal
            && game.drops.is_none()
            && game.turns.is_none()
            && kit.rooms().len() == 1
            && steps_as_king(king)
            && royals.all(steps_as_king);
        let colour_bound = |kind: Kind| {
            let mut steps = kit[kind].steps();
            is_plain(kind)
                && steps.all(|step| {
                    !(step.quiet || step.capture) || (step.offset.0 + step.offset.1) % 2 == 0
                })
        };
        let harmless = |kind: Kind| {
            is_plain(kind)
                && !kit[kind].royal
                && !Player::BOTH.iter().any(|&owner| can_mate(game, king, Piece::new(owner, kind)))
        };
        applies.then(|| Self {
            harmless: kit.kinds().map(harmless).collect(),
            colour_bound: kit.kinds().map(colour_bound).collect(),
            dark: kit.geometry.dark_squares(),
        })
    }

    /// Pieces bound to one colour can't mate, however many: a checked king has two neighbours of
    /// the other colour, which they can neither attack nor block, and no king guards both.
    #[inline]
    pub fn is_dead(&self, position: &Position) -> bool {
        let board = &position.board;
        let pieces = position
            .royals
            .iter()
            .flatten()
            .fold(board.occupied(), |rest, &royal| rest.without(royal));
        if pieces.intersects(self.dark) && pieces.intersects(!self.dark) {
            return false;
        }
        let all = |table: &[bool]| {
            pieces.into_iter().all(|square| table[board.piece(square).kind().index()])
        };
        all(&self.colour_bound) || (pieces.len() == 1 && all(&self.harmless))
    }
}

/// Whether `piece` and its king mate a lone king in any position at all.
fn can_mate(game: &ChessGame, king: Kind, piece: Piece) -> bool {
    let (geometry, tables) = (game.kit.geometry, &game.kit.tables);
    let loser = piece.player().opponent();
    let around = |square| tables.span(Piece::new(loser, king), square, Mode::Capture);
    let mates = |victim: Square, from: Square, helper: Square| {
        let mut board = Board::EMPTY;
        board.put(victim, Piece::new(loser, king));
        board.put(from, piece);
        board.put(helper, Piece::new(piece.player(), king));
        game.position(board, loser).is_ok_and(|position| {
            game.in_check(&position, loser)
                && !game.has_move(&position)
                && game.check_checks(&position).is_ok()
        })
    };
    geometry.squares().any(|from| {
        let span = tables.span(piece, from, Mode::Capture);
        span.into_iter().any(|victim| {
            let flights = around(victim) & !span;
            let mut helpers =
                geometry.squares().filter(|&helper| helper != from && helper != victim);
            helpers
                .any(|helper| (flights & !around(helper)).is_empty() && mates(victim, from, helper))
        })
    })
}

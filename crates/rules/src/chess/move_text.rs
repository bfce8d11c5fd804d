//! Moves of chess-family games as text: `e2e4`, `b7b8q`.

use super::{ChessGame, Move, MoveKind, Position};
use crate::movement::Mode;
use crate::{Kind, MoveError, Square, fen};

/// A move as it is written.
#[derive(PartialEq)]
struct Spelling {
    from: Square,
    /// An `x` between the squares.
    marked: bool,
    to: Square,
    promotion: Option<Kind>,
}

impl ChessGame {
    /// Two special moves can share their squares with a plain one. Castling is then written as the
    /// king taking its partner, and en passant with an `x`.
    fn spell(&self, position: &Position, mv: Move) -> Spelling {
        let plain = Spelling { from: mv.from, marked: false, to: mv.to, promotion: mv.promotion };
        let clashes = || {
            self.kit
                .tables
                .span(position.board.piece(mv.from), mv.from, Mode::Quiet)
                .contains(mv.to)
        };
        match mv.kind {
            MoveKind::Castle(number) if mv.from == mv.to || clashes() => {
                Spelling { to: self.castles[usize::from(number)].partner_from, ..plain }
            }
            MoveKind::EnPassant => Spelling { marked: clashes(), ..plain },
            _ => plain,
        }
    }

    pub(super) fn write_move(&self, position: &Position, mv: Move) -> String {
        let spelling = self.spell(position, mv);
        let mut text = String::with_capacity(8);
        self.kit.geometry.write_square(spelling.from, &mut text);
        text.extend(spelling.marked.then_some('x'));
        self.kit.geometry.write_square(spelling.to, &mut text);
        text.extend(spelling.promotion.map(|kind| self.kit[kind].letter.to_ascii_lowercase()));
        text
    }

    pub(super) fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, MoveError> {
        let texts = || legal.iter().map(|&mv| self.write_move(position, mv)).collect::<Vec<_>>();
        let wanted =
            self.read_spelling(text).ok_or_else(|| MoveError::unreadable(text, &texts()))?;
        let candidates = || legal.iter().copied().filter(|mv| mv.from == wanted.from);
        let unmarked = Spelling { marked: false, ..wanted };
        candidates()
            .find(|&mv| self.spell(position, mv) == wanted)
            .or_else(|| {
                candidates().find(|&mv| {
                    self.spell(position, mv) == unmarked && position.victim(mv).is_some()
                })
            })
            .ok_or_else(|| {
                MoveError::illegal(text, self.why_illegal(position, legal, &wanted), &texts())
            })
    }

    fn read_spelling(&self, text: &str) -> Option<Spelling> {
        let (from, rest) = self.kit.geometry.read_square(text)?;
        let marked = rest.starts_with(['x', 'X']);
        let (to, rest) =
            self.kit.geometry.read_square(rest.strip_prefix(['x', 'X', '-']).unwrap_or(rest))?;
        let promotion = match rest.strip_prefix('=').unwrap_or(rest) {
            "" => None,
            letter => Some(fen::kind_of(self.kit.types(), letter.parse().ok()?).ok()?),
        };
        Some(Spelling { from, marked, to, promotion })
    }

    fn why_illegal(&self, position: &Position, legal: &[Move], wanted: &Spelling) -> String {
        let Spelling { from, to, .. } = *wanted;
        if let Some(cause) = self.kit.wrong_origin(&position.board, position.mover, from) {
            return cause;
        }
        let piece = position.board.piece(from);
        let (who, target) = (self.kit.describe(piece, from), self.kit.geometry.name(to));
        let promotes =
            self.kit[piece.kind()].pawn && self.kit.promotion_zone(position.mover).contains(to);
        if legal.iter().any(|mv| mv.from == from && mv.to == to) {
            match (promotes, wanted.promotion) {
                (true, None) => "the pawn must promote, so add the new piece's letter".into(),
                (true, Some(kind)) => {
                    format!("the pawn can't become a {} here", self.kit[kind].name)
                }
                (false, Some(_)) => "this move doesn't promote".into(),
                (false, None) => format!("{who} takes nothing on {target}"),
            }
        } else if !self.targets(position, piece, from).contains(to) {
            format!("{who} can't go to {target}")
        } else if promotes && self.allowed(position, &self.safety(position), from).contains(to) {
            "the pawn has no piece to become".into()
        } else {
            format!("{} would be in check", self.kit.player_name(position.mover))
        }
    }
}

//! Moves of four-handed games as text: `c3d5`, `j9j10q`, a pass `0000`, a throw `1+4`.

use super::{FourHandedGame, Move, Position};
use crate::game::PASS;
use crate::movement::Mode;
use crate::{BoardGame, MoveError};

impl FourHandedGame {
    pub(super) fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Pass => PASS.into(),
            Move::Throw(throw) => throw.text(),
            Move::Step { from, to, promotion } => {
                let mut text = self.spec.geometry.name(from);
                self.spec.geometry.write_square(to, &mut text);
                text.extend(promotion.map(|kind| self.spec[kind].letter.to_ascii_lowercase()));
                text
            }
        }
    }

    fn spelled(&self, text: &str) -> Option<Move> {
        let geometry = self.spec.geometry;
        let Some((from, rest)) = geometry.read_square(text) else {
            return if text == PASS {
                Some(Move::Pass)
            } else {
                self.dice.as_ref()?.read(text).map(Move::Throw)
            };
        };
        let (to, rest) =
            geometry.read_square(rest.strip_prefix(['x', 'X', '-']).unwrap_or(rest))?;
        let promotion = match rest.strip_prefix('=').unwrap_or(rest) {
            "" => None,
            letter => Some(self.spec.kind_of(letter.parse().ok()?).ok()?),
        };
        Some(Move::Step { from, to, promotion })
    }

    pub(super) fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, MoveError> {
        let (spec, board, texts) =
            (&self.spec, &position.board, || self.move_texts(position, legal));
        let mv = self.spelled(text).ok_or_else(|| MoveError::unreadable(text, &texts()))?;
        let cause = match (mv, legal.first()) {
            _ if legal.contains(&mv) => return Ok(mv),
            (_, Some(&first @ Move::Throw(_))) => {
                format!("the dice are thrown first, like `{}`", self.write_move(first))
            }
            (Move::Throw(_), _) => "the dice have been thrown".into(),
            (Move::Pass, _) => return Err(MoveError::needless_pass(&texts())),
            (Move::Step { from, to, promotion }, _) => {
                spec.wrong_origin(board, position.mover, from).unwrap_or_else(|| {
                    let piece = board.piece(from);
                    let who = spec.describe(piece, from);
                    let has_ends = |mv: &Move| matches!(*mv, Move::Step { from: a, to: b, .. } if (a, b) == (from, to));
                    let lacks_die = |dice: &super::Dice| !dice.allowed(position.dice).contains(piece.kind());
                    match board.get(to) {
                        _ if legal.iter().any(has_ends) => match promotion {
                            None => format!("{who} must promote, so add the new piece's letter"),
                            Some(kind) => format!("{who} can't become a {} here", spec[kind].name),
                        },
                        _ if self.dice.as_ref().is_some_and(lacks_die) => format!("no die moves {who}"),
                        Some(other) if spec.tables.reach(piece, from, Mode::Capture, board.occupied()).contains(to) => {
                            format!("{who} may not take {}", spec.describe(other, to))
                        }
                        _ => format!("{who} can't go to {}", spec.geometry.name(to)),
                    }
                })
            }
        };
        Err(MoveError::illegal(text, cause, &texts()))
    }
}

//! Moves of jumping games as text: `32-28`, `28x19`, and `4x27x38x15` where the ends don't suffice.

use std::fmt::Write;

use super::{JumpingGame, Move, Position};
use crate::{Bitboard, MoveError, Square};

impl JumpingGame {
    pub(super) fn write_move(&self, position: &Position, mv: Move) -> String {
        let mut squares = vec![mv.from];
        let mut legal = Vec::new();
        if !mv.taken.is_empty() {
            self.captures(position, &mut legal);
        }
        if legal.iter().any(|other| (other.from, other.to) == (mv.from, mv.to) && *other != mv) {
            self.find_route(position, mv, mv.taken, None, &mut squares);
        } else {
            squares.push(mv.to);
        }
        let separator = match (mv.taken.is_empty(), &self.numbering) {
            (false, _) => "x",
            (true, Some(_)) => "-",
            (true, None) => "",
        };
        let mut text = String::with_capacity(8);
        for (index, &square) in squares.iter().enumerate() {
            text.push_str(if index > 0 { separator } else { "" });
            match &self.numbering {
                Some(numbering) => drop(write!(text, "{}", numbering.number(square))),
                None => self.kit.geometry.write_square(square, &mut text),
            }
        }
        text
    }

    /// Extends `route` with landings that take just the pieces in `left` and end the move. If
    /// `wanted` is given, only that route will do.
    fn find_route(
        &self,
        position: &Position,
        mv: Move,
        left: Bitboard,
        wanted: Option<&[Square]>,
        route: &mut Vec<Square>,
    ) -> bool {
        let at = route[route.len() - 1];
        if left.is_empty() {
            return at == mv.to && wanted.is_none_or(|wanted| wanted == route);
        }
        let (board, mut found) = (&position.board, false);
        self.jumps.each(
            board.piece(mv.from),
            at,
            left,
            board.occupied().without(mv.from),
            |victim, landings| {
                for landing in landings {
                    if !found
                        && wanted.is_none_or(|wanted| wanted.get(route.len()) == Some(&landing))
                    {
                        route.push(landing);
                        found = self.find_route(position, mv, left & !victim, wanted, route);
                        route.truncate(route.len() - usize::from(!found));
                    }
                }
            },
        );
        found
    }

    pub(super) fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, MoveError> {
        let texts = |moves: &[Move]| {
            moves.iter().map(|&mv| self.write_move(position, mv)).collect::<Vec<_>>()
        };
        let squares = self.read_squares(text).unwrap_or_default();
        let [from, .., to] = squares[..] else {
            return Err(MoveError::unreadable(text, &texts(legal)));
        };
        let fits = |&mv: &Move| {
            (mv.from, mv.to) == (from, to)
                && (squares.len() == 2
                    || self.find_route(position, mv, mv.taken, Some(&squares), &mut vec![from]))
        };
        match legal.iter().copied().filter(fits).collect::<Vec<_>>()[..] {
            [mv] => Ok(mv),
            [] => {
                let cause = self
                    .kit
                    .wrong_origin(&position.board, position.mover, from)
                    .unwrap_or_else(|| match legal.first() {
                        Some(mv) if !mv.taken.is_empty() => {
                            format!("a capture that takes {} is compulsory", mv.taken.len())
                        }
                        _ => format!(
                            "{} can't go there",
                            self.kit.describe(position.board.piece(from), from)
                        ),
                    });
                Err(MoveError::illegal(text, cause, &texts(legal)))
            }
            ref several => Err(MoveError::Ambiguous { text: text.into(), options: texts(several) }),
        }
    }

    /// Squares by number or by coordinates, with `-`, `x` or nothing between them.
    fn read_squares(&self, text: &str) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        let mut rest = text;
        loop {
            let (square, after) = match rest.bytes().take_while(u8::is_ascii_digit).count() {
                0 => self.kit.geometry.read_square(rest)?,
                digits => (
                    self.numbering.as_ref()?.square(rest[..digits].parse().ok()?)?,
                    &rest[digits..],
                ),
            };
            squares.push(square);
            if after.is_empty() {
                return Some(squares);
            }
            rest = after.strip_prefix(['-', 'x', 'X']).unwrap_or(after);
        }
    }
}

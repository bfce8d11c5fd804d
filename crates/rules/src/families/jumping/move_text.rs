//! Moves of jumping games as text: `32-28`, `28x19`, and `4x27x38x15` where the ends don't suffice.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::course::{Course, Stage};
use super::numbering::Numbering;
use super::{JumpingGame, Move, Position};
use crate::definition::Priority;
use crate::game::PASS;
use crate::{BoardGame, MoveError, Square, WIDE};

/// A search for the landings of one capture.
struct Route<'a> {
    mv: Move,
    /// If given, only this route will do.
    wanted: Option<&'a [Square]>,
    squares: Vec<Square>,
    dead_ends: FxHashSet<Stage>,
}

impl Route<'_> {
    /// Extends the route from `stage` with landings that make it the move.
    fn finish(&mut self, course: &Course, stage: Stage) -> bool {
        if stage.taken == self.mv.taken {
            return course.ended(&stage) == self.mv
                && self.wanted.is_none_or(|wanted| wanted == self.squares);
        } else if !self.dead_ends.insert(stage) {
            return false;
        }
        let (length, mut found) = (self.squares.len(), false);
        course.each_jump::<WIDE>(&stage, |jump| {
            // Where the line goes on, PDN names the square right behind the piece taken.
            let mut landings: Vec<_> = jump.landings.into_iter().collect();
            landings.sort_by_key(|landing| landing.index().abs_diff(stage.at.index()));
            for to in landings {
                if !found && self.wanted.is_none_or(|wanted| wanted.get(length) == Some(&to)) {
                    self.squares.push(to);
                    found = self.finish(course, course.land(&stage, &jump, to));
                    if !found {
                        self.squares.pop();
                    }
                }
            }
        });
        found
    }
}

impl JumpingGame {
    /// The numbers of the squares, if they are written so.
    pub(super) fn written_numbers(&self) -> Option<&Numbering> {
        self.numbering.as_ref().filter(|_| !self.notation.coordinates)
    }

    pub(super) fn write_square(&self, square: Square, text: &mut String) {
        match self.written_numbers() {
            Some(numbering) => drop(write!(text, "{}", numbering.number(square))),
            None => self.spec.geometry.write_square(square, text),
        }
    }

    /// `legal` must hold the position's captures, if `mv` is one.
    pub(super) fn write_move(&self, position: &Position, legal: &[Move], mv: Move) -> String {
        if mv == Move::PASS {
            return PASS.into();
        }
        let shares_ends = |other: &Move| (other.from, other.to) == (mv.from, mv.to) && *other != mv;
        let route = legal.iter().any(shares_ends).then(|| self.route(position, mv, None));
        let squares = route.flatten().unwrap_or_else(|| vec![mv.from, mv.to]);
        let separator = match mv.taken.is_empty() {
            false if self.notation.colon => ":",
            false => "x",
            true if self.numbering.is_some() || self.notation.coordinates => "-",
            true => "",
        };
        let mut text = String::with_capacity(8);
        for (index, &square) in squares.iter().enumerate() {
            text.push_str(if index > 0 { separator } else { "" });
            self.write_square(square, &mut text);
        }
        text
    }

    /// The squares that a capture starts and lands on.
    pub(super) fn route(
        &self,
        position: &Position,
        mv: Move,
        wanted: Option<&[Square]>,
    ) -> Option<Vec<Square>> {
        let course = self.course(&position.board, mv.from, mv.taken);
        let mut route = Route { mv, wanted, squares: vec![mv.from], dead_ends: Default::default() };
        route.finish(&course, course.start()).then_some(route.squares)
    }

    pub(super) fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, MoveError> {
        let texts = |moves: &[Move]| self.move_texts(position, moves);
        match (text, legal) {
            (PASS, _) if legal == [Move::PASS] => return Ok(Move::PASS),
            (PASS, _) => return Err(MoveError::needless_pass(&texts(legal))),
            _ => {}
        }
        let squares = self.read_squares(text).unwrap_or_default();
        let [from, .., to] = squares[..] else {
            return Err(MoveError::unreadable(text, &texts(legal)));
        };
        let fits = |&mv: &Move| {
            mv != Move::PASS
                && (mv.from, mv.to) == (from, to)
                && (squares.len() == 2 || self.route(position, mv, Some(&squares)).is_some())
        };
        let mut found: Vec<_> = legal.iter().copied().filter(fits).collect();
        // Two squares are the whole route of a single jump, which has no longer text.
        if found.iter().any(|mv| mv.taken.len() == 1) {
            found.retain(|mv| mv.taken.len() == 1);
        }
        match found[..] {
            [mv] => Ok(mv),
            [] => Err(MoveError::illegal(
                text,
                self.why_illegal(position, legal, from),
                &texts(legal),
            )),
            ref several => Err(MoveError::Ambiguous { text: text.into(), options: texts(several) }),
        }
    }

    fn why_illegal(&self, position: &Position, legal: &[Move], from: Square) -> String {
        let board = &position.board;
        let mover = board
            .get(from)
            .filter(|_| self.is_solitaire())
            .map_or(position.mover, |piece| piece.player());
        self.spec.wrong_origin(board, mover, from).unwrap_or_else(|| match legal.first() {
            Some(mv) if !mv.taken.is_empty() && !self.is_solitaire() => {
                match self.capture_keys.priorities() {
                    [] => "a capture is compulsory, and must be played to its end".into(),
                    [Priority::MostPieces] => {
                        format!("a capture that takes {} is compulsory", mv.taken.len())
                    }
                    _ => "a capture of the highest priority is compulsory".into(),
                }
            }
            _ if self.run(position, mover) == Some((from, 0)) => format!(
                "{} has made as many moves running as it may",
                self.spec.describe(board.piece(from), from)
            ),
            _ => format!("{} can't go there", self.spec.describe(board.piece(from), from)),
        })
    }

    /// Squares by number or by coordinates, with `-`, `x`, `:` or nothing between them.
    fn read_squares(&self, text: &str) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        let mut rest = text;
        loop {
            let (square, after) = match rest.bytes().take_while(u8::is_ascii_digit).count() {
                0 => self.spec.geometry.read_square(rest)?,
                digits => (
                    self.numbering.as_ref()?.square(rest[..digits].parse().ok()?)?,
                    &rest[digits..],
                ),
            };
            squares.push(square);
            if after.is_empty() {
                return Some(squares);
            }
            rest = after.strip_prefix(['-', 'x', 'X', ':', '×']).unwrap_or(after);
        }
    }
}

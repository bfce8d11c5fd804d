//! Walls, and the two parts that a board may be divided into.

use crate::definition::{Part, PartsBy};
use crate::document::KeyError;
use crate::{Bitboard, Geometry, Seat, Square};

/// The areas that `walls` cut the board into. The first holds a1.
pub(crate) fn rooms(geometry: Geometry, walls: &[String]) -> Result<Vec<Bitboard>, KeyError> {
    let mut rooms = vec![geometry.all()];
    for wall in walls {
        let near = before_wall(geometry, wall).ok_or_else(|| {
            let cause = format!(
                "`{wall}` is not between two neighbouring files or ranks of this board, like \"d|e\" or \"4|5\""
            );
            KeyError::new("walls", cause)
        })?;
        rooms = rooms.into_iter().flat_map(|room| [room & near, room & !near]).collect();
        rooms.retain(|room| !room.is_empty());
    }
    Ok(rooms)
}

/// The squares on a1's side of a wall.
fn before_wall(geometry: Geometry, wall: &str) -> Option<Bitboard> {
    let (a, b) = wall.split_once('|')?;
    let by_rank = a.trim().starts_with(|c: char| c.is_ascii_digit());
    let line = |square| if by_rank { geometry.rank(square) } else { geometry.file(square) };
    let read = |text: &str| match text.trim() {
        rank if by_rank => geometry.parse_square(&format!("a{rank}")).map(line),
        file if file.len() == 1 => geometry.parse_square(&format!("{file}1")).map(line),
        _ => None,
    };
    let (a, b) = (read(a)?, read(b)?);
    (a.abs_diff(b) == 1).then(|| geometry.squares_where(|square| line(square) <= a.min(b)))
}

/// A board in two parts, numbered 0 and 1. A side's defensive part is where its king starts.
#[derive(Clone, Copy)]
pub struct Parts {
    pub squares: [Bitboard; 2],
    defensive: [usize; 2],
}

impl Parts {
    pub(crate) fn compile(
        by: PartsBy,
        geometry: Geometry,
        rooms: &[Bitboard],
        royals: [Option<Square>; 2],
    ) -> Result<Option<Self>, KeyError> {
        let wrong = |cause| Err(KeyError::new("parts", cause));
        let first = match (by, rooms) {
            (PartsBy::None, _) => return Ok(None),
            (PartsBy::Colour, _) => geometry.dark_squares(),
            (PartsBy::Wall, &[first, _]) => first,
            (PartsBy::Wall, _) => return wrong("this needs exactly one wall in `walls`"),
        };
        let [Some(white), Some(black)] = royals else {
            return wrong("a side's defensive part is its king's, so each needs a royal piece");
        };
        let defensive = [white, black].map(|royal| usize::from(!first.contains(royal)));
        Ok(Some(Self { squares: [first, geometry.all() & !first], defensive }))
    }

    /// The number of the part that holds `square`.
    #[inline]
    pub fn of(&self, square: Square) -> usize {
        usize::from(!self.squares[0].contains(square))
    }

    /// The number of `player`'s defensive part.
    #[inline]
    pub fn defensive(&self, player: Seat) -> usize {
        self.defensive[player.index() % 2]
    }

    pub fn area(&self, player: Seat, part: Part) -> Bitboard {
        match part {
            Part::Either => self.squares[0] | self.squares[1],
            Part::Defensive => self.squares[self.defensive(player)],
            Part::Offensive => self.squares[1 - self.defensive(player)],
        }
    }
}

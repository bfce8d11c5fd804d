//! Sets of squares, one for each side.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::KeyError;
use crate::{Bitboard, Geometry, Symmetry};

/// Squares such as `d4`, ranks such as `*8`, files such as `a*`, or `*` for the whole board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Region {
    /// White's squares. Black's are their mirror image.
    Mirrored(String),
    Each {
        white: String,
        black: String,
    },
}

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(input)?;
        let side = |name| Some(value.get(name)?.as_str()?.to_owned());
        match (&value, side("white").zip(side("black"))) {
            (toml::Value::String(squares), _) => Ok(Self::Mirrored(squares.clone())),
            (toml::Value::Table(sides), Some((white, black))) if sides.len() == 2 => {
                Ok(Self::Each { white, black })
            }
            _ => Err(D::Error::custom(
                "squares are like \"d4 e4 *8\", or { white = \"*8\", black = \"a1 h1\" }",
            )),
        }
    }
}

impl Region {
    /// The shortest way to write each player's squares.
    pub fn new(geometry: Geometry, [white, black]: [Bitboard; 2]) -> Self {
        match geometry.turn_all(Symmetry::Mirror, white) == black & geometry.all() {
            true => Self::Mirrored(write(geometry, white)),
            false => Self::Each { white: write(geometry, white), black: write(geometry, black) },
        }
    }

    /// Each player's squares. `key` is the one whose value this is.
    pub(crate) fn read(&self, geometry: Geometry, key: &str) -> Result<[Bitboard; 2], KeyError> {
        let read = |text| read_squares(geometry, text).map_err(|cause| KeyError::new(key, cause));
        Ok(match self {
            Self::Mirrored(white) => {
                let white = read(white)?;
                [white, geometry.turn_all(Symmetry::Mirror, white)]
            }
            Self::Each { white, black } => [read(white)?, read(black)?],
        })
    }

    /// The same, or the whole board if there is no region.
    pub(crate) fn read_or_all(
        region: &Option<Self>,
        geometry: Geometry,
        key: &str,
    ) -> Result<[Bitboard; 2], KeyError> {
        region.as_ref().map_or(Ok([Bitboard::ALL; 2]), |region| region.read(geometry, key))
    }

    /// The squares, ranks and files that one side's text lists.
    pub fn items(text: &str) -> impl Iterator<Item = &str> {
        text.split([' ', '\t', ',']).filter(|word| !word.is_empty())
    }
}

/// Reads the squares of one side, as a [`Region`] has them.
pub fn read_squares(geometry: Geometry, text: &str) -> Result<Bitboard, String> {
    let part = |word: &str| match (word.strip_prefix('*'), word.strip_suffix('*')) {
        (Some(""), _) => Some(geometry.all()),
        (Some(rank), _) => {
            geometry.parse_square(&format!("a{rank}")).map(|at| geometry.rank_of(at))
        }
        (_, Some(file)) => geometry.read_files(file).ok().filter(|_| file.len() == 1),
        _ => geometry.parse_square(word).map(Bitboard::of),
    };
    Region::items(text).try_fold(Bitboard::EMPTY, |all, word| {
        let cause =
            || format!("`{word}` is not a square, rank or file of this board, like d4, *8 or a*");
        Ok(all | part(word).ok_or_else(cause)?)
    })
}

fn write(geometry: Geometry, squares: Bitboard) -> String {
    let (mut left, mut words) = (squares & geometry.all(), Vec::new());
    if left == geometry.all() {
        return "*".into();
    }
    while let Some(first) = left.first() {
        let rank = geometry.rank_of(first);
        let is_whole = rank & left == rank;
        words.push(match is_whole {
            true => format!("*{}", geometry.rank(first) + 1),
            false => geometry.name(first),
        });
        left &= !if is_whole { rank } else { Bitboard::of(first) };
    }
    words.join(" ")
}

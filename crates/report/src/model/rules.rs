//! The game that was measured.

use std::collections::BTreeMap;

use dasapada_rules::survey::Mark;
use serde::Serialize;

/// A file and a rank, from 0.
pub type Place = [usize; 2];

#[derive(Clone, Debug, Default, Serialize)]
pub struct Rules {
    pub files: usize,
    pub ranks: usize,
    pub sentences: Vec<String>,
    /// Every type that can appear, with or without a value.
    pub pieces: Vec<PieceRules>,
    /// As a file that stands alone.
    pub definition: String,
    /// Pieces are put on the board, and none ever moves.
    #[serde(skip)]
    pub only_placing: bool,
    #[serde(skip)]
    pub scenery: Scenery,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PieceRules {
    pub letter: char,
    pub name: String,
    pub guess: Option<f64>,
    pub moves: String,
    pub diagram: Option<Diagram>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagram {
    pub seat: usize,
    pub from: Place,
    pub marks: BTreeMap<Mark, Vec<Place>>,
}

/// What stands on a board.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Each piece's square, seat and letter.
    pub men: Vec<(Place, usize, char)>,
    pub blocked: Vec<Place>,
}

/// What a drawing of a board needs. Serialised, it is the `Scenery` of `board.js`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scenery {
    pub files: usize,
    pub ranks: usize,
    /// Rank by rank, from a1.
    pub squares: Vec<SquareScenery>,
    /// Of every type, by its letter.
    pub looks: BTreeMap<char, Look>,
    /// Whether the first player is called Black, and so has the dark pieces.
    pub dark_first: bool,
    #[serde(skip)]
    pub start: Picture,
}

#[derive(Clone, Debug, Serialize)]
pub struct SquareScenery {
    pub place: Place,
    pub dark: bool,
    /// Where moves are written with numbers.
    pub number: Option<u8>,
    /// Walls divide squares that differ in this.
    pub room: usize,
}

/// How one type of piece is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Look {
    pub name: String,
    pub glyph: &'static str,
    /// In degrees, clockwise. Problemists turn the usual glyphs to stand for fairy pieces.
    pub turn: u16,
    /// Whether its letter is added, as the glyph alone doesn't say how it moves.
    pub badge: bool,
    /// The letter of its other face.
    pub flips_to: Option<char>,
}

//! A type of piece, compiled from its definition.

use crate::Player;
use crate::definition::PieceDefinition;
use crate::document::KeyError;
use crate::movement::{Path, Step, bent_paths, betza};

/// The most bent paths that one piece may list.
const MAX_SHAPES: usize = 16;

#[derive(Clone, Debug)]
pub struct PieceType {
    /// In upper case.
    pub letter: char,
    pub name: String,
    pub royal: bool,
    /// A pawn promotes, and its moves count as progress.
    pub pawn: bool,
    pub paths: Vec<Path>,
}

impl PieceType {
    pub(crate) fn compile(key: &str, definition: &PieceDefinition) -> Result<Self, KeyError> {
        let wrong =
            |field: &str, cause: String| KeyError::new(format!("pieces.{key}{field}"), cause);
        let letter = key.parse().ok().filter(char::is_ascii_uppercase);
        let letter =
            letter.ok_or_else(|| wrong("", "a piece's key is one letter, A to Z".into()))?;
        if definition.royal && definition.pawn {
            return Err(wrong("", "a piece can't be both royal and a pawn".into()));
        }
        if definition.paths.len() > MAX_SHAPES {
            return Err(wrong(".paths", format!("a piece has at most {MAX_SHAPES} paths")));
        }
        let legs = betza::parse(definition.moves.as_deref().unwrap_or_default());
        let legs = legs.map_err(|error| wrong(".moves", error.to_string()))?;
        let mut paths: Vec<_> = legs.iter().map(betza::Leg::path).collect();
        for (index, shape) in definition.paths.iter().enumerate() {
            paths.extend(
                bent_paths(shape).map_err(|cause| wrong(&format!(".paths[{index}]"), cause))?,
            );
        }
        if paths.is_empty() {
            return Err(wrong("", "the piece has no move: give it `moves` or `paths`".into()));
        }
        let name = definition.name.clone().unwrap_or_else(|| key.into());
        Ok(Self { letter, name, royal: definition.royal, pawn: definition.pawn, paths })
    }

    /// The letter in FEN: upper case for White.
    pub fn letter_for(&self, player: Player) -> char {
        if player == Player::WHITE { self.letter } else { self.letter.to_ascii_lowercase() }
    }

    /// The steps of all the piece's paths.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.paths.iter().flat_map(|path| &path.steps)
    }

    /// Whether the piece moves to its left as it does to its right.
    pub(crate) fn is_even_handed(&self) -> bool {
        self.paths.iter().all(|path| {
            let mut mirrored = path.clone();
            mirrored.steps.iter_mut().for_each(|step| step.offset.0 *= -1);
            self.paths.contains(&mirrored)
        })
    }
}

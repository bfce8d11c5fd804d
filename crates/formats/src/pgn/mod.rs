//! Games in PGN, and in PDN, which is the same but for its moves, positions and results.

mod game_type;
mod read;
mod recordable;
mod replay;
mod san;
mod scribe;
mod tags;
mod write;

use dasapada_rules::Definition;
use dasapada_rules::definition::Family;

pub use read::{GameFile, Recorded, Step};
pub use recordable::Recordable;
pub use replay::first_position;
pub use scribe::{Entry, Scribe, network_name};
use tags::PGN_GAME;
pub use tags::Rulebook;
pub use write::{Note, numbered, write};

/// A notation for whole games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Portable Game Notation, for the chess and four-handed families.
    #[default]
    Pgn,
    /// Portable Draughts Notation, for the jumping family and solitaires.
    Pdn,
}

impl Notation {
    /// The one in which a game is recorded.
    #[doc(hidden)]
    pub fn of(definition: &Definition) -> Self {
        match definition.family {
            Family::Jumping | Family::Solitaire => Self::Pdn,
            Family::Chess | Family::Placement | Family::FourHanded => Self::Pgn,
        }
    }

    /// The one that a file's extension names.
    pub fn named(file: &str) -> Option<Self> {
        match file.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "pgn" => Some(Self::Pgn),
            "pdn" => Some(Self::Pdn),
            _ => None,
        }
    }
}

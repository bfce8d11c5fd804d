//! The keys of a definition, after inheritance. `docs/definitions.md` describes each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::document::{KeyError, keyword};

/// The newest version of the definition format.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// Only ever seen by serde as a candidate for a misspelt key: loading resolves it.
    #[serde(default, skip_serializing)]
    extends: Option<String>,
    #[serde(default)]
    pub name: String,
    pub inventor: Option<String>,
    pub source: Option<String>,
    #[serde(default)]
    pub assumptions: Vec<String>,
    #[serde(default, deserialize_with = "keyword")]
    pub family: Family,
    pub board: String,
    #[serde(default)]
    pub dark_squares_only: bool,
    pub array: Option<String>,
    pub start: Option<String>,
    #[serde(default)]
    pub en_passant: bool,
    pub castling: Option<Castling>,
    pub promotion: Option<Promotion>,
    #[serde(default)]
    pub endings: Endings,
    pub pieces: BTreeMap<String, PieceDefinition>,
    /// Values that the inventor guessed. Reports show them; nothing else reads them.
    #[serde(default)]
    pub guesses: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    /// One piece is captured at a time, by moving onto it.
    #[default]
    Chess,
    /// Pieces are captured in chains, by jumping over them.
    Jumping,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PieceDefinition {
    pub name: Option<String>,
    pub moves: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paths: Vec<PathShape>,
    pub jumps: Option<String>,
    pub royal: bool,
    pub pawn: bool,
}

/// A bent or circular path of single steps, in every rotation and reflection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PathShape {
    /// The first step, in Betza notation.
    pub first: String,
    /// The turn before each further step, in degrees. The list repeats.
    pub turns: Vec<i32>,
    pub steps: Option<u8>,
    /// The piece may stop on an empty square only after a multiple of this many steps.
    pub move_every: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Castling {
    pub partner: String,
    /// The file that the king goes to when it castles toward the last file.
    pub right: String,
    pub left: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Promotion {
    pub rank: Option<u8>,
    pub to: Option<String>,
    pub lost_only: bool,
    pub one_of_each: bool,
    pub other_colour: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Endings {
    #[serde(deserialize_with = "keyword")]
    pub stalemate: Stalemate,
    #[serde(deserialize_with = "keyword")]
    pub baring: Baring,
    pub repetitions: u8,
    pub no_progress: u16,
    pub insufficient_material: bool,
    pub countdowns: Vec<Countdown>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stalemate {
    #[default]
    Draw,
    StalematerWins,
    StalematedWins,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Baring {
    #[default]
    None,
    Wins,
    WinsUnlessReturned,
}

/// Against a lone promoted piece, up to `pieces` pieces including a promoted one have `moves` to win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Countdown {
    pub pieces: u8,
    pub moves: u16,
}

impl Definition {
    /// A definition file that stands alone, and reads back as this one.
    pub fn to_toml(&self) -> String {
        let keys = toml::to_string(self).expect("every key has a TOML form");
        format!("format = {FORMAT}\n{keys}")
    }

    /// Whether the two describe the same game, whatever they call it and say about it.
    pub fn same_rules(&self, other: &Self) -> bool {
        let bare = |definition: &Self| {
            let mut bare = Self {
                name: String::new(),
                inventor: None,
                source: None,
                assumptions: Vec::new(),
                guesses: BTreeMap::new(),
                ..definition.clone()
            };
            bare.pieces.values_mut().for_each(|piece| piece.name = None);
            bare
        };
        bare(self) == bare(other)
    }

    /// Refuses keys that the family has no use for, as ignoring one would change the game.
    pub(crate) fn check_keys(&self) -> Result<(), KeyError> {
        use Family::{Chess, Jumping};
        let promotion = self.promotion.clone().unwrap_or_default();
        let mut keys = vec![
            ("dark_squares_only".to_owned(), self.dark_squares_only, Jumping),
            ("endings.countdowns".into(), !self.endings.countdowns.is_empty(), Jumping),
            ("en_passant".into(), self.en_passant, Chess),
            ("castling".into(), self.castling.is_some(), Chess),
            ("endings.baring".into(), self.endings.baring != Baring::None, Chess),
            ("endings.insufficient_material".into(), self.endings.insufficient_material, Chess),
            ("promotion.lost_only".into(), promotion.lost_only, Chess),
            ("promotion.one_of_each".into(), promotion.one_of_each, Chess),
            ("promotion.other_colour".into(), promotion.other_colour.is_some(), Chess),
        ];
        for (letter, piece) in &self.pieces {
            keys.push((format!("pieces.{letter}.jumps"), piece.jumps.is_some(), Jumping));
            keys.push((format!("pieces.{letter}.royal"), piece.royal, Chess));
        }
        if let Some((key, _, family)) = keys.iter().find(|(_, set, of)| *set && *of != self.family)
        {
            let family = if *family == Chess { "chess" } else { "jumping" };
            return Err(KeyError::new(
                key,
                format!("only a game with `family = \"{family}\"` has this"),
            ));
        }
        if self.endings.repetitions == 1 {
            let cause = "every position occurs once: use 2 or more, or 0 for no such draw";
            return Err(KeyError::new("endings.repetitions", cause));
        }
        for (letter, guess) in &self.guesses {
            let cause = match (self.pieces.contains_key(letter), guess.is_finite()) {
                (false, _) => format!("no piece has the letter `{letter}`"),
                (_, false) => "a guess is a finite number".into(),
                _ => continue,
            };
            return Err(KeyError::new(format!("guesses.{letter}"), cause));
        }
        Ok(())
    }
}

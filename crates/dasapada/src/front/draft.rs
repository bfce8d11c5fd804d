//! A definition that is being edited. Changes keep its comments and its order.

use std::path::{Path, PathBuf};

use dasapada_rules::Variant;
use dasapada_rules::definition::inheritance::keys_of_moves;
use dasapada_rules::document::{Document, FileError};
use serde::Deserialize;
use serde_json::{Value, json};

use super::array::{Cells, keys_for};
use super::keys::with_key;
use crate::built_in::CATALOG;
use crate::{Error, Game};

/// Of a key, which is far deeper than any that a definition has.
const MOST_PARTS: usize = 8;

/// A key with the tables around it, and its new value. Null leaves the game without that key.
#[derive(Deserialize)]
pub struct Change {
    pub key: Vec<String>,
    pub value: Value,
}

pub struct Draft<'a> {
    /// Where it is kept, or would be.
    pub path: PathBuf,
    pub text: String,
    /// The canonical folder outside which no parent is read.
    pub fence: &'a Path,
}

impl Draft<'_> {
    fn document(&self) -> Result<Document, FileError> {
        CATALOG.keys_of(&self.path, &self.text, Some(self.fence))
    }

    /// With all that it inherits.
    pub fn keys(&self) -> Result<Value, Error> {
        Ok(json!(self.document()?.table))
    }

    pub fn game(&self) -> Result<Game, Error> {
        let id = self.path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Game(Variant::compile(id, &self.document()?)?.into()))
    }

    /// An error's message, with the line of this text and the key that it is about, where it names them.
    pub fn fault(&self, error: &Error) -> Value {
        let whole = error.to_string();
        let own = whole.strip_prefix(&format!("{}:", self.path.display()));
        let (place, cause) = own.unwrap_or(&whole).split_once(' ').unwrap_or(("", &whole));
        let line = own.and_then(|_| place.split(':').next()?.parse::<usize>().ok());
        let key = cause.strip_prefix('`').and_then(|rest| rest.split_once("`: ")).map(|it| it.0);
        json!({ "message": if own.is_some() { cause } else { &whole }, "line": line, "key": key })
    }

    pub fn apply(&mut self, Change { key, value }: &Change) -> Result<(), Error> {
        let key: Vec<_> = key.iter().map(String::as_str).collect();
        let at =
            |keys: &Value, key: &[&str]| key.iter().fold(keys, |keys, part| &keys[part]).clone();
        let before = self.keys()?;
        self.set(&key, value)?;
        if value.is_null() && !at(&self.keys()?, &key).is_null() {
            self.set(&key, &false.into())?;
        }
        // A piece that sets its own moves inherits none of its bent paths and the like.
        if let ["pieces", letter, "moves"] = key[..] {
            let after = self.keys()?;
            for other in keys_of_moves().filter(|key| !["moves", "immobile"].contains(key)) {
                let key = ["pieces", letter, other];
                if at(&after, &key).is_null() && !at(&before, &key).is_null() {
                    self.set(&key, &at(&before, &key))?;
                }
            }
        }
        Ok(())
    }

    /// Sets the board's size and the initial position.
    pub fn arrange(&mut self, cells: &Cells) -> Result<(), Error> {
        let (keys, size) =
            (self.keys()?, format!("{}x{}", cells.first().map_or(0, Vec::len), cells.len()));
        if keys["board"] != size {
            self.set(&["board"], &size.into())?;
        }
        let mut values = ["array", "black_array", "start"].into_iter().zip(keys_for(cells, &keys));
        values.try_for_each(|(key, value)| self.set(&[key], &value.into()))
    }

    /// Sets a key of this text alone, or for null removes it.
    fn set(&mut self, key: &[&str], value: &Value) -> Result<(), Error> {
        if !(1..=MOST_PARTS).contains(&key.len()) {
            return Err(Error::new(format!("a key has 1 to {MOST_PARTS} parts")));
        }
        self.text = with_key(&self.text, key, value).map_err(Error::new)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(text: &str, changes: Value) -> Draft<'static> {
        let mut draft =
            Draft { path: "mine.toml".into(), text: text.into(), fence: Path::new("/nowhere") };
        serde_json::from_value::<Vec<Change>>(changes)
            .unwrap()
            .iter()
            .for_each(|it| draft.apply(it).unwrap());
        draft
    }

    #[test]
    fn changes_keep_comments_order_and_letter_case() {
        let text = "# Mine\nExtends = 'chess'\n# Who\ninventor = 'me' # sic\nNAME = 'A' # a\n\n[Pieces]\n# Leaps\nn = { moves = 'N' }\n";
        let draft = changed(
            text,
            json!([
                { "key": ["name"], "value": "B" },
                { "key": ["inventor"], "value": null },
                { "key": ["pieces", "N", "name"], "value": "horse" },
                { "key": ["castling"], "value": null },
                { "key": ["endings", "repetitions"], "value": 2 },
            ]),
        );
        assert_eq!(
            draft.text,
            "# Mine\nExtends = 'chess'\n# Who\n# sic\nNAME = \"B\" # a\ncastling = false\n\n[Pieces]\n# Leaps\n\
             n = { moves = 'N', name = \"horse\" }\n\n[endings]\nrepetitions = 2\n"
        );
        draft.game().unwrap();
    }

    #[test]
    fn new_moves_leave_a_piece_its_inherited_paths() {
        let paths = |draft: Draft| draft.keys().unwrap()["pieces"]["D"]["paths"].clone();
        let before = paths(changed("extends = 'dervish'", json!([])));
        let after = paths(changed(
            "extends = 'dervish'",
            json!([{ "key": ["pieces", "D", "moves"], "value": "W" }]),
        ));
        assert!(before.is_array() && before == after);
    }

    #[test]
    fn a_fault_has_its_line_and_key() {
        let draft = changed("extends = 'chess'\n\npieces.N.moves = 'Y'", json!([]));
        let fault = draft.fault(&draft.game().unwrap_err());
        assert!(fault["line"] == 3 && fault["key"] == "pieces.N.moves", "{fault}");
    }

    #[test]
    fn every_board_that_is_set_up_again_is_the_same() {
        for id in [
            "chess",
            "draughts",
            "chaturaji",
            "shogi",
            "horde",
            "omega",
            "damary-solitaire",
            "flipello",
            "seirawan",
        ] {
            let mut draft = changed(&format!("extends = '{id}'"), json!([]));
            let fen = draft.game().unwrap().start().fen();
            let cells = |rank: &str| {
                let marked = rank.replace(|it: char| it.is_ascii_digit(), "");
                let mut cells = Vec::<String>::new();
                let mut signs = rank.chars().peekable();
                while let Some(sign) = signs.next() {
                    let run = sign.to_digit(10).map(|it| {
                        signs
                            .next_if(char::is_ascii_digit)
                            .map_or(it, |next| 10 * it + next as u32 - 48)
                    });
                    let piece =
                        || String::from_iter([sign].into_iter().chain(signs.next_if_eq(&'\'')));
                    cells.extend(run.map_or_else(
                        || vec![{ piece }()],
                        |run| vec![String::new(); run as usize],
                    ));
                }
                assert_eq!(cells.concat(), marked);
                cells
            };
            let board: Vec<_> =
                fen.split([' ', '[']).next().unwrap().rsplit('/').map(cells).collect();
            draft.arrange(&board).unwrap();
            assert_eq!(draft.game().unwrap().start().fen(), fen, "{}", draft.text);
        }
    }
}

//! Which built-in game a record is of.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use dasapada_rules::document::{Document, FileError};
use dasapada_rules::{Variant, shell_word, with_game};

use super::{Notation, Recorded, Step};
use crate::Catalog;

/// The games that each notation stands for unless a tag says otherwise, and PDN's number for its own.
pub const PGN_GAME: &str = "chess";
pub const PDN_GAME: &str = "draughts";
pub const PDN_TYPE: &str = "20";
/// What programs put in the `Variant` tag of those games.
const USUAL: [&str; 4] = ["", "standard", "normal", "from position"];
/// The board of the other games that PDN is commonly used for.
const SMALL_BOARD: &str = "board = '8x8'\narray = 'M*/M*/M*'";
const SMALL_BOARD_SQUARES: usize = 32;

impl Recorded {
    /// Its `Variant` tag, if that names another game than `variant`. Programs differ in letter case
    /// and spaces, and beside `GameType` the tag is free text.
    pub fn other_variant(&self, variant: &Variant) -> Option<&str> {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let tag = self.tag("Variant").filter(|_| self.tag("GameType").is_none())?;
        let mut names = USUAL.into_iter().chain([&*variant.id, &*variant.definition.name]);
        let is_usual = self.notation == Notation::Pdn && letters(tag).starts_with("international");
        (!is_usual && !names.any(|name| letters(name) == letters(tag))).then_some(tag)
    }
}

/// Finds the rules of the games of one file, and loads each set once.
pub struct Rulebook<'a> {
    catalog: &'a Catalog,
    /// Stands for the file in errors, and in the commands that they suggest.
    file: &'a str,
    loaded: HashMap<String, Arc<Variant>>,
    small_board: Option<Variant>,
}

impl<'a> Rulebook<'a> {
    pub fn new(catalog: &'a Catalog, file: &'a str) -> Self {
        Self { catalog, file, loaded: HashMap::new(), small_board: None }
    }

    /// The built-in game that a record's tags name. A tag is never taken for a path.
    pub fn rules_of(&mut self, record: &Recorded) -> Result<Arc<Variant>, FileError> {
        let place = format!("{}:{}", self.file, record.line);
        let id = self.id_of(record);
        if record.tag("Rules") == Some("custom") || !self.is_built_in(&id) {
            let cause = format!("the rules of `{id}` are not built in; {}", self.advice(&id));
            return Err(FileError::new(place, cause));
        }
        if !self.loaded.contains_key(&id) {
            self.loaded.insert(id.clone(), self.catalog.load(&id)?.into());
        }
        let is_unnamed = record.tag("GameType").is_none() && record.tag("Variant").is_none();
        if is_unnamed && id == PDN_GAME && self.looks_small(record)? {
            let cause = format!(
                "this looks like a game on an 8×8 board, and no `GameType` tag says which it is. If it is on 10×10, \
                 use `dasapada show {PDN_GAME} --replay {}`",
                shell_word(self.file)
            );
            return Err(FileError::new(place, cause));
        }
        Ok(self.loaded[&id].clone())
    }

    fn is_built_in(&self, id: &str) -> bool {
        self.catalog.ids().any(|known| known == id)
    }

    fn id_of(&self, record: &Recorded) -> String {
        let name = record.tag("Variant").unwrap_or_default().to_lowercase();
        let is_usual = USUAL.contains(&&*name);
        match record.tag("GameType").filter(|kind| !kind.is_empty()) {
            _ if self.is_built_in(&name) => name,
            // Beside this tag, `Variant` is free text.
            Some(kind) => match kind.split(',').map(str::trim).collect::<Vec<_>>()[..] {
                [PDN_TYPE] | [PDN_TYPE, _] | [PDN_TYPE, _, "10", "10", ..] => PDN_GAME.into(),
                _ => format!("GameType {kind}"),
            },
            None if record.notation == Notation::Pgn && is_usual => PGN_GAME.into(),
            None if record.notation == Notation::Pdn
                && (is_usual || name.starts_with("international")) =>
            {
                PDN_GAME.into()
            }
            None => record.tag("Variant").unwrap_or_default().into(),
        }
    }

    /// A whole command, if a definition with that id is where one is usually kept.
    fn advice(&self, id: &str) -> String {
        let (name, file) = (format!("{id}.toml"), shell_word(self.file));
        let places = [
            name.clone().into(),
            Path::new(self.file).with_file_name(&name),
            Path::new("runs").join(id).join("rerun").join(&name),
        ];
        let is_plain = !id.contains(['/', '\\', ':']) && !id.starts_with(['-', '.']);
        match places.iter().find(|path| is_plain && path.is_file()) {
            Some(path) => format!(
                "if {0} has them, use `dasapada show {0} --replay {file}`",
                shell_word(&path.to_string_lossy())
            ),
            None => format!("give `show` the path of their definition, and then `--replay {file}`"),
        }
    }

    /// Whether a record keeps to the squares of an 8×8 board, and doesn't replay on the large one
    /// alone. Coordinates mean the same on both boards, so with those a replay there is enough.
    fn looks_small(&mut self, record: &Recorded) -> Result<bool, FileError> {
        let steps = record.steps.iter().map(|(Step::Move(text) | Step::SetUp(text), _)| &**text);
        let parts = steps.chain(record.tag("FEN")).flat_map(|text| text.split(':'));
        let mut is_numeric = false;
        for part in parts.filter(|part| !part.starts_with(['H', 'F'])) {
            let has_coordinates = part.contains(|c| ('a'..='j').contains(&c));
            let most = if has_coordinates { 8 } else { SMALL_BOARD_SQUARES };
            let numbers = part.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>);
            let highest = numbers.max().unwrap_or(0);
            if highest > most || part.contains(['i', 'j']) {
                return Ok(false);
            }
            is_numeric |= !has_coordinates && highest > 0;
        }
        // Without moves to go by, only the result tells: international draughts has results of its own.
        if record.steps.iter().all(|(step, _)| step.as_move().is_none()) {
            return Ok(
                is_numeric && matches!(record.tag("Result"), Some("1-0" | "0-1" | "1/2-1/2"))
            );
        }
        let small = match &mut self.small_board {
            Some(small) => small,
            none => none.insert(
                self.catalog.load_changed(PDN_GAME, Document::generated("8x8", SMALL_BOARD)?)?,
            ),
        };
        let replays = |variant: &Variant, record: &Recorded, plies| with_game!(&variant.rules, game => record.replay(game, "", plies).is_ok());
        if replays(&self.loaded[PDN_GAME], record, usize::MAX) {
            return Ok(is_numeric && replays(small, record, usize::MAX));
        }
        // The games on 8×8 differ in their captures and in who starts, so only the first move is tried.
        let mut black_first = record.clone();
        black_first.tags.insert(0, ("FEN".into(), "B:W21-32:B1-12".into()));
        Ok(replays(small, record, 1) || replays(small, &black_first, 1))
    }
}

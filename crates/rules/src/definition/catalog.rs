//! Finding a definition by id or path, and laying it over its parents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::ini::IniFile;
use super::{Definition, FORMAT};
use crate::document::{Document, FileError, KeyError};
use crate::{Rules, did_you_mean};

/// The longest chain of `extends`.
const MAX_DEPTH: usize = 32;

/// What describes one game only, and so is never inherited.
const OWN_KEYS: [&str; 5] = ["name", "inventor", "source", "claims", "guesses"];

/// Tables whose presence turns a mechanism on.
const SWITCHES: [&str; 9] = [
    "passing",
    "castling",
    "promotion",
    "shuffle",
    "double_move",
    "drops",
    "goal",
    "dice",
    "stakes",
];

/// The keys that give a piece its moves.
const MOVES: [&str; 3] = ["moves", "paths", "chains"];

/// A game, ready to play.
#[derive(Clone)]
pub struct Variant {
    /// The built-in id, the file's name without its extension, or the section's name.
    pub id: String,
    /// Whether the id alone loads it.
    pub is_built_in: bool,
    pub definition: Definition,
    pub rules: Rules,
}

impl Variant {
    /// Reads back [`Definition::to_toml`]. `name` stands for the text in errors.
    pub fn from_toml(id: &str, name: &str, text: &str) -> Result<Self, FileError> {
        let mut document = Document::parse(name, text)?;
        document.take_format(FORMAT)?;
        Self::compile(id.into(), &document)
    }

    fn compile(id: String, document: &Document) -> Result<Self, FileError> {
        let mut definition: Definition = document.deserialize()?;
        if definition.name.is_empty() {
            definition.name.clone_from(&id);
        }
        let rules = Rules::compile(&definition).map_err(|error| document.blame(error))?;
        Ok(Self { id, is_built_in: false, definition, rules })
    }
}

/// The built-in definitions, by id.
pub struct Catalog {
    games: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq)]
enum Origin {
    BuiltIn(String),
    File(PathBuf),
    /// An ini file, and the name of a section of it.
    Section(PathBuf, String),
}

impl Catalog {
    /// Takes pairs of an id and the text of its definition.
    pub fn new(games: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { games: games.into_iter().collect() }
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.games.keys().map(String::as_str)
    }

    /// Loads a built-in id, the path of a definition file, or `FILE.ini:SECTION`.
    pub fn load(&self, game: &str) -> Result<Variant, FileError> {
        self.load_from(game, Path::new(""))
    }

    /// The same, with a path taken relative to `folder`.
    pub fn load_from(&self, game: &str, folder: &Path) -> Result<Variant, FileError> {
        let origin = self.origin(game, folder)?;
        let is_built_in = matches!(origin, Origin::BuiltIn(_));
        let variant = Variant::compile(origin.id(), &self.resolve(origin, &mut Vec::new())?)?;
        Ok(Variant { is_built_in, ..variant })
    }

    /// Loads a game as a file would that extends it with `changes`. It keeps its name and credit.
    pub fn load_changed(&self, game: &str, mut changes: Document) -> Result<Variant, FileError> {
        let origin = self.origin(game, Path::new(""))?;
        if let Some(key) =
            ["extends", "format"].iter().find(|&&key| changes.table.contains_key(key))
        {
            return Err(changes.blame(KeyError::new(key, "this key is no rule of the game")));
        }
        let (id, parent) = (origin.id(), self.resolve(origin, &mut Vec::new())?);
        for key in ["name", "inventor", "source"] {
            if let Some(value) = parent.table.get(key) {
                changes.table.entry(key).or_insert_with(|| value.clone());
            }
        }
        extend(&mut changes, parent);
        settle_switches(&mut changes.table);
        Variant::compile(id, &changes)
    }

    fn origin(&self, game: &str, folder: &Path) -> Result<Origin, FileError> {
        self.find(game, folder).map_err(|cause| FileError::new("game", cause))?.settled()
    }

    /// The keys of a built-in game, without the cost of compiling it.
    pub fn definition(&self, id: &str) -> Result<Definition, FileError> {
        self.resolve(self.origin(id, Path::new(""))?, &mut Vec::new())?.deserialize()
    }

    /// A path is taken relative to `folder`.
    fn find(&self, game: &str, folder: &Path) -> Result<Origin, String> {
        let id = game.trim().to_lowercase();
        if self.games.contains_key(&id) {
            return Ok(Origin::BuiltIn(id));
        }
        let (file, section) = game.trim().rsplit_once(':').unwrap_or_default();
        if let Some((file, section)) = [(game.trim(), ""), (file.trim_end(), section)]
            .into_iter()
            .find(|(file, _)| is_ini(file))
        {
            return Ok(Origin::Section(folder.join(file), section.trim().into()));
        }
        let path = folder.join(game);
        if id.ends_with(".toml") || game.contains(['/', '\\']) || path.is_file() {
            return Ok(Origin::File(path));
        }
        let hint = match did_you_mean(&id, &self.ids().collect::<Vec<_>>()) {
            hint if hint.is_empty() => {
                "; `dasapada games` lists the ids, and FILE.ini:SECTION names a section".into()
            }
            hint => hint,
        };
        Err(format!("`{game}` is neither a built-in id nor a .toml file{hint}"))
    }

    /// `children` are the files that led here.
    fn resolve(&self, origin: Origin, children: &mut Vec<Origin>) -> Result<Document, FileError> {
        let (mut document, folder) = match &origin {
            Origin::BuiltIn(id) => (Document::parse(&format!("{id}.toml"), &self.games[id])?, None),
            Origin::File(path) => (Document::read(path)?, path.parent()),
            Origin::Section(path, name) => {
                let text = IniFile::read(path)?.definition(name)?.to_toml();
                (Document::generated(&format!("{}:{name}", path.display()), &text)?, None)
            }
        };
        document.take_format(FORMAT)?;
        if let Some(extends) = document.table.remove("extends") {
            let wrong = |cause: String| document.blame(KeyError::new("extends", cause));
            let name = extends
                .as_str()
                .ok_or_else(|| wrong("expected a game's id or path in quotes".into()))?;
            let parent = self.find(name, folder.unwrap_or(Path::new(""))).map_err(wrong)?;
            if let Origin::File(path) | Origin::Section(path, _) = &parent
                && !path.is_file()
            {
                return Err(wrong(format!("there is no file {}", path.display())));
            }
            children.push(origin.canonical());
            if children.contains(&parent.canonical()) {
                return Err(wrong(format!("`{name}` leads back to this file")));
            }
            if children.len() > MAX_DEPTH {
                return Err(wrong(format!("the chain of parents is longer than {MAX_DEPTH}")));
            }
            extend(&mut document, self.resolve(parent, children)?);
        }
        settle_switches(&mut document.table);
        Ok(document)
    }
}

fn extend(child: &mut Document, mut parent: Document) {
    prepare_inheritance(&mut child.table, &mut parent.table);
    child.inherit(parent);
}

fn settle_switches(table: &mut Table) {
    for key in SWITCHES {
        // Switching off what no parent switched on is no mistake.
        match table.get(key).and_then(Value::as_bool) {
            Some(false) => drop(table.remove(key)),
            Some(true) => drop(table.insert(key.into(), Table::new().into())),
            None => {}
        }
    }
    if table.get("promotions") == Some(&Value::Boolean(false)) {
        table.remove("promotions");
    }
}

pub fn is_ini(file: &str) -> bool {
    file.to_lowercase().ends_with(".ini")
}

impl Origin {
    /// With a section's name as its file has it.
    fn settled(self) -> Result<Self, FileError> {
        let Self::Section(path, name) = self else { return Ok(self) };
        let name = IniFile::read(&path)?.title(&name)?.into();
        Ok(Self::Section(path, name))
    }

    fn id(&self) -> String {
        match self {
            Self::BuiltIn(id) => id.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            // An id names a folder.
            Self::Section(_, name) => {
                name.replace(|c: char| c.is_control() || "/\\.".contains(c), "_")
            }
        }
    }

    fn canonical(&self) -> Self {
        match self {
            Self::File(path) => Self::File(path.canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }
}

/// Applies the exceptions to "a child takes every key that it doesn't set".
fn prepare_inheritance(child: &mut Table, parent: &mut Table) {
    for key in OWN_KEYS {
        parent.remove(key);
    }
    for key in SWITCHES {
        if child.get(key) == Some(&Value::Boolean(true)) && parent.contains_key(key) {
            child.remove(key);
        }
    }
    replace_together(child, parent, &["array", "start"], &["black_array"]);
    if let (Some(Value::Table(own)), Some(Value::Table(inherited))) =
        (child.get("pieces"), parent.get_mut("pieces"))
    {
        for (letter, piece) in own {
            if let (Value::Table(own), Some(Value::Table(inherited))) =
                (piece, inherited.get_mut(letter))
            {
                replace_together(
                    own,
                    inherited,
                    &MOVES,
                    &[
                        "halfling",
                        "overtakes",
                        "initial_files",
                        "initial_ranks",
                        "slide",
                        "local",
                        "immobile",
                    ],
                );
            }
        }
    }
    if let (Some(Value::Array(own)), Some(Value::Array(inherited))) =
        (child.get_mut("assumptions"), parent.get("assumptions"))
    {
        own.splice(0..0, inherited.iter().cloned());
    }
}

/// Keys that say the same thing in different ways: setting one replaces them all, and the keys
/// that `qualify` them.
fn replace_together(child: &Table, parent: &mut Table, keys: &[&str], qualify: &[&str]) {
    if keys.iter().any(|&key| child.contains_key(key)) {
        // A key that the child removes must be there to be removed.
        let is_removed =
            |key: &str| keys.contains(&key) && child.get(key) == Some(&Value::Boolean(false));
        parent
            .retain(|key, _| is_removed(key) || (!keys.contains(&key) && !qualify.contains(&key)));
    }
}

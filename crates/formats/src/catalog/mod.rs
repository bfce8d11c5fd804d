//! Finding a definition by id or path, and laying it over its parents.

mod known;
mod listing;

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use dasapada_rules::definition::inheritance::{extend, settle_switches};
use dasapada_rules::definition::{Definition, FORMAT};
use dasapada_rules::document::{Document, FileError, KeyError};
use dasapada_rules::{Variant, did_you_mean};

use crate::ini::{self, IniFile};
pub use listing::{Listing, plain_name};

/// The longest chain of `extends`.
const MAX_DEPTH: usize = 32;

/// The built-in games: definitions by id, and behind them the games of Fairy-Stockfish.
pub struct Catalog {
    games: BTreeMap<String, String>,
    /// Ids by the [`plain_name`] of all that their games are called.
    names: OnceLock<HashMap<String, String>>,
}

#[derive(Clone, PartialEq)]
enum Origin {
    BuiltIn(String),
    /// A game that Fairy-Stockfish has built in.
    Parent(String),
    File(PathBuf),
    /// An ini file, and the name of a section of it.
    Section(PathBuf, String),
}

/// The way from a definition to its parents.
#[derive(Default)]
struct Lineage<'a> {
    /// The files that led here.
    children: Vec<Origin>,
    /// A canonical folder, outside which no file is read.
    fence: Option<&'a Path>,
}

/// Whether a path, as it is written, never leaves `folder` and leads to nothing hidden there.
fn stays_within(path: &Path, folder: &Path) -> bool {
    let step = |depth: usize, part| match part {
        Component::ParentDir => depth.checked_sub(1),
        Component::Normal(name) => {
            (!name.as_encoded_bytes().starts_with(b".")).then_some(depth + 1)
        }
        _ => Some(depth),
    };
    path.strip_prefix(folder).is_ok_and(|rest| rest.components().try_fold(0, step).is_some())
}

impl Lineage<'_> {
    /// Behind a fence, the answer doesn't tell whether a file outside it exists.
    fn admit(&self, origin: &Origin) -> Result<(), String> {
        let (Origin::File(path) | Origin::Section(path, _)) = origin else { return Ok(()) };
        let is_inside = |fence| {
            stays_within(path, fence)
                && path.canonicalize().is_ok_and(|real| stays_within(&real, fence))
        };
        match self.fence {
            Some(fence) if !(is_inside(fence) && path.is_file()) => {
                Err(format!("there is no file {} in this folder", path.display()))
            }
            None if !path.is_file() => Err(format!("there is no file {}", path.display())),
            _ => Ok(()),
        }
    }
}

impl Catalog {
    /// Takes pairs of an id and the text of its definition.
    pub fn new(games: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { games: games.into_iter().collect(), names: OnceLock::new() }
    }

    /// The ids that have a definition of their own. [`Catalog::list`] has the rest too.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.games.keys().map(String::as_str)
    }

    /// Fairy-Stockfish's games, but for those whose id a definition has taken.
    fn parent_ids(&self) -> impl Iterator<Item = &str> {
        ini::parents().filter(|&id| !self.games.contains_key(id)).map(|id| id as &str)
    }

    /// Whether `id` is that of a built-in game, and so is never taken for a path.
    pub fn has(&self, id: &str) -> bool {
        self.games.contains_key(id) || ini::parents().any(|parent| parent == id)
    }

    /// Loads a built-in id, the path of a definition file, or `FILE.ini:SECTION`.
    pub fn load(&self, game: &str) -> Result<Variant, FileError> {
        self.load_from(game, Path::new(""))
    }

    /// The same, with a path taken relative to `folder`.
    pub fn load_from(&self, game: &str, folder: &Path) -> Result<Variant, FileError> {
        self.compile(self.origin(game, folder)?, None)
    }

    /// The same, reading nothing outside that folder, which is canonical.
    pub fn load_within(&self, game: &str, folder: &Path) -> Result<Variant, FileError> {
        let lineage = Lineage { fence: Some(folder), ..Lineage::default() };
        let origin = self.find(game, folder).and_then(|it| lineage.admit(&it).map(|()| it));
        self.compile(
            origin.map_err(|cause| FileError::new("game", cause))?.settled()?,
            Some(folder),
        )
    }

    fn compile(&self, origin: Origin, fence: Option<&Path>) -> Result<Variant, FileError> {
        let is_built_in = matches!(origin, Origin::BuiltIn(_) | Origin::Parent(_));
        let (id, lineage) = (origin.id(), &mut Lineage { fence, ..Lineage::default() });
        Ok(Variant { is_built_in, ..Variant::compile(id, &self.resolve(origin, lineage)?)? })
    }

    /// The keys, with all that they inherit, that the file at `path` would have if it held `text`.
    /// Nothing is read outside a `fence`, which is canonical.
    pub fn keys_of(
        &self,
        path: &Path,
        text: &str,
        fence: Option<&Path>,
    ) -> Result<Document, FileError> {
        let (document, origin) =
            (Document::of_text(&path.display().to_string(), text)?, Origin::File(path.into()));
        self.inherit(document, &origin, &mut Lineage { fence, ..Lineage::default() })
    }

    /// Loads a game as a file would that extends it with `changes`. It keeps its name and credit.
    pub fn load_changed(&self, game: &str, changes: Document) -> Result<Variant, FileError> {
        let origin = self.origin(game, Path::new(""))?;
        let (id, parent) = (origin.id(), self.resolve(origin, &mut Lineage::default())?);
        Variant::with_changes(id, parent, changes)
    }

    fn origin(&self, game: &str, folder: &Path) -> Result<Origin, FileError> {
        self.find(game, folder).map_err(|cause| FileError::new("game", cause))?.settled()
    }

    /// The keys of a built-in game. One with a definition of its own is not compiled for this.
    pub fn definition(&self, id: &str) -> Result<Definition, FileError> {
        self.resolve(self.origin(id, Path::new(""))?, &mut Lineage::default())?.deserialize()
    }

    /// A path is taken relative to `folder`.
    fn find(&self, game: &str, folder: &Path) -> Result<Origin, String> {
        let id = game.trim().to_lowercase();
        let listed = known::row(&id).and_then(|row| row.same_as).filter(|&id| self.has(id));
        let id = listed.map_or(id, String::from);
        if self.games.contains_key(&id) {
            return Ok(Origin::BuiltIn(id));
        }
        if self.has(&id) {
            return Ok(Origin::Parent(id));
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
        let ids: Vec<_> = self.ids().chain(self.parent_ids()).collect();
        let named = self.id_named(game).map(|id| format!("; the id of that game is `{id}`"));
        let hint = match named.unwrap_or_else(|| did_you_mean(&id, &ids)) {
            hint if hint.is_empty() => {
                "; `dasapada games` lists the ids, and FILE.ini:SECTION names a section".into()
            }
            hint => hint,
        };
        Err(format!("`{game}` is neither a built-in id nor a .toml file{hint}"))
    }

    fn resolve(&self, origin: Origin, lineage: &mut Lineage) -> Result<Document, FileError> {
        let document = match &origin {
            Origin::BuiltIn(id) => Document::parse(&format!("{id}.toml"), &self.games[id])?,
            Origin::Parent(id) => {
                Document::generated(id, &known::parent_definition(id)?.to_toml())?
            }
            Origin::File(path) => Document::read(path)?,
            Origin::Section(path, name) => {
                let text = IniFile::read(path)?.definition(name)?.to_toml();
                Document::generated(&format!("{}:{name}", path.display()), &text)?
            }
        };
        self.inherit(document, &origin, lineage)
    }

    fn inherit(
        &self,
        mut document: Document,
        origin: &Origin,
        lineage: &mut Lineage,
    ) -> Result<Document, FileError> {
        let folder = if let Origin::File(path) = origin { path.parent() } else { None };
        document.take_format(FORMAT)?;
        if let Some(extends) = document.table.remove("extends") {
            let wrong = |cause: String| document.blame(KeyError::new("extends", cause));
            let name = extends
                .as_str()
                .ok_or_else(|| wrong("expected a game's id or path in quotes".into()))?;
            let parent = self.find(name, folder.unwrap_or(Path::new(""))).map_err(wrong)?;
            lineage.admit(&parent).map_err(wrong)?;
            let children = &mut lineage.children;
            children.push(origin.canonical());
            if children.contains(&parent.canonical()) {
                return Err(wrong(format!("`{name}` leads back to this file")));
            }
            if children.len() > MAX_DEPTH {
                return Err(wrong(format!("the chain of parents is longer than {MAX_DEPTH}")));
            }
            extend(&mut document, self.resolve(parent, lineage)?);
        }
        settle_switches(&mut document.table);
        Ok(document)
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
            Self::BuiltIn(id) | Self::Parent(id) => id.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Self::Section(_, name) => ini::section_id(name),
        }
    }

    fn canonical(&self) -> Self {
        match self {
            Self::File(path) => Self::File(path.canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }
}

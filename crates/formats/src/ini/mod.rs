//! Fairy-Stockfish's `variants.ini`, turned into definitions. `docs/ini.md` describes the reading.
//!
//! A section is laid over its parents as that program does it, which gives [`Settings`]. Those are
//! then translated, or refused with the key that can't be.

mod army;
mod castling;
mod clashes;
mod differences;
mod effects;
mod endings;
pub mod export;
mod keys;
mod moves;
mod overlap;
mod placement;
mod promotions;
mod settings;
mod syntax;
mod translate;

use std::path::Path;
use std::sync::LazyLock;

use dasapada_rules::document::{FileError, MAX_MEBIBYTES, check_size, read_text};
use dasapada_rules::{Definition, did_you_mean, shell_word};

pub use keys::lacking_keys;
use settings::Settings;
use syntax::Section;

/// The longest chain of parents.
const MAX_DEPTH: usize = 256;
const MAX_SECTIONS: usize = 2000;

/// The first section holds the defaults, and the others the games that the program has built in.
static BUILT_IN: LazyLock<Vec<Section>> =
    LazyLock::new(|| syntax::sections(include_str!("parents.cfg"), false));

/// The built-in games that a section can inherit from.
pub fn parents() -> impl Iterator<Item = &'static str> {
    BUILT_IN[1..].iter().map(|section| section.name.as_str())
}

/// The board of a built-in game, unless it has a rule that Dasapada lacks. Nothing is compiled.
pub(crate) fn parent_board(name: &str) -> Option<String> {
    let named = |name: &str| BUILT_IN.iter().find(|section| section.name == name);
    let lineage: Vec<_> =
        std::iter::successors(Some(named(name)?), |it| named(it.parent.as_ref()?)).collect();
    let mut settings = Settings::new("", name, None);
    for section in std::iter::once(&BUILT_IN[0]).chain(lineage.into_iter().rev()) {
        settings.apply(section).ok()?;
    }
    let [files, ranks] = ["maxFile", "maxRank"].map(|key| settings.number(key));
    settings.lacking().is_none().then(|| format!("{files}x{ranks}"))
}

/// The id of a section's game, which must be fit to name a folder.
pub fn section_id(name: &str) -> String {
    name.replace(|c: char| c.is_control() || "/\\.".contains(c), "_")
}

pub struct IniFile {
    /// Stands for the file in errors.
    name: String,
    sections: Vec<Section>,
}

impl IniFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::of_text(&path.display().to_string(), &read_text(path, MAX_MEBIBYTES)?)
    }

    /// [`Self::parse`], within the limits of a file.
    pub fn of_text(name: &str, text: &str) -> Result<Self, FileError> {
        check_size(name, text)?;
        let file = Self::parse(name, text);
        match file.sections.get(MAX_SECTIONS) {
            None => Ok(file),
            Some(section) => Err(FileError::new(
                format!("{}:{}", file.name, section.line),
                format!("a file may have at most {MAX_SECTIONS} sections"),
            )),
        }
    }

    /// A fault in the text counts against the section that it is in, and no other.
    pub fn parse(name: &str, text: &str) -> Self {
        Self { name: name.into(), sections: syntax::sections(text, true) }
    }

    /// The sections' names, in order. One that is repeated counts only the first time.
    pub fn names(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let names = self.sections.iter().map(|section| section.name.as_str());
        names.filter(|&name| seen.insert(name)).collect()
    }

    /// The name of the section or built-in game that `name` means. A lone section needs none.
    pub fn find(&self, name: &str) -> Result<&str, FileError> {
        let names = self.names();
        let all = || names.iter().copied().chain(parents().map(|name| name as &str));
        let cause = match (name, &names[..]) {
            ("", [only]) => return Ok(only),
            (_, []) => {
                "there is no section here; one starts with a line such as `[mygame:chess]`".into()
            }
            ("", _) => format!(
                "name a section, as in `{}`; `dasapada games {}` lists them",
                shell_word(&format!("{}:{}", self.name, names[0])),
                shell_word(&self.name)
            ),
            _ => match all()
                .find(|&known| known == name)
                .or_else(|| all().find(|known| is_alike(known, name)))
                .or_else(|| all().find(|known| could_be(known, name)))
            {
                Some(found) => return Ok(found),
                None => format!("there is no section `{name}`{}", did_you_mean(name, &names)),
            },
        };
        Err(FileError::new(&self.name, cause))
    }

    /// What to call the section that `name` means: as the file has it, unless it lost a letter there.
    pub(crate) fn title<'a>(&'a self, name: &'a str) -> Result<&'a str, FileError> {
        let found = self.find(name)?;
        let is_damaged = found.contains(char::REPLACEMENT_CHARACTER);
        Ok(if is_damaged && !name.is_empty() { name } else { found })
    }

    /// The game of a section, which is known to compile.
    pub fn definition(&self, name: &str) -> Result<Definition, FileError> {
        let (title, name) = (self.title(name)?, self.find(name)?);
        let own = self.sections.iter().position(|section| section.name == name);
        let built_in = BUILT_IN.iter().position(|section| section.name == name);
        let line = own.map(|index| self.sections[index].line);
        let mut settings = Settings::new(&self.name, name, line);
        let lineage = self.lineage(
            own.map(|index| (&self.sections[..], index))
                .or(built_in.map(|index| (&BUILT_IN[..], index))),
            &settings,
        )?;
        let first_built_in =
            lineage.iter().find(|section| !section.is_own).map(|section| &section.name);
        let shadowed =
            first_built_in.filter(|&parent| parent != name && self.names().contains(&&**parent));
        for section in std::iter::once(&BUILT_IN[0]).chain(lineage.into_iter().rev()) {
            settings.apply(section)?;
        }
        let file = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy();
        let mut definition =
            translate::definition(&settings, format!("Section {title} of {file}"))?;
        definition.name = title.into();
        if own.is_some() && built_in.is_some() {
            definition.assumptions.push(format!(
                "The section is played as it is written. Fairy-Stockfish would skip it, as it has a `{name}` built in."
            ));
        }
        definition.assumptions.extend(shadowed.map(|parent| {
            format!("The parent `{parent}` is Fairy-Stockfish's own game, as it is there, and not the file's section of that name.")
        }));
        Ok(definition)
    }

    /// A section, given as its list and its place there, and then its ancestors.
    fn lineage<'a>(
        &'a self,
        mut next: Option<(&'a [Section], usize)>,
        settings: &Settings,
    ) -> Result<Vec<&'a Section>, FileError> {
        let mut lineage = Vec::new();
        while let Some((list, index)) = next {
            let section = &list[index];
            lineage.push(section);
            let Some(parent) = &section.parent else { break };
            if lineage.len() > MAX_DEPTH {
                return Err(
                    settings.refusal(format!("the chain of parents is longer than {MAX_DEPTH}"))
                );
            }
            let search = |is_same: fn(&str, &str) -> bool| {
                [(&BUILT_IN[..], BUILT_IN.len()), (list, index)].into_iter().find_map(
                    |(list, end)| {
                        Some((
                            list,
                            list[..end].iter().position(|other| is_same(&other.name, parent))?,
                        ))
                    },
                )
            };
            next = search(|a, b| a == b).or_else(|| search(is_alike));
            if next.is_none() {
                let known: Vec<_> = list[..index]
                    .iter()
                    .map(|other| other.name.as_str())
                    .chain(parents().map(|name| name as &str))
                    .collect();
                let cause = format!(
                    "its parent `{parent}` is neither built in nor a section further up{}",
                    did_you_mean(parent, &known)
                );
                return Err(FileError::new(
                    format!("{}:{}", self.name, section.line),
                    format!("[{}] {cause}", section.name),
                ));
            }
        }
        Ok(lineage)
    }
}

fn is_alike(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// Whether `name` fits one that was saved in Latin-1, and so has lost its accented letters.
fn could_be(saved: &str, name: &str) -> bool {
    let lose = |letter: char| if letter.is_ascii() { letter } else { char::REPLACEMENT_CHARACTER };
    is_alike(saved, &name.chars().map(lose).collect::<String>())
}

//! A game, loaded and checked.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use dasapada_campaign::{Speed, Sweep};
use dasapada_formats::ini::export::{self, Exported};
use dasapada_formats::ini::{IniFile, section_id};
pub use dasapada_formats::pgn::Notation;
use dasapada_rules::definition::Family;
use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, Variant, with_game};

use crate::built_in::CATALOG;
use crate::{Error, Resources};

/// The rules of a game. Clones share them.
///
/// ```
/// let game = dasapada::Game::load("dervish")?;
/// assert_eq!(game.name(), "Dervish Chess");
/// # Ok::<(), dasapada::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(crate) Arc<Variant>);

/// A section of a `variants.ini`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Section {
    /// What follows the file's name and a colon, for [`Game::load`].
    pub name: String,
    /// Its board, as files by ranks, or why it doesn't load.
    pub board: Result<String, Error>,
}

/// A game's rules for Fairy-Stockfish.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IniExport {
    /// The section's name, which is the value of that program's `UCI_Variant` option.
    pub name: String,
    /// One section of a `variants.ini`.
    pub text: String,
    /// The rare cases that the program still judges otherwise. The text has each as a comment.
    pub caveats: Vec<String>,
}

impl Game {
    /// Loads a built-in game by its id, a definition by the path of its `.toml` file, or a section
    /// of a Fairy-Stockfish `variants.ini` as `FILE.ini:SECTION`.
    ///
    /// # Errors
    /// If there is no such game, or its definition is wrong.
    pub fn load(id_or_path: &str) -> Result<Self, Error> {
        Ok(Self(CATALOG.load(id_or_path)?.into()))
    }

    /// Reads a definition from its text. A file that it `extends` is found from the working directory.
    ///
    /// ```
    /// let game = dasapada::Game::from_toml("mine", "extends = 'chess'\npieces.N.moves = 'NW'")?;
    /// assert_eq!(game.name(), "mine");
    /// # Ok::<(), dasapada::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the definition is wrong, or `id` is not fit to name a folder.
    pub fn from_toml(id: &str, text: &str) -> Result<Self, Error> {
        if id.trim_matches('.').is_empty() || id.contains(['/', '\\']) {
            return Err(Error::new(format!(
                "`{id}` can't be a game's id, which also names its folder"
            )));
        }
        let keys = CATALOG.keys_of(format!("{id}.toml").as_ref(), text, None)?;
        Ok(Self(Variant::compile(id.into(), &keys)?.into()))
    }

    /// Reads a `section` of the text of a `variants.ini`, or else its last.
    ///
    /// # Errors
    /// If there is no such section, or it doesn't load.
    pub fn from_ini(text: &str, section: Option<&str>) -> Result<Self, Error> {
        let file = IniFile::of_text("variants.ini", text)?;
        let name = file.find(section.or(file.names().last().copied()).unwrap_or_default())?;
        Self::from_toml(&section_id(name), &file.definition(name)?.to_toml())
    }

    /// The same game once for each value of a `sweep`, which sets one dotted key of its definition.
    /// A value is TOML, or else a string.
    ///
    /// ```
    /// let games = dasapada::Game::sweep("chess", "promotion.to=Q,NB")?;
    /// assert_eq!(games[1].name(), "Chess (promotion.to = NB)");
    /// # Ok::<(), dasapada::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game doesn't load with one of the values.
    pub fn sweep(id_or_path: &str, sweep: &str) -> Result<Vec<Self>, Error> {
        Self::load(id_or_path)?.swept(sweep)
    }

    /// The same for a game that is loaded.
    ///
    /// # Errors
    /// As for [`sweep`](Self::sweep).
    pub fn swept(&self, sweep: &str) -> Result<Vec<Self>, Error> {
        let with_value = |sweep: Sweep| {
            let mut variant =
                sweep.apply(&self.0).map_err(|error| Error::of_argument("sweep", error))?;
            variant.definition.name += &format!(" ({} = {})", sweep.key, sweep.value);
            Ok(Self(variant.into()))
        };
        read_sweep(sweep)?.into_iter().map(with_value).collect()
    }

    /// The sections of a `variants.ini`.
    ///
    /// # Errors
    /// If the file can't be read, or has none.
    pub fn sections(path: impl AsRef<Path>) -> Result<Vec<Section>, Error> {
        let file = IniFile::read(path.as_ref())?;
        let names = file.names();
        file.find(names.first().unwrap_or(&""))?;
        let section = |name: &str| Section {
            name: name.into(),
            board: file.definition(name).map(|game| game.board).map_err(Error::from),
        };
        Ok(names.into_iter().map(section).collect())
    }

    /// The built-in id, the file's name without its extension, or the section's name.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The name that the definition gives.
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }

    /// Whether [`load`](Self::load) finds it by its id alone.
    pub fn is_built_in(&self) -> bool {
        self.0.is_built_in
    }

    /// Whether the two are the same game, whatever they call it and say about it.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.definition.same_rules(&other.0.definition)
    }

    /// The names of the seats, in the order of every list of scores.
    pub fn seats(&self) -> Vec<String> {
        self.0.rules.spec().seats.players()
    }

    /// Whether it is a puzzle for one player, which [`Position::solve`](crate::Position::solve) takes.
    pub fn is_solitaire(&self) -> bool {
        self.0.definition.family == Family::Solitaire
    }

    /// Whether pieces can be held off the board.
    pub(crate) fn has_hands(&self) -> bool {
        self.0.definition.drops.is_some()
            || with_game!(&self.0.rules, game => game.in_hand(&shown_start(game)).count() > 0)
    }

    /// The notation in which its games are recorded.
    pub fn notation(&self) -> Notation {
        Notation::of(&self.0.definition)
    }

    /// The rules as a definition that stands alone.
    pub fn to_toml(&self) -> String {
        self.0.definition.to_toml()
    }

    /// The rules as a section of a `variants.ini`, which Fairy-Stockfish plays with the same moves.
    ///
    /// ```
    /// use dasapada::Game;
    ///
    /// assert!(Game::load("capablanca")?.to_ini()?.text.contains("archbishop = a"));
    /// assert!(Game::load("gorgon")?.to_ini().unwrap_err().to_string().contains("petrifies"));
    /// # Ok::<(), dasapada::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a section can't say some of the rules. The error names each on a line of its own.
    pub fn to_ini(&self) -> Result<IniExport, Error> {
        let Exported { name, text, caveats } = export::section(&self.0)?;
        Ok(IniExport { name, text, caveats })
    }

    /// Where its campaign is kept unless a user says otherwise: `runs/ID`.
    pub fn usual_folder(&self) -> PathBuf {
        Path::new("runs").join(self.id())
    }

    /// Times self-play with an untrained network, for about `time`.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn bench(&self, time: Duration, resources: &Resources) -> Result<Speed, Error> {
        resources.run(|resources| dasapada_campaign::speed(&self.0.rules, time, &resources.monitor))
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.id()).finish()
    }
}

/// Reads `KEY=V1,V2`.
pub(crate) fn read_sweep(sweep: &str) -> Result<Vec<Sweep>, Error> {
    let wrong = |cause: &str| Error::of_argument("sweep", cause);
    let (key, values) = sweep
        .split_once('=')
        .ok_or_else(|| wrong("expected a key and its values, such as promotion.to=Q,R"))?;
    let setting = |value: &str| match key.trim() {
        key if value.is_empty() => {
            Err(wrong(&format!("{key}=: a value is missing; write \"\" for an empty text")))
        }
        key => Ok(Sweep { key: key.into(), value: value.into() }),
    };
    split_values(values).into_iter().map(setting).collect()
}

/// Splits at the commas that are outside brackets and double quotes.
fn split_values(text: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let is_divider = |sign: char| {
        match sign {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        sign == ',' && depth == 0 && !quoted
    };
    text.split(is_divider).map(str::trim).collect()
}

//! A game, loaded and checked.

use dasapada_rules::Variant;

use crate::{Error, internal};

/// The rules of a game.
///
/// ```
/// let game = dasapada::Game::load("dervish")?;
/// assert_eq!(game.name(), "Dervish Chess");
/// # Ok::<(), dasapada::Error>(())
/// ```
pub struct Game(pub(crate) Variant);

impl Game {
    /// Loads a built-in game by its id, a definition by the path of its `.toml` file, or a section
    /// of a Fairy-Stockfish `variants.ini` as `FILE.ini:SECTION`.
    ///
    /// # Errors
    /// If there is no such game, or its definition is wrong.
    pub fn load(id_or_path: &str) -> Result<Self, Error> {
        internal::catalog().load(id_or_path).map(Self).map_err(Error::new)
    }

    /// The ids of the built-in games.
    pub fn built_in() -> Vec<String> {
        internal::catalog().ids().map(String::from).collect()
    }

    /// The built-in id, the file's name without its extension, or the section's name.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The name that the definition gives.
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.id()).finish()
    }
}

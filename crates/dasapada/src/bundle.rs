//! A game to send to a friend.

use std::io::Write;
use std::path::Path;

use dasapada_campaign::{self as campaign, NewFile};

use crate::{Campaign, Error};

/// One small file with a game's rules, the best network of its campaign, and the report.
/// [`Player`](crate::Player) and [`Session`](crate::Session) open it as they do a campaign's folder.
///
/// ```
/// use dasapada::{Bundle, Campaign, Game, Player, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let (folder, file) = (scratch.path().join("campaign"), scratch.path().join("draughts.dasapada"));
/// Run::new(&Game::load("draughts")?, &folder).games(4).start()?;
/// Bundle::of(&Campaign::open(&folder)?)?.save(&file)?;
/// assert_eq!(Player::open(&file)?.game().id(), "draughts");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bundle(campaign::Bundle);

impl Bundle {
    /// That of its file's name.
    pub const EXTENSION: &str = "dasapada";
    /// The largest that is read.
    pub const MAX_BYTES: usize = (campaign::Bundle::MAX_MEBIBYTES as usize) << 20;

    /// Whether a path is that of a bundle, by its extension.
    pub fn is_named(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(Self::EXTENSION))
            && !path.is_dir()
    }

    /// That of a campaign.
    ///
    /// # Errors
    /// If it has no report yet.
    pub fn of(campaign: &Campaign) -> Result<Self, Error> {
        Ok(Self(campaign::Bundle::of(&campaign::Campaign::read(campaign.folder())?)?))
    }

    /// Reads its file.
    ///
    /// # Errors
    /// If that is no whole bundle, or is of a newer format.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(campaign::Bundle::read(path.as_ref())?))
    }

    /// The same for a file's bytes. `name` stands for it in errors.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(campaign::Bundle::from_bytes(name.as_ref(), bytes)?))
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Writes a new file.
    ///
    /// # Errors
    /// If it is there already, can't be written, or lacks the [extension](Self::EXTENSION).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let wrong = |cause: String| Error::new(format!("{}: {cause}", path.display()));
        if !Self::is_named(path) {
            return Err(wrong(format!(
                "a bundle is a file whose name ends in .{}",
                Self::EXTENSION
            )));
        }
        let mut file = NewFile::create(path)?;
        file.write_all(&self.to_bytes()).map_err(|error| wrong(error.to_string()))?;
        Ok(file.finish()?)
    }

    /// The text of `report.html`. Whoever made the bundle may have put any script in it.
    pub fn page(&self) -> &str {
        &self.0.page
    }
}

impl std::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Bundle").field(&self.0.variant.id).finish()
    }
}

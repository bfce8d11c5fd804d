//! Saving text without harming a file that is there.

use std::io::Write;
use std::path::PathBuf;

use dasapada_campaign::NewFile;

use crate::Error;

/// A new file that is either whole or absent, whenever the program is stopped.
///
/// ```
/// use dasapada::{Game, OutputFile};
///
/// # let scratch = tempfile::tempdir()?;
/// # let path = scratch.path().join("mine.toml");
/// let rules = Game::load("chess")?.to_toml();
/// OutputFile::new(&path).write([Ok(rules.clone())])?;
/// assert!(OutputFile::new(&path).write([Ok(rules)]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    is_made: bool,
}

impl OutputFile {
    /// Nothing is made until something is written.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_made: false }
    }

    /// Makes `texts` the whole of the file, in place of what an earlier call wrote.
    ///
    /// # Errors
    /// If one of them is an error, if the file can't be written, or if the first call finds it there.
    pub fn write(
        &mut self,
        texts: impl IntoIterator<Item = Result<String, Error>>,
    ) -> Result<(), Error> {
        let mut file = if self.is_made {
            NewFile::replacing(&self.path)
        } else {
            NewFile::create(&self.path)
        }?;
        for text in texts {
            let written = file.write_all(text?.as_bytes());
            written.map_err(|error| Error::new(format!("{}: {error}", self.path.display())))?;
        }
        file.finish()?;
        self.is_made = true;
        Ok(())
    }
}

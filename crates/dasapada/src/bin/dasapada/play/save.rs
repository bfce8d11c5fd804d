//! The file of a game in progress.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// A new file that holds a whole record at all times, whenever the program is stopped.
pub struct SavedGame<'a> {
    path: &'a Path,
    /// What it holds, once it has been made.
    text: Option<String>,
}

impl<'a> SavedGame<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, text: None }
    }

    /// The first call refuses a file that exists already.
    pub fn write(&mut self, text: String) -> Result<()> {
        if self.text.as_ref() != Some(&text) {
            let failure = if self.text.is_some() { "written" } else { "made as a new file" };
            self.replace(&text)
                .with_context(|| format!("{}: can't be {failure}", self.path.display()))?;
            self.text = Some(text);
        }
        Ok(())
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(self.path);
        // A plain temporary file would be readable by its owner alone.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        match self.text {
            Some(_) => draft.persist(self.path)?,
            None => draft.persist_noclobber(self.path)?,
        };
        Ok(())
    }
}

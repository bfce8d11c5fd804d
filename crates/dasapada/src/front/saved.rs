//! A small text file, with a version that tells whether it has changed.

use std::io::Write;
use std::path::Path;

use dasapada_campaign::NewFile;
use dasapada_rules::document::{FileError, MAX_MEBIBYTES, NOT_UTF_8, check_size, read_text};
use dasapada_rules::random::digest;
use serde::Serialize;

use crate::Error;

/// As it is on the disk.
#[derive(Serialize)]
pub struct Saved {
    pub text: String,
    /// Changes with the text.
    pub version: String,
}

impl Saved {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = read_text(path, MAX_MEBIBYTES)?;
        // Saving would lose those bytes.
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(FileError::new(path.display(), NOT_UTF_8).into());
        }
        Ok(Self { version: format!("{:x}", digest(0, &text)), text })
    }

    /// Writes a new file, or replaces the `old` one, whose line endings it keeps.
    pub fn write(path: &Path, text: &str, old: Option<&Self>) -> Result<Self, Error> {
        check_size(&path.display().to_string(), text)?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let cause = "the text has a sign that stands for a lost letter (U+FFFD); type that letter again";
            return Err(FileError::new(path.display(), cause).into());
        }
        let mut file =
            if old.is_some() { NewFile::replacing(path) } else { NewFile::create(path) }?;
        let ending = if old.is_some_and(|old| old.text.contains("\r\n")) { "\r\n" } else { "\n" };
        let text = text.replace("\r\n", "\n").replace('\n', ending);
        file.write_all(text.as_bytes()).map_err(|error| FileError::new(path.display(), error))?;
        file.finish()?;
        Ok(Self { version: format!("{:x}", digest(0, &text)), text })
    }
}

//! Files outside a campaign's folder, which appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{At, Error};

/// A file that is written under a hidden name, and gets its own only when it is finished.
pub struct NewFile {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl NewFile {
    /// Refuses a path that exists already.
    pub fn create(path: &Path) -> Result<Self, Error> {
        match path.symlink_metadata() {
            Ok(_) => Err(Error::at(path, "can't be made as a new file, as it exists already")),
            Err(_) => Self::draft(path),
        }
    }

    fn draft(path: &Path) -> Result<Self, Error> {
        // Unlike a usual temporary file, this one gets the permissions of any other.
        let draft = tempfile::Builder::new()
            .prefix(".dasapada-")
            .suffix(".partial")
            .make_in(path.parent().unwrap_or(path), |path| File::create_new(path));
        let draft = draft.map_err(|error| format!("can't be made as a new file: {}", error.kind()));
        Ok(Self { path: path.into(), draft: BufWriter::new(draft.at(path)?) })
    }

    fn complete(self) -> io::Result<NamedTempFile> {
        let draft = self.draft.into_inner()?;
        draft.as_file().sync_all().map(|()| draft)
    }

    /// Gives the file its name, unless another has taken that meanwhile.
    pub fn finish(self) -> Result<(), Error> {
        let path = self.path.clone();
        let named = self.complete().and_then(|draft| Ok(draft.persist_noclobber(&path)?));
        named.map(drop).map_err(|error| format!("can't be written: {error}")).at(&path)
    }

    /// Creates a file, or replaces one that the caller knows to be its own.
    pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
        fs::create_dir_all(path.parent().unwrap_or(path)).at(path)?;
        let mut file = Self::draft(path)?;
        let named = file.write_all(bytes).and_then(|()| Ok(file.complete()?.persist(path)?));
        named.map(drop).map_err(|error| format!("can't be written: {error}")).at(path)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

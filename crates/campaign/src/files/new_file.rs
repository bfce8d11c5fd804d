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
    replaces: bool,
}

impl NewFile {
    /// Refuses a path that exists already.
    pub fn create(path: &Path) -> Result<Self, Error> {
        match path.symlink_metadata() {
            Ok(_) => Err(Error::at(path, "can't be made as a new file, as it exists already")),
            Err(_) => Ok(Self { replaces: false, ..Self::replacing(path)? }),
        }
    }

    /// For a file that the caller knows to be its own, if it exists.
    pub fn replacing(path: &Path) -> Result<Self, Error> {
        // Unlike a usual temporary file, this one gets the permissions of any other.
        let draft = tempfile::Builder::new()
            .prefix(".dasapada-")
            .suffix(".partial")
            .make_in(path.parent().unwrap_or(path), |path| File::create_new(path));
        let draft = draft.map_err(|error| format!("can't be made as a new file: {}", error.kind()));
        let draft = draft.at(path)?;
        match path.metadata().map(|old| old.permissions()) {
            Ok(old) if old.readonly() => {
                return Err(Error::at(path, "can't be replaced, as it is read-only"));
            }
            Ok(old) => draft.as_file().set_permissions(old).at(path)?,
            Err(_) => {}
        }
        Ok(Self { path: path.into(), draft: BufWriter::new(draft), replaces: true })
    }

    /// Gives the file its name. A new one fails if another has taken that meanwhile.
    pub fn finish(self) -> Result<(), Error> {
        let Self { path, draft, replaces } = self;
        let name = || -> io::Result<File> {
            let draft = draft.into_inner()?;
            draft.as_file().sync_all()?;
            Ok(if replaces { draft.persist(&path) } else { draft.persist_noclobber(&path) }?)
        };
        name().map(drop).map_err(|error| format!("can't be written: {error}")).at(&path)
    }

    /// Writes the whole of such a file of the caller's own, and its folder if need be.
    pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
        fs::create_dir_all(path.parent().unwrap_or(path)).at(path)?;
        let mut file = Self::replacing(path)?;
        file.write_all(bytes).at(path).and_then(|()| file.finish())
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

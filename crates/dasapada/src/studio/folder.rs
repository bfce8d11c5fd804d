//! The studio's folder. Every path that a request names is checked here.

use std::fs;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use dasapada::Error;

use super::refusal::{Result, forbidden, wrong};

/// The folder may be a user's whole home, so a listing goes only so deep, and reads only so many entries.
const DEPTH: usize = 3;
const MOST_ENTRIES: usize = 20_000;

#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> std::result::Result<Self, Error> {
        let root = fs::create_dir_all(path).and_then(|()| path.canonicalize());
        root.map(Self).map_err(|error| {
            Error::new(format!("{}: can't be used as a folder: {error}", path.display()))
        })
    }

    /// It is canonical.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// A message, with its paths taken from this folder.
    pub fn shorten(&self, text: &str) -> String {
        let root = format!("{}{MAIN_SEPARATOR}", self.0.display());
        text.replace(&format!("{root}./"), "").replace(&root, "")
    }

    /// Where `name` is, or would be. It leads through no link, and to nothing hidden.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let mut path = self.0.clone();
        for part in Path::new(name).components().filter(|part| *part != Component::CurDir) {
            match part {
                Component::Normal(part) if !is_hidden(&part.to_string_lossy()) => path.push(part),
                _ => {
                    return Err(forbidden(format!(
                        "`{name}` is hidden, or is outside the studio's folder"
                    )));
                }
            }
            if let Ok(found) = path.symlink_metadata() {
                plain(&path, found.file_type())?;
            }
        }
        if path == self.0 { Err(wrong("a name is missing")) } else { Ok(path) }
    }

    /// The one spelling of a name that [`Self::path`] accepts.
    pub fn usual_name(&self, name: &str) -> Result<String> {
        let path = self.path(name)?;
        Ok(Vec::from_iter(path.strip_prefix(&self.0)?.iter().map(|part| part.to_string_lossy()))
            .join("/"))
    }

    /// The same as [`Self::path`] for a folder that the library is to work in, so that nothing in it is a link either.
    pub fn tree(&self, name: &str) -> Result<PathBuf> {
        let top = self.path(name)?;
        let mut folders = vec![top.clone()];
        while let Some(folder) = folders.pop() {
            // A campaign that is at work adds and removes folders all the time.
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let Ok(kind) = entry.file_type() else { continue };
                plain(&entry.path(), kind)?;
                folders.extend(kind.is_dir().then(|| entry.path()));
            }
        }
        Ok(top)
    }

    /// The names of its files, and of the folders that are `whole` and so are not entered.
    pub fn list(&self, is_whole: impl Fn(&Path) -> bool) -> [Vec<String>; 2] {
        let (mut files, mut wholes, mut level, mut left) =
            (Vec::new(), Vec::new(), vec![String::new()], MOST_ENTRIES);
        for _ in 0..DEPTH {
            for prefix in std::mem::take(&mut level) {
                for entry in
                    fs::read_dir(self.0.join(&prefix)).into_iter().flatten().flatten().take(left)
                {
                    left -= 1;
                    let name =
                        entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'));
                    match (name.map(|name| format!("{prefix}{name}")), entry.file_type()) {
                        (Some(name), Ok(kind)) if kind.is_file() => files.push(name),
                        (Some(name), Ok(kind)) if kind.is_dir() && is_whole(&entry.path()) => {
                            wholes.push(name)
                        }
                        (Some(name), Ok(kind)) if kind.is_dir() => level.push(name + "/"),
                        _ => {}
                    }
                }
            }
        }
        files.sort();
        [files, wholes]
    }

    /// The first of `NAME`, `NAME-2` and so on that is free, each with an `ending`.
    pub fn free_name(&self, name: &str, ending: &str) -> Result<String> {
        for number in 1.. {
            let name = if number == 1 {
                format!("{name}{ending}")
            } else {
                format!("{name}-{number}{ending}")
            };
            if self.0.join(&name).symlink_metadata().is_err() {
                return self.path(&name).map(|_| name);
            }
        }
        unreachable!("a folder has only so many entries")
    }
}

fn plain(path: &Path, kind: fs::FileType) -> Result<()> {
    let cause = || {
        forbidden(format!(
            "{}: the studio follows no link, and opens only plain files",
            path.display()
        ))
    };
    (kind.is_dir() || kind.is_file()).then_some(()).ok_or_else(cause)
}

/// On Windows, a colon names a hidden stream of a file.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || (cfg!(windows) && name.contains(':'))
}

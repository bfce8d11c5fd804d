//! Files and folders that appear whole or not at all.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{At, Error};

/// The newest version of the campaign folder's JSON files.
const FORMAT: u32 = 2;

/// Where a campaign builds what it is about to rename into place. Whatever is found here was
/// left by a killed process.
const STAGING: &str = ".partial";

/// The one writer of a campaign's folder, or a reader of it.
pub(crate) struct Disk {
    pub root: PathBuf,
    /// Held, and so locked, until the process ends in any way.
    lock: Option<File>,
}

impl Disk {
    pub fn lock(root: &Path) -> Result<Self, Error> {
        fs::create_dir_all(root)
            .map_err(|error| format!("can't be made a folder: {error}"))
            .at(root)?;
        let path = root.join(".lock");
        let lock = File::options().create(true).append(true).open(&path).at(&path)?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                Err(Error::at(root, "another Dasapada is at work in this folder"))
            }
            Err(fs::TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                Err(Error::at(&path, error))
            }
            _ => Ok(Self { root: root.into(), lock: Some(lock) }),
        }
    }

    pub fn read_only(root: &Path) -> Self {
        Self { root: root.into(), lock: None }
    }

    fn staging(&self) -> Result<PathBuf, Error> {
        assert!(self.lock.is_some(), "a folder is written only under its lock");
        let staging = self.root.join(STAGING);
        remove_folder(&staging)?;
        fs::create_dir(&staging).at(&staging)?;
        Ok(staging)
    }

    /// Creates or replaces a file, named from the top of the folder.
    pub fn publish_file(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let staging = self.staging()?;
        write(&staging.join("file"), bytes)?;
        rename(&staging.join("file"), &self.root.join(name))?;
        remove_folder(&staging)
    }

    /// Creates the folder `path` with whatever `fill` writes.
    pub fn publish_folder(
        &self,
        path: &Path,
        fill: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let staging = self.staging()?;
        fill(&staging)?;
        sync_folder(&staging);
        rename(&staging, path)
    }

    /// Removes a folder in one step.
    pub fn withdraw_folder(&self, path: &Path) -> Result<(), Error> {
        let staging = self.staging()?;
        rename(path, &staging.join("withdrawn"))?;
        remove_folder(&staging)
    }
}

fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    let parent = to.parent().unwrap_or(to);
    fs::create_dir_all(parent).at(parent)?;
    fs::rename(from, to).at(to)?;
    sync_folder(parent);
    Ok(())
}

/// Makes a folder's entries survive a power cut, on systems where that can be asked for.
fn sync_folder(path: &Path) {
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

pub(crate) fn remove_folder(path: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::at(path, error)),
        _ => Ok(()),
    }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    File::create(path)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .at(path)
}

/// The subfolders of `path` whose names are numbers, in order. There are none if it is missing.
pub(crate) fn numbered(path: &Path) -> Result<Vec<(u64, PathBuf)>, Error> {
    let mut found = Vec::new();
    if path.exists() {
        for entry in fs::read_dir(path).at(path)? {
            let entry = entry.at(path)?;
            found.extend(
                entry
                    .file_name()
                    .to_str()
                    .and_then(|name| name.parse().ok())
                    .map(|number| (number, entry.path())),
            );
        }
    }
    found.sort();
    Ok(found)
}

/// A JSON object with the format version as its first key.
pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u32,
        #[serde(flatten)]
        value: T,
    }
    let json = serde_json::to_string_pretty(&Versioned { format: FORMAT, value })
        .expect("campaign files have a JSON form");
    (json + "\n").into_bytes()
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let text = fs::read_to_string(path).at(path)?;
    let value: serde_json::Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).at(path)?;
    match value["format"].as_u64() {
        None => Err(Error::at(path, "the format version is missing")),
        Some(format) if format > FORMAT.into() => Err(Error::at(
            path,
            format!("format {format} needs a newer Dasapada; this one reads up to {FORMAT}"),
        )),
        Some(_) => serde_json::from_value(value).at(path),
    }
}

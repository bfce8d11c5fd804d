//! Checksums. A folder of stored work has one for each of its files, and is read only through them.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use dasapada_net::{Weights, WeightsError};
use dasapada_records::RecordError;
use dasapada_rules::read_bytes;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Store;
use super::layout::CHECKSUMS;
use crate::error::{At, Error};
use crate::files::disk::Files;
use crate::files::json::{checksum, from_json, to_json};

/// The first format whose folders all have checksums.
const FIRST_CHECKED: u64 = 3;
/// The largest file that a campaign reads.
pub(super) const MAX_MEBIBYTES: u64 = 2048;

#[derive(PartialEq, Serialize, Deserialize)]
struct Checksum {
    bytes: usize,
    xxh3: String,
}

impl Checksum {
    fn of(bytes: &[u8]) -> Self {
        Self { bytes: bytes.len(), xxh3: checksum(bytes) }
    }
}

#[derive(Serialize, Deserialize)]
struct Checksums {
    /// The fingerprint of the campaign that wrote the folder.
    campaign: String,
    files: BTreeMap<String, Checksum>,
}

/// Folders from before format 3 have none.
pub(super) fn has_checksums(folder: &Path) -> bool {
    folder.join(CHECKSUMS).exists()
}

impl Store {
    fn checksums_of(&self, files: &Files) -> Vec<u8> {
        let files = files.iter().map(|(name, bytes)| (name.clone(), Checksum::of(bytes))).collect();
        to_json(&Checksums { campaign: self.fingerprint.clone(), files })
    }

    /// Makes a folder of work durable, by one rename.
    pub(super) fn add_folder(&self, folder: &Path, mut files: Files) -> Result<(), Error> {
        files.push((CHECKSUMS.into(), self.checksums_of(&files)));
        self.disk.publish_folder(folder, &files)
    }

    /// Gives checksums to a folder that has none, for those of the files `names` that it has.
    pub(super) fn add_checksums(&self, folder: &Path, names: &[&str]) -> Result<(), Error> {
        let present = names.iter().filter(|name| folder.join(name).exists());
        let files = present.map(|&name| Ok((name.into(), self.load(folder, name)?)));
        let checksums = self.checksums_of(&files.collect::<Result<_, Error>>()?);
        self.disk.publish_file(self.within(folder).join(CHECKSUMS), &checksums)
    }

    /// The bytes of a stored file, if they are those that were written.
    pub(super) fn load(&self, folder: &Path, name: &str) -> Result<Vec<u8>, Error> {
        let (path, expected) = (folder.join(name), self.checksum(folder, name)?);
        if fs::metadata(&path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Err(Error::damaged(&path, "is missing"));
        }
        let bytes = read_bytes(&path, MAX_MEBIBYTES)?;
        if expected.as_ref().is_some_and(|expected| *expected == Checksum::of(&bytes)) {
            return Ok(bytes);
        }
        self.recognise(&path, &bytes)?;
        match expected {
            None => Ok(bytes),
            Some(Checksum { bytes: whole, .. }) if bytes.len() < whole => Err(Error::damaged(
                &path,
                format!("is cut short, with {} of its {whole} bytes", bytes.len()),
            )),
            Some(_) => Err(Error::damaged(&path, "was altered, as its checksum is wrong")),
        }
    }

    pub(super) fn load_json<T: DeserializeOwned>(
        &self,
        folder: &Path,
        name: &str,
    ) -> Result<T, Error> {
        let (path, bytes) = (folder.join(name), self.load(folder, name)?);
        if !has_checksums(folder)
            && from_json::<Value>(&path, &bytes)?["format"].as_u64() >= Some(FIRST_CHECKED)
        {
            return Err(Error::damaged(&folder.join(CHECKSUMS), "is missing"));
        }
        from_json(&path, &bytes)
    }

    fn checksum(&self, folder: &Path, name: &str) -> Result<Option<Checksum>, Error> {
        if !has_checksums(folder) {
            return Ok(None);
        }
        let path = folder.join(CHECKSUMS);
        let mut checksums: Checksums = from_json(&path, &read_bytes(&path, 1)?)?;
        if checksums.campaign != self.fingerprint {
            let cause = "was made for another game, seed or settings than campaign.json has; move it out of the folder";
            return Err(Error::at(folder, cause));
        }
        checksums.files.remove(name).map(Some).ok_or(format!("it lacks `{name}`")).or_damaged(&path)
    }

    /// Refuses a file that says it is of another game, or of a newer format. The latter is no
    /// damage, so it is never set aside.
    fn recognise(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let id = &self.variant.id;
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("json") => match from_json::<IgnoredAny>(path, bytes) {
                Err(newer @ Error::File(_)) => Err(newer),
                _ => Ok(()),
            },
            Some("safetensors") => match Weights::check_header(bytes, id) {
                newer @ Err(WeightsError::Newer(_)) => newer.at(path),
                foreign @ Err(WeightsError::OtherGame { .. }) => foreign.or_damaged(path),
                _ => Ok(()),
            },
            Some("parquet") => match dasapada_records::check_header(bytes.into(), id) {
                newer @ Err(RecordError::Newer(_)) => newer.at(path),
                foreign @ Err(RecordError::OtherGame { .. }) => foreign.or_damaged(path),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

//! The JSON files of a campaign's folder, which all carry its format version.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{At, Error};

/// The newest version.
const FORMAT: u32 = 3;

/// An object with the format version as its first key.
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

/// `path` stands for the bytes in errors.
pub(crate) fn from_json<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T, Error> {
    read_versioned(path, bytes, FORMAT)
}

/// The same for a file with versions of its own, up to `newest`.
pub(crate) fn read_versioned<T: DeserializeOwned>(
    path: &Path,
    bytes: &[u8],
    newest: u32,
) -> Result<T, Error> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let value: Value = serde_json::from_slice(bytes).or_damaged(path)?;
    match value["format"].as_u64() {
        None => Err(Error::damaged(path, "the format version is missing")),
        Some(format) if format > newest.into() => Err(Error::at(
            path,
            format!("format {format} needs a newer Dasapada; this one reads up to {newest}"),
        )),
        Some(_) => serde_json::from_value(value).or_damaged(path),
    }
}

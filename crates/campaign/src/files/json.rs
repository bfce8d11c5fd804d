//! The JSON files of a campaign's folder, which all carry its format version.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use twox_hash::XxHash3_64;

use crate::error::{At, Error};

/// The newest version.
const FORMAT: u32 = 4;
/// From this version on, a file that no `checksums.json` covers has a checksum of its own.
const FIRST_SELF_CHECKED: u64 = 4;
const CHECKSUM: &str = "checksum";

pub(crate) fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", XxHash3_64::oneshot(bytes))
}

/// Of what the JSON says, so that spacing, line endings and the order of keys don't count.
fn checksum_of_contents(mut value: Value) -> String {
    value.as_object_mut().map(|keys| keys.remove(CHECKSUM));
    value.sort_all_objects();
    checksum(value.to_string().as_bytes())
}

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

/// The same, with a checksum of the rest as its last key.
pub(crate) fn to_checked_json(value: &impl Serialize) -> Vec<u8> {
    let mut value: Value = serde_json::from_slice(&to_json(value)).expect("this is JSON");
    value[CHECKSUM] = checksum_of_contents(value.clone()).into();
    format!("{value:#}\n").into_bytes()
}

/// `path` stands for the bytes in errors.
pub(crate) fn from_json<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T, Error> {
    read_versioned(path, bytes, FORMAT)
}

/// Reads what [`to_checked_json`] wrote, or a file from before it had a checksum.
pub(crate) fn from_checked_json<T: DeserializeOwned>(
    path: &Path,
    bytes: &[u8],
) -> Result<T, Error> {
    let value: Value = from_json(path, bytes)?;
    let is_older = value["format"].as_u64() < Some(FIRST_SELF_CHECKED) && value[CHECKSUM].is_null();
    if !is_older && value[CHECKSUM] != checksum_of_contents(value.clone()) {
        return Err(Error::damaged(path, "it was altered, as its checksum is wrong"));
    }
    serde_json::from_value(value).or_damaged(path)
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

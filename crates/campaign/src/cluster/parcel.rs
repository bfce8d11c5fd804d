//! A header and some files as one run of bytes: a line of JSON, the files, and a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::disk::{Files, is_inner_path};

/// Another release may play other games from the same seed, so both ends must have the same.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Label<T> {
    version: String,
    header: T,
    /// Each file's name and size.
    files: Vec<(String, usize)>,
}

pub(super) fn pack(header: &impl Serialize, files: &Files) -> Vec<u8> {
    let sizes = files.iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect();
    let label = Label { version: VERSION.into(), header, files: sizes };
    let mut parcel = serde_json::to_vec(&label).expect("a header has a JSON form");
    parcel.push(b'\n');
    files.iter().for_each(|(_, bytes)| parcel.extend(bytes));
    parcel.extend(XxHash3_64::oneshot(&parcel).to_le_bytes());
    parcel
}

pub(super) fn unpack<T: DeserializeOwned>(parcel: &[u8]) -> Result<(T, Files), String> {
    const DAMAGED: &str = "a task or its result was damaged on the way";
    let (parcel, _) = (parcel.split_last_chunk())
        .filter(|(parcel, checksum)| XxHash3_64::oneshot(parcel).to_le_bytes() == **checksum)
        .ok_or(DAMAGED)?;
    let mut halves = parcel.splitn(2, |&byte| byte == b'\n');
    let (label, mut rest) = halves.next().zip(halves.next()).ok_or(DAMAGED)?;
    let label: Label<serde_json::Value> = serde_json::from_slice(label).or(Err(DAMAGED))?;
    if label.version != VERSION {
        let other = label.version;
        return Err(format!(
            "one machine has Dasapada {VERSION} and another {other}; all need the same"
        ));
    }
    let mut files = Vec::new();
    for (name, size) in label.files {
        if !is_inner_path(&name) {
            return Err(format!("`{name}` is no path within a campaign's folder"));
        }
        files.push((name, rest.split_off(..size).ok_or(DAMAGED)?.into()));
    }
    Ok((serde_json::from_value(label.header).or(Err(DAMAGED))?, files))
}

#[cfg(test)]
mod tests {
    use super::{pack, unpack};

    #[test]
    fn a_parcel_arrives_whole_or_is_refused() {
        let files = vec![("a/b".into(), b"one\n".into()), ("c".into(), Vec::new())];
        let mut parcel = pack(&7, &files);
        assert_eq!(unpack(&parcel), Ok((7, files)));
        assert!(unpack::<u8>(&parcel[..parcel.len() - 1]).unwrap_err().contains("damaged"));
        parcel[20] ^= 1;
        assert!(unpack::<u8>(&parcel).unwrap_err().contains("damaged"));
        let outside = pack(&7, &vec![("../a".into(), Vec::new())]);
        assert!(unpack::<u8>(&outside).unwrap_err().contains("is no path within"));
    }
}

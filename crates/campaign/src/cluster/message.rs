//! A header and some files as one run of bytes: a line of JSON, the files, and a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::files::disk::{Files, is_inner_path};

/// Another release may play other games from the same seed, so both ends must have the same.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: String,
    header: T,
    /// Each file's name and size.
    files: Vec<(String, usize)>,
}

pub(crate) fn pack(header: &impl Serialize, files: &Files) -> Vec<u8> {
    let sizes = files.iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect();
    let envelope = Envelope { version: VERSION.into(), header, files: sizes };
    let mut message = serde_json::to_vec(&envelope).expect("a header has a JSON form");
    message.push(b'\n');
    files.iter().for_each(|(_, bytes)| message.extend(bytes));
    message.extend(XxHash3_64::oneshot(&message).to_le_bytes());
    message
}

pub(crate) fn unpack<T: DeserializeOwned>(message: &[u8]) -> Result<(T, Files), String> {
    const DAMAGED: &str = "a task or its result was damaged on the way";
    let (message, _) = (message.split_last_chunk())
        .filter(|(message, checksum)| XxHash3_64::oneshot(message).to_le_bytes() == **checksum)
        .ok_or(DAMAGED)?;
    let mut halves = message.splitn(2, |&byte| byte == b'\n');
    let (envelope, mut rest) = halves.next().zip(halves.next()).ok_or(DAMAGED)?;
    let envelope: Envelope<serde_json::Value> =
        serde_json::from_slice(envelope).or(Err(DAMAGED))?;
    if envelope.version != VERSION {
        let other = envelope.version;
        return Err(format!(
            "one machine has Dasapada {VERSION} and another {other}; all need the same"
        ));
    }
    let mut files = Vec::new();
    for (name, size) in envelope.files {
        if !is_inner_path(&name) {
            return Err(format!("`{name}` is no path within a campaign's folder"));
        }
        files.push((name, rest.split_off(..size).ok_or(DAMAGED)?.into()));
    }
    Ok((serde_json::from_value(envelope.header).or(Err(DAMAGED))?, files))
}

#[cfg(test)]
mod tests {
    use super::{pack, unpack};

    #[test]
    fn a_message_arrives_whole_or_is_refused() {
        let files = vec![("a/b".into(), b"one\n".into()), ("c".into(), Vec::new())];
        let mut message = pack(&7, &files);
        assert_eq!(unpack(&message), Ok((7, files)));
        assert!(unpack::<u8>(&message[..message.len() - 1]).unwrap_err().contains("damaged"));
        message[20] ^= 1;
        assert!(unpack::<u8>(&message).unwrap_err().contains("damaged"));
        let outside = pack(&7, &vec![("../a".into(), Vec::new())]);
        assert!(unpack::<u8>(&outside).unwrap_err().contains("is no path within"));
    }
}

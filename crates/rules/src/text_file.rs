//! Text files, in the encodings that people save them in.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::document::FileError;

/// Reads a file of at most so many `mebibytes`.
pub fn read_bytes(path: &Path, mebibytes: u64) -> Result<Vec<u8>, FileError> {
    let most = mebibytes << 20;
    let read = |file: File| {
        // A pipe has no length, so what is read is limited too.
        let length = file.metadata()?.len();
        if length > most {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(most + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    };
    let wrong = |cause| FileError::new(path.display(), cause);
    File::open(path)
        .and_then(read)
        .map_err(|error| wrong(format!("can't be read: {error}")))?
        .ok_or_else(|| wrong(format!("is larger than the limit of {mebibytes} MiB")))
}

/// Reads UTF-8, or UTF-16 with its byte order mark.
pub(crate) fn read_strict(path: &Path, mebibytes: u64) -> Result<String, FileError> {
    decode(&path.display().to_string(), read_bytes(path, mebibytes)?)
}

/// The same, but any other bytes are taken for Latin-1, in which older programs save.
pub(crate) fn read_lenient(path: &Path, mebibytes: u64) -> Result<String, FileError> {
    let bytes = read_bytes(path, mebibytes)?;
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return decode(&path.display().to_string(), bytes);
    }
    let chunks = bytes.utf8_chunks();
    Ok(chunks
        .flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into()))
        })
        .collect())
}

fn decode(name: &str, bytes: Vec<u8>) -> Result<String, FileError> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = error.utf8_error().valid_up_to();
                let text = String::from_utf8_lossy(&error.as_bytes()[..valid]);
                FileError::new(
                    place(name, &text, valid),
                    "this is not UTF-8; save the file as UTF-8",
                )
            });
        }
    };
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| FileError::new(name, "this is broken UTF-16; save the file as UTF-8"))
}

/// The file, line and column of a byte.
pub(crate) fn place(name: &str, text: &str, offset: usize) -> String {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    format!("{name}:{}:{column}", before.matches('\n').count() + 1)
}

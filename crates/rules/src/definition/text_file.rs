//! Files of a limited size, as bytes or as text.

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

/// Reads UTF-8, or UTF-16 with its byte order mark. Other bytes become U+FFFD, which is harmless
/// in a comment and is part of no rule or move.
pub fn read_text(path: &Path, mebibytes: u64) -> Result<String, FileError> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, mebibytes)?).0.into_owned())
}

/// What to say of U+FFFD where it matters.
pub const NOT_UTF_8: &str = "this is not UTF-8; save the file as UTF-8";

/// The file, line and column of a byte.
pub(crate) fn place(name: &str, text: &str, offset: usize) -> String {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    format!("{name}:{}:{column}", before.matches('\n').count() + 1)
}

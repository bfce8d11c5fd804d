//! TOML files that people write: read tolerantly, and with the place of every key kept for errors.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::did_you_mean;
use super::text_file::place;
pub use super::text_file::{NOT_UTF_8, read_text};

/// A thousand times the size of a real definition.
pub const MAX_MEBIBYTES: u64 = 1;
/// The longest key, with the tables around it.
const MAX_KEY: usize = 256;

/// Something wrong in a file.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    /// The file, with a line and column where they are known.
    pub place: String,
    pub cause: String,
}

impl FileError {
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }
}

/// Something wrong with one key. [`Document::blame`] finds the file and line that set it.
#[derive(Debug)]
pub struct KeyError {
    pub key: String,
    pub cause: String,
}

impl KeyError {
    /// `key` is a dotted path, such as `pieces.N.moves`.
    pub fn new(key: impl Display, cause: impl Display) -> Self {
        Self { key: key.to_string(), cause: cause.to_string() }
    }
}

impl Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.key.as_str() {
            "." => write!(f, "{}", self.cause),
            key => write!(f, "`{key}`: {}", self.cause),
        }
    }
}

/// Where a key is set. Its line is counted only if an error needs it.
#[derive(Clone)]
struct Place {
    name: Arc<str>,
    /// The file's text, if somebody wrote it.
    text: Option<Arc<str>>,
    offset: usize,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.text {
            Some(text) => f.write_str(&place(&self.name, text, self.offset)),
            None => f.write_str(&self.name),
        }
    }
}

/// The keys of a file, or of several laid over each other.
///
/// Keys of one letter name pieces and are kept in upper case, all others in lower case. Strings
/// lose the spaces around them.
pub struct Document {
    name: String,
    pub table: Table,
    places: HashMap<String, Place>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::of_text(&path.display().to_string(), &read_text(path, MAX_MEBIBYTES)?)
    }

    /// A whole file that somebody wrote, and that `name` stands for in errors.
    pub fn of_text(name: &str, text: &str) -> Result<Self, FileError> {
        check_size(name, text)?;
        if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
            return Err(FileError::new(place(name, text, offset), NOT_UTF_8));
        }
        // Every key may have a default, but a file with nothing in it is most likely unsaved.
        if text.trim().is_empty() {
            return Err(FileError::new(name, "the file is empty"));
        }
        Self::parse(name, text)
    }

    /// `name` stands for the file in errors.
    pub fn parse(name: &str, text: &str) -> Result<Self, FileError> {
        let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // Text copied from a web page has no-break spaces, which TOML doesn't count as spaces.
        let text = &text.replace('\u{a0}', " ");
        let syntax = |error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            FileError::new(place(name, text, offset), error.message())
        };
        let mut document = Self { name: name.into(), table: Table::new(), places: HashMap::new() };
        let file = Place { name: name.into(), text: Some(text.as_str().into()), offset: 0 };
        document.locate(&file, "", DeTable::parse(text).map_err(syntax)?.get_ref())?;
        document.table = tidy(text.parse().map_err(syntax)?);
        Ok(document)
    }

    /// A document that sets one dotted key. A value that isn't TOML is taken as a string.
    pub fn setting(name: &str, key: &str, value: &str) -> Result<Self, FileError> {
        let value = value.parse().unwrap_or_else(|_| Value::from(value));
        Self::generated(name, &format!("{key} = {value}"))
    }

    /// A text that nobody wrote, so that its lines and columns would say nothing.
    pub fn generated(name: &str, text: &str) -> Result<Self, FileError> {
        let mut document = Self::parse(name, text)?;
        document.places.values_mut().for_each(|place| place.text = None);
        Ok(document)
    }

    fn locate(&mut self, file: &Place, prefix: &str, table: &DeTable) -> Result<(), FileError> {
        for (key, value) in table {
            let path = format!("{prefix}{}", tidy_key(key.get_ref()));
            let here = Place { offset: key.span().start, ..file.clone() };
            if path.len() > MAX_KEY {
                let cause = format!("this key is longer than the limit of {MAX_KEY} characters");
                return Err(FileError::new(here, cause));
            }
            if let Some(first) = self.places.insert(path.clone(), here.clone()) {
                return Err(FileError::new(here, format!("`{path}` is also set at {first}")));
            }
            match value.get_ref() {
                DeValue::Table(inner) => self.locate(file, &format!("{path}."), inner)?,
                DeValue::Array(items) => {
                    for (index, item) in items.iter().enumerate() {
                        if let DeValue::Table(inner) = item.get_ref() {
                            self.locate(file, &format!("{path}[{index}]."), inner)?;
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes from `parent` whatever this document doesn't set. Tables are merged key by key, and
    /// `false` removes a key that is not a switch.
    pub fn inherit(&mut self, parent: Self) {
        fill(&mut self.table, parent.table);
        for (key, place) in parent.places {
            self.places.entry(key).or_insert(place);
        }
    }

    /// Removes the `format` key, which may be left out, and refuses a format after `supported`.
    pub fn take_format(&mut self, supported: u32) -> Result<(), FileError> {
        let cause = match self.table.remove("format") {
            None => return Ok(()),
            Some(Value::Integer(format)) if (1..=i64::from(supported)).contains(&format) => {
                return Ok(());
            }
            Some(Value::Integer(format)) if format > 0 => {
                format!("format {format} needs a newer Dasapada; this one reads up to {supported}")
            }
            Some(_) => format!("expected a format version, such as {supported}"),
        };
        Err(self.blame(KeyError::new("format", cause)))
    }

    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        serde_path_to_error::deserialize(self.table.clone()).map_err(|error| {
            self.blame(KeyError::new(error.path(), explain(error.inner().message())))
        })
    }

    /// Puts a place to an error: that of its key, or else of the nearest table around it.
    pub fn blame(&self, error: KeyError) -> FileError {
        let mut key = error.key.as_str();
        while let (None, Some(end)) = (self.places.get(key), key.rfind(['.', '['])) {
            key = &key[..end];
        }
        FileError::new(self.places.get(key).map_or(self.name.clone(), Place::to_string), &error)
    }
}

/// Holds text that comes from no file to the limit of one.
pub fn check_size(name: &str, text: &str) -> Result<(), FileError> {
    match text.len() as u64 > MAX_MEBIBYTES << 20 {
        true => {
            Err(FileError::new(name, format!("is larger than the limit of {MAX_MEBIBYTES} MiB")))
        }
        false => Ok(()),
    }
}

/// Deserialises an enum from its name in any letter case.
pub fn keyword<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(input)?.to_lowercase().into_deserializer())
}

/// The same, for a key that may be left out.
pub fn some_keyword<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    keyword(input).map(Some)
}

/// Puts serde's messages in a designer's words, and adds the nearest valid name.
fn explain(message: &str) -> String {
    let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let noun = [("unknown field", "key"), ("unknown variant", "value")]
        .into_iter()
        .find_map(|(start, noun)| message.starts_with(start).then_some(noun));
    match (noun, quoted.split_first()) {
        (Some(noun), Some((wrong, valid))) => match did_you_mean(wrong, valid) {
            hint if hint.is_empty() => {
                format!("unknown {noun} `{wrong}`; the choices are `{}`", valid.join("`, `"))
            }
            hint => format!("unknown {noun} `{wrong}`{hint}"),
        },
        _ => {
            let message = message.replace("missing field", "missing key");
            let Some((found, expected)) = message.split_once(", expected ") else {
                return message;
            };
            let expected = match expected {
                "u8" => "a whole number from 0 to 255",
                "u16" => "a whole number from 0 to 65535",
                "u32" | "u64" | "usize" => "a whole number, 0 or more",
                "i32" => "a whole number",
                "f32" | "f64" => "a number",
                "a sequence" => "a list in [brackets]",
                other if other == "a map" || other.starts_with("struct ") => "a table of keys",
                other => other,
            };
            format!("{found}, expected {expected}")
        }
    }
}

fn tidy_key(key: &str) -> String {
    match key.trim() {
        letter if letter.len() == 1 => letter.to_uppercase(),
        word => word.to_lowercase(),
    }
}

fn tidy(table: Table) -> Table {
    fn tidy_value(value: Value) -> Value {
        match value {
            Value::String(text) => text.trim().into(),
            Value::Array(items) => Value::Array(items.into_iter().map(tidy_value).collect()),
            Value::Table(table) => Value::Table(tidy(table)),
            other => other,
        }
    }
    table.into_iter().map(|(key, value)| (tidy_key(&key), tidy_value(value))).collect()
}

fn fill(child: &mut Table, parent: Table) {
    for (key, inherited) in parent {
        match (child.get_mut(&key), inherited) {
            (Some(Value::Table(own)), Value::Table(inherited)) => fill(own, inherited),
            (Some(Value::Boolean(false)), inherited) if !inherited.is_bool() => {
                child.remove(&key);
            }
            (Some(_), _) => {}
            (None, inherited) => drop(child.insert(key, inherited)),
        }
    }
}

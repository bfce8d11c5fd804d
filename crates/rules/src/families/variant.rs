//! A definition together with its compiled rules.

use super::Rules;
use crate::definition::{Definition, FORMAT};
use crate::document::{Document, FileError};

/// A game, ready to play.
#[derive(Clone)]
pub struct Variant {
    /// The built-in id, the file's name without its extension, or the section's name.
    pub id: String,
    /// Whether the id alone loads it.
    pub is_built_in: bool,
    pub definition: Definition,
    pub rules: Rules,
}

impl Variant {
    /// Reads back [`Definition::to_toml`]. `name` stands for the text in errors.
    pub fn from_toml(id: &str, name: &str, text: &str) -> Result<Self, FileError> {
        let mut document = Document::parse(name, text)?;
        document.take_format(FORMAT)?;
        Self::compile(id.into(), &document)
    }

    /// `document` has all that it inherits.
    pub fn compile(id: String, document: &Document) -> Result<Self, FileError> {
        let mut definition: Definition = document.deserialize()?;
        if definition.name.is_empty() {
            definition.name.clone_from(&id);
        }
        let rules = Rules::compile(&definition).map_err(|error| document.blame(error))?;
        Ok(Self { id, is_built_in: false, definition, rules })
    }
}

//! Where commands keep what they write.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dasapada_rules::Variant;

/// The folder of a game's campaign, unless a flag has `named` another.
pub fn campaign_folder(named: Option<&Path>, variant: &Variant) -> PathBuf {
    named.map_or_else(|| Path::new("runs").join(&variant.id), Path::to_path_buf)
}

/// Refuses a file that exists already.
pub fn create(path: &Path) -> Result<File> {
    File::create_new(path)
        .with_context(|| format!("{}: can't be made as a new file", path.display()))
}

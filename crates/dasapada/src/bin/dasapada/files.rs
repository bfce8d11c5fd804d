//! Where commands keep what they write.

use std::path::{Path, PathBuf};

use dasapada_rules::Variant;

/// The folder of a game's campaign, unless a flag has `named` another.
pub fn campaign_folder(named: Option<&Path>, variant: &Variant) -> PathBuf {
    named.map_or_else(|| Path::new("runs").join(&variant.id), Path::to_path_buf)
}

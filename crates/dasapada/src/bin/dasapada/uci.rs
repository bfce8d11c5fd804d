//! The `uci` command.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use dasapada::UciEngine;

pub fn serve(folders: &[PathBuf]) -> Result<()> {
    Ok(UciEngine::open(folders)?.serve(io::stdin(), io::stdout())?)
}

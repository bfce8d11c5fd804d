//! `dasapada._native`. `python/dasapada` has its stubs, and the part of the package that is written in Python.

mod batch;
mod jobs;
mod player;
mod rules;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

/// As in the command, this spares training many page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyfunction]
fn command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| dasapada::command(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Batch,
        command,
        jobs::{balance, bundle, compare, play_match, run},
        player::Player,
        rules::{Game, Position, games, restore},
        watch::Error,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

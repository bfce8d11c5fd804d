//! The `dasapada` command.

use std::process::ExitCode;

/// Training allocates and frees large buffers all the time, which costs glibc dearly in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    dasapada::command(std::env::args_os().collect()).into()
}

//! The `dasapada` command. It parses arguments, calls the library, and prints: results go to stdout,
//! and progress and errors to stderr.

mod advice;
mod arguments;
mod commands;
mod flags;
mod progress;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use dasapada::text::printable;

use arguments::Arguments;

/// Training allocates and frees large buffers all the time, which costs glibc dearly in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let done = Arguments::read().command.execute(&mut out);
    let Err(error) = done.and(out.flush().map_err(Into::into)) else { return ExitCode::SUCCESS };
    let text = match (error.downcast_ref::<io::Error>(), error.downcast_ref()) {
        // Whoever reads the output may stop at any time.
        (Some(error), _) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        (Some(_), _) if error.chain().count() == 1 => format!("can't write the output: {error}"),
        (_, Some(error)) => advice::explain(error),
        _ => format!("{error:#}"),
    };
    let _ = writeln!(io::stderr(), "error: {}", printable(&text));
    ExitCode::FAILURE
}

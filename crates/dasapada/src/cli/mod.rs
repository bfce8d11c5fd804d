//! The `dasapada` command. It parses arguments, calls the library, and prints: results go to stdout,
//! and progress and errors to stderr.

mod advice;
mod arguments;
mod commands;
mod flags;
mod progress;

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};

use dasapada::text::printable;

use arguments::Arguments;

/// Runs a command line, and returns its exit status. A wrong one ends the process.
pub fn command(words: Vec<OsString>) -> u8 {
    let mut out = BufWriter::new(io::stdout());
    let done = Arguments::read(&words).command.execute(&mut out);
    let Err(error) = done.and(out.flush().map_err(Into::into)) else { return 0 };
    let text = match (error.downcast_ref::<io::Error>(), error.downcast_ref()) {
        // Whoever reads the output may stop at any time.
        (Some(error), _) if error.kind() == ErrorKind::BrokenPipe => return 0,
        (Some(_), _) if error.chain().count() == 1 => format!("can't write the output: {error}"),
        (_, Some(error)) => advice::explain(error),
        _ => format!("{error:#}"),
    };
    let _ = writeln!(io::stderr(), "error: {}", printable(&text));
    1
}

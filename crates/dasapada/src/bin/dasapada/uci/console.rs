//! The lines from the interface, which are read while a search runs, and those that answer them.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use dasapada_report::printable;

/// The longest line, in bytes.
const MAX_LINE: usize = 1 << 20;

/// What the interface has said to a search.
pub enum Signal {
    Nothing,
    Stop,
    PonderHit,
}

pub struct Console {
    lines: Receiver<String>,
    /// Commands that came during a search, and wait for its end.
    waiting: VecDeque<String>,
}

/// Sends one line.
pub fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line).replace('\n', " "))
}

/// The next line, or `None` at the end of the input. What is too long becomes an error.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    if line.len() > MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        say("info string error: a line is longer than the limit of 1 MiB").ok()?;
        // Only a position gets so long, and the one before it must not be searched in its place.
        return Some("position".into());
    }
    Some(String::from_utf8_lossy(&line).replace('\u{feff}', "").trim().to_owned())
}

impl Console {
    pub fn open() -> Self {
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let texts = std::iter::from_fn(|| read_line(&mut io::stdin().lock()));
            texts.filter(|text| !text.is_empty()).try_for_each(|text| sender.send(text))
        });
        Self { lines, waiting: VecDeque::new() }
    }

    /// The next command. The end of the input is `quit`.
    pub fn command(&mut self) -> String {
        self.waiting.pop_front().or_else(|| self.lines.recv().ok()).unwrap_or_else(|| "quit".into())
    }

    /// Takes one line during a search, and if it must `block`, waits for one.
    ///
    /// A search that `ends` by itself is left to do so at the end of the input, or once a further
    /// command waits, so that a script's commands run in turn.
    pub fn listen(&mut self, ends: bool, block: bool) -> io::Result<Signal> {
        if ends && !self.waiting.is_empty() {
            return Ok(Signal::Nothing);
        }
        let line = if block {
            self.lines.recv().map_err(|_| TryRecvError::Disconnected)
        } else {
            self.lines.try_recv()
        };
        Ok(match line.as_deref() {
            Err(TryRecvError::Disconnected) if !ends => Signal::Stop,
            Err(_) => Signal::Nothing,
            Ok("isready") => say("readyok").map(|()| Signal::Nothing)?,
            Ok("stop") => Signal::Stop,
            Ok("ponderhit") => Signal::PonderHit,
            Ok(command) => {
                self.waiting.push_back(command.into());
                if command == "quit" { Signal::Stop } else { Signal::Nothing }
            }
        })
    }
}

//! The commands from the GUI, which are read while a search runs, and the lines that answer them.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use dasapada_report::printable;

/// The longest line, in bytes.
const MAX_LINE: usize = 1 << 20;
/// A search takes in no more lines than this at a time, so that a flood can't keep it from ending.
const LINES_PER_POLL: usize = 256;

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// A line of input, or else the news that it was too long.
type Input = Result<String, TooLong>;
struct TooLong;

/// What the GUI has said about the search in progress.
#[derive(Clone, Copy)]
pub struct Signals {
    pub stop: bool,
    pub ponderhit: bool,
    /// The input has ended, so neither can come any more.
    pub closed: bool,
}

pub struct Console<'a> {
    lines: Receiver<Input>,
    output: &'a mut dyn Write,
    /// Commands that came during a search, and wait for its end.
    waiting: VecDeque<Vec<String>>,
    /// Counts of `go`: those received, those handed out, and those that had been received at the
    /// last `stop` and `ponderhit`. These two thus reach searches that are still waiting.
    received: u64,
    started: u64,
    stopped: u64,
    hit: u64,
    is_closed: bool,
    debug: bool,
}

/// The next line, or `None` at the end of the input. UCI lets a line end in CR, LF or both.
fn read_line(bytes: &mut impl Iterator<Item = u8>) -> Option<Input> {
    let is_text = |byte: &u8| !matches!(byte, b'\n' | b'\r');
    let first = bytes.find(is_text)?;
    let mut rest = std::iter::once(first).chain(bytes).take_while(is_text);
    let line: Vec<_> = rest.by_ref().take(MAX_LINE).collect();
    let text = String::from_utf8_lossy(&line).replace('\u{feff}', "");
    Some(if line.len() == MAX_LINE && rest.count() > 0 { Err(TooLong) } else { Ok(text) })
}

impl<'a> Console<'a> {
    pub fn open(input: impl Read + Send + 'static, output: &'a mut dyn Write) -> Self {
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let mut bytes = BufReader::new(input).bytes().map_while(Result::ok).fuse();
            std::iter::from_fn(|| read_line(&mut bytes)).try_for_each(|line| sender.send(line))
        });
        Self {
            lines,
            output,
            waiting: VecDeque::new(),
            received: 0,
            started: 0,
            stopped: 0,
            hit: 0,
            is_closed: false,
            debug: false,
        }
    }

    /// Sends one line.
    pub fn say(&mut self, line: &str) -> io::Result<()> {
        self.output.write_all((printable(line).replace('\n', " ") + "\n").as_bytes())?;
        self.output.flush()
    }

    pub fn complain(&mut self, cause: &str) -> io::Result<()> {
        self.say(&format!("info string error: {cause}"))
    }

    /// The words of the next command that has to wait its turn. The end of the input is `quit`.
    pub fn command(&mut self) -> io::Result<Vec<String>> {
        while self.waiting.is_empty() && !self.is_closed {
            self.wait()?;
        }
        let words = self.waiting.pop_front().unwrap_or_else(|| vec!["quit".into()]);
        self.started += u64::from(words[0] == "go");
        Ok(words)
    }

    /// Takes in the lines that have come, without waiting for any.
    pub fn poll(&mut self) -> io::Result<Signals> {
        for _ in 0..LINES_PER_POLL {
            match self.lines.try_recv() {
                Ok(line) => self.receive(line)?,
                Err(error) => {
                    self.is_closed = error == TryRecvError::Disconnected;
                    break;
                }
            }
        }
        Ok(self.signals())
    }

    /// Waits for one line, and takes it in.
    pub fn wait(&mut self) -> io::Result<()> {
        match self.lines.recv() {
            Ok(line) => self.receive(line)?,
            Err(_) => self.is_closed = true,
        }
        Ok(())
    }

    pub fn signals(&self) -> Signals {
        Signals {
            stop: self.stopped >= self.started,
            ponderhit: self.hit >= self.started,
            closed: self.is_closed,
        }
    }

    /// Obeys at once the commands that may come at any time, and queues the others.
    fn receive(&mut self, line: Input) -> io::Result<()> {
        let Ok(line) = line else {
            // Only a position gets so long, and the one before it must not be searched in its place.
            self.waiting.push_back(vec!["position".into()]);
            return self.complain("a line is longer than the limit of 1 MiB");
        };
        if self.debug {
            self.say(&format!("info string received: {line}"))?;
        }
        // UCI has an engine skip unknown words, and read the rest of the line.
        let words = line.split_whitespace().skip_while(|word| !COMMANDS.contains(word));
        let words: Vec<_> = words.map(String::from).collect();
        match words.first().map(String::as_str) {
            None if line.trim().is_empty() => {}
            None => self.complain(&format!("unknown command `{}`", line.trim()))?,
            Some("isready") => self.say("readyok")?,
            Some("debug") => self.debug = !words.iter().any(|word| word == "off"),
            Some("register") => {}
            Some("stop") => self.stopped = self.received,
            Some("ponderhit") => self.hit = self.received,
            Some(command) => {
                self.received += u64::from(command == "go");
                if command == "quit" {
                    self.stopped = self.received;
                }
                self.waiting.push_back(words);
            }
        }
        Ok(())
    }
}

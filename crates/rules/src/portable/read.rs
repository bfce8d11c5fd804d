//! Splitting a file into games, each with its tags and the moves of its main line.

use std::path::Path;

use crate::document::FileError;
use crate::game::PASS;
use crate::text_file::read_lenient;

const MAX_MEBIBYTES: u64 = 256;
/// Of one game's moves and tags together.
const MAX_ENTRIES: usize = 100_000;
/// No text is added to a move that is this long.
const LONG_MOVE: usize = 1000;
const RESULTS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "½-½", "*", "2-0", "0-2", "1-1"];

/// One game, as it is written.
#[derive(Default)]
pub struct Recorded {
    /// Where it starts in its file.
    pub line: usize,
    pub tags: Vec<(String, String)>,
    /// Each with its line.
    pub moves: Vec<(String, usize)>,
}

/// A file whose syntax is sound. Its games are taken apart one at a time, as together they would
/// need many times its size.
pub struct GameFile {
    text: String,
    /// How many games it has, which is one or more.
    pub count: usize,
}

impl GameFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&path.display().to_string(), &read_lenient(path, MAX_MEBIBYTES)?)
    }

    /// `name` stands for the file in errors.
    pub fn parse(name: &str, text: &str) -> Result<Self, FileError> {
        let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
        let wrong = |line, cause: &str| FileError::new(format!("{name}:{line}"), cause);
        let (mut reader, mut count) = (Reader::new(&text), 0);
        while reader.next_game().map_err(|cause| wrong(reader.line, cause))?.is_some() {
            count += 1;
        }
        if reader.depth > 0 {
            return Err(wrong(reader.variation, "this `(` is never closed"));
        } else if count == 0 {
            return Err(FileError::new(name, "there is no game here"));
        }
        Ok(Self { text, count })
    }

    pub fn games(&self) -> impl Iterator<Item = Recorded> {
        let mut reader = Reader::new(&self.text);
        std::iter::from_fn(move || reader.next_game().expect("the whole text was read before"))
    }
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    line: usize,
    /// The one that is being read, and the start of the next.
    games: Vec<Recorded>,
    /// Whether the last game has yet to get its result.
    is_open: bool,
    /// How many brackets are open, and the line of the first.
    depth: usize,
    variation: usize,
}

/// Whether a text could be part of a move between numbered squares.
fn is_numeric(text: &str) -> bool {
    text != "--" && text.chars().all(|c| c.is_ascii_digit() || "-xX".contains(c))
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, ..Self::default() }
    }

    fn next_game(&mut self) -> Result<Option<Recorded>, &'static str> {
        while !self.rest.is_empty() && self.games.len() < 2 {
            self.step()?;
            if self.games.iter().any(|game| game.moves.len() + game.tags.len() > MAX_ENTRIES) {
                return Err("a game may have at most 100,000 moves and tags");
            }
        }
        Ok((!self.games.is_empty()).then(|| self.games.remove(0)))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    /// Reads one tag, comment, bracket or word.
    fn step(&mut self) -> Result<(), &'static str> {
        let until = |test: &dyn Fn(char) -> bool| self.rest.find(test).unwrap_or(self.rest.len());
        let is_blank = |c: char| c.is_whitespace() || c == '\u{1a}';
        match self.rest.chars().next().unwrap_or_default() {
            sign if is_blank(sign) => drop(self.take(until(&|c| !is_blank(c)))),
            ';' | '%' => drop(self.take(until(&|c| c == '\n'))),
            '{' => drop(self.take(1 + self.rest.find('}').ok_or("this `{` is never closed")?)),
            '(' => {
                self.take(1);
                if self.depth == 0 {
                    self.variation = self.line;
                }
                self.depth += 1;
            }
            ')' => {
                self.take(1);
                self.depth = self.depth.checked_sub(1).ok_or("this `)` closes nothing")?;
            }
            '[' if self.depth == 0 => self.tag()?,
            '[' => return Err("a game starts inside a `(` that was never closed"),
            _ => {
                let word = self.take(until(&|c| is_blank(c) || "{([;)".contains(c)));
                if self.depth == 0 {
                    self.word(word);
                }
            }
        }
        Ok(())
    }

    fn game(&mut self, is_new: bool) -> &mut Recorded {
        if is_new || !std::mem::replace(&mut self.is_open, true) {
            self.games.push(Recorded { line: self.line, ..Recorded::default() });
        }
        self.games.last_mut().expect("one is open")
    }

    fn tag(&mut self) -> Result<(), &'static str> {
        const FORM: &str = "a tag is like [White \"Name\"], on one line";
        let (name, quoted) = self.rest[1..]
            .split_once('"')
            .filter(|(name, _)| !name.contains([']', '\n']))
            .ok_or(FORM)?;
        let (mut signs, mut value) = (quoted.chars(), String::new());
        // Quotes inside a value often lack their backslash, so only one before the `]` ends it.
        let after = loop {
            match signs.next().filter(|&sign| sign != '\n').ok_or(FORM)? {
                '\\' if signs.as_str().starts_with(['"', '\\']) => value.extend(signs.next()),
                '"' if let Some(after) =
                    signs.as_str().trim_start_matches([' ', '\t']).strip_prefix(']') =>
                {
                    break after;
                }
                sign => value.push(sign),
            }
        };
        let is_new = self.is_open && self.games.last().is_some_and(|game| !game.moves.is_empty());
        self.game(is_new).tags.push((name.trim().into(), value.trim().into()));
        self.take(self.rest.len() - after.len());
        Ok(())
    }

    fn word(&mut self, word: &str) {
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let word = if unnumbered.starts_with(['.', '…']) {
            unnumbered.trim_start_matches(['.', '…'])
        } else {
            word
        };
        if RESULTS.contains(&word) {
            let game = self.game(false);
            if !game.tags.iter().any(|tag| tag.0.eq_ignore_ascii_case("Result")) {
                game.tags.push(("Result".into(), word.into()));
            }
            self.is_open = false;
            return;
        }
        let word = word.split('$').next().unwrap_or_default().trim_end_matches(['!', '?', '*']);
        let (word, line) = (word.strip_suffix("e.p.").unwrap_or(word), self.line);
        if word.is_empty() {
            return;
        }
        let (moves, joins) = (&mut self.game(false).moves, ['-', 'x', 'X']);
        match moves.last_mut() {
            // Columns of numbers are often aligned with spaces, as in `1- 6`.
            Some((last, _))
                if last.len() < LONG_MOVE
                    && is_numeric(last)
                    && is_numeric(word)
                    && (last.ends_with(joins) || word.starts_with(joins)) =>
            {
                *last += word;
            }
            _ => moves.push((if word == "--" { PASS } else { word }.into(), line)),
        }
    }
}

//! Splitting a file into games, each with its tags and the moves of its main line.

use std::path::Path;

use dasapada_rules::PASS;
use dasapada_rules::document::{FileError, read_text};

use super::Notation;

const MAX_MEBIBYTES: u64 = 256;
/// Of one game's moves and tags together.
const MAX_ENTRIES: usize = 100_000;
/// No text is added to a move that is this long.
const LONG_MOVE: usize = 1000;
const RESULTS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "½-½", "*", "2-0", "0-2", "1-1"];
/// PDN's result for a game that both sides lose. In PGN it is castling.
const DOUBLE_FORFEIT: &str = "0-0";
const NULL_MOVES: [&str; 7] = ["--", "Z0", "0000", "@@@@", "<>", "null", "pass"];

#[derive(Clone)]
pub enum Step {
    Move(String),
    /// PDN's change of the position in the middle of a game, as a FEN.
    SetUp(String),
}

impl Step {
    pub fn as_move(&self) -> Option<&str> {
        if let Self::Move(text) = self { Some(text) } else { None }
    }
}

/// One game, as it is written.
#[derive(Clone, Default)]
pub struct Recorded {
    /// Where it starts in its file.
    pub line: usize,
    pub tags: Vec<(String, String)>,
    /// Each with its line.
    pub steps: Vec<(Step, usize)>,
    /// That of its file, unless it has PDN's `GameType` tag.
    pub notation: Notation,
}

impl Recorded {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }
}

/// A file whose syntax is sound. Its games are taken apart one at a time, as together they would
/// need many times its size.
pub struct GameFile {
    text: String,
    notation: Notation,
    /// How many games it has, which is one or more.
    pub count: usize,
}

impl GameFile {
    pub fn read(path: &Path, notation: Notation) -> Result<Self, FileError> {
        Self::new(&path.display().to_string(), read_text(path, MAX_MEBIBYTES)?, notation)
    }

    /// `name` stands for the file in errors.
    pub fn parse(name: &str, text: &str, notation: Notation) -> Result<Self, FileError> {
        Self::new(name, text.into(), notation)
    }

    fn new(name: &str, mut text: String, notation: Notation) -> Result<Self, FileError> {
        // The text may be very large, so it is copied only to change it.
        for (from, to) in [("\u{feff}", ""), ("\r\n", "\n"), ("\r", "\n")] {
            if text.contains(from) {
                text = text.replace(from, to);
            }
        }
        let wrong = |line, cause: &str| FileError::new(format!("{name}:{line}"), cause);
        let (mut reader, mut count) = (Reader::new(&text, notation), 0);
        while reader.next_game().map_err(|cause| wrong(reader.line, cause))?.is_some() {
            count += 1;
        }
        if reader.depth > 0 {
            return Err(wrong(reader.variation, "this `(` is never closed"));
        } else if count == 0 {
            return Err(FileError::new(name, "there is no game here"));
        }
        Ok(Self { text, notation, count })
    }

    pub fn games(&self) -> impl Iterator<Item = Recorded> {
        let mut reader = Reader::new(&self.text, self.notation);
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
    notation: Notation,
    progress: Progress,
    /// How much of the text was left after the last empty line.
    paragraph: usize,
}

/// What is known of the game that is being read.
#[derive(Default)]
struct Progress {
    /// The last move number, and how many steps came before it.
    number: (usize, usize),
    /// Its `Result` tag, if that is of a tournament's own form, such as `1+ - 1-`.
    odd_result: Option<String>,
}

/// Whether a text could be part of a move between numbered squares.
fn is_numeric(text: &str) -> bool {
    text != "--" && text != PASS && text.chars().all(|c| c.is_ascii_digit() || "-xX:".contains(c))
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, notation: Notation) -> Self {
        Self { rest: text, line: 1, notation, ..Self::default() }
    }

    fn next_game(&mut self) -> Result<Option<Recorded>, &'static str> {
        while !self.rest.is_empty() && self.games.len() < 2 {
            self.step()?;
            if self.games.iter().any(|game| game.steps.len() + game.tags.len() > MAX_ENTRIES) {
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
            sign if is_blank(sign) => {
                let line = self.line;
                self.take(until(&|c| !is_blank(c)));
                if self.line > line + 1 {
                    self.paragraph = self.rest.len();
                }
            }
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
            '/' if self.is_pdn() => self.set_up()?,
            _ if let Some(length) = self.odd_result() => {
                self.take(length);
                self.is_open = false;
            }
            _ => {
                let word = &self.rest[..until(&|c| is_blank(c) || "{([;)%".contains(c))];
                let word = self.take(word.find("/FEN").filter(|&at| at > 0).unwrap_or(word.len()));
                if self.depth == 0 {
                    self.word(word)?;
                }
            }
        }
        Ok(())
    }

    fn game(&mut self, is_new: bool) -> &mut Recorded {
        if is_new || !std::mem::replace(&mut self.is_open, true) {
            self.games.push(Recorded {
                line: self.line,
                notation: self.notation,
                ..Recorded::default()
            });
            self.progress = Progress::default();
        }
        self.games.last_mut().expect("one is open")
    }

    fn open_game(&self) -> Option<&Recorded> {
        self.games.last().filter(|_| self.is_open)
    }

    fn is_pdn(&self) -> bool {
        self.open_game().map_or(self.notation, |game| game.notation) == Notation::Pdn
    }

    /// The length of the game's own form of result, if that comes next.
    fn odd_result(&self) -> Option<usize> {
        let result =
            self.progress.odd_result.as_ref().filter(|_| self.is_open && self.depth == 0)?;
        let after = self.rest.strip_prefix(result)?;
        (self.is_pdn() && after.chars().next().is_none_or(char::is_whitespace))
            .then_some(result.len())
    }

    /// Reads `/FEN "W:W31:B1"/`, or the FEN alone between the slashes.
    fn set_up(&mut self) -> Result<(), &'static str> {
        const FORM: &str = "a set-up is like /FEN \"W:W31-50:B1-20\"/";
        let (fen, after) = match self.rest[1..].trim_start().strip_prefix("FEN") {
            Some(quoted) => (quoted.trim_start().strip_prefix('"'))
                .and_then(|quoted| quoted.split_once('"'))
                .and_then(|(fen, after)| Some((fen, after.trim_start().strip_prefix('/')?))),
            None => self.rest[1..].split_once('/'),
        }
        .ok_or(FORM)?;
        if self.depth == 0 {
            let line = self.line;
            let steps = &mut self.game(false).steps;
            steps.push((Step::SetUp(fen.trim().into()), line));
            // The numbers may start again with the new position.
            self.progress.number = (0, steps.len());
        }
        self.take(self.rest.len() - after.len());
        Ok(())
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
        let (name, value) = (name.trim(), value.trim());
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let is_over =
            |game: &Recorded| !game.steps.is_empty() || (is("Event") && game.tag(name).is_some());
        let game = self.game(self.open_game().is_some_and(is_over));
        game.tags.push((name.into(), value.into()));
        if is("GameType") {
            game.notation = Notation::Pdn;
        } else if is("Result")
            && value.contains('-')
            && !is_numeric(value)
            && value.len() < LONG_MOVE
        {
            self.progress.odd_result = Some(value.into());
        }
        self.take(self.rest.len() - after.len());
        Ok(())
    }

    /// Notes the number of a move of White's. A second `1.` starts the next game, as a result may be missing.
    fn number(&mut self, number: usize, starts_paragraph: bool) -> Result<(), &'static str> {
        let (steps, (last, before)) = (self.game(false).steps.len(), self.progress.number);
        let goes_back = number < last || (number == last.max(1) && steps >= before + 2);
        // Elsewhere such a number is a slip, of which real files have many.
        if goes_back && number != 1 && starts_paragraph {
            return Err(
                "the move numbers go back here: mend this one, or put a variation in (brackets)",
            );
        }
        if goes_back || number > last {
            self.progress.number = (number, self.game(goes_back && number == 1).steps.len());
        }
        Ok(())
    }

    fn is_result(&self, word: &str) -> bool {
        RESULTS.contains(&word) || (word == DOUBLE_FORFEIT && self.is_pdn())
    }

    fn close(&mut self, result: &str) {
        let game = self.game(false);
        if game.tag("Result").is_none() {
            game.tags.push(("Result".into(), result.into()));
        }
        self.is_open = false;
    }

    fn word(&mut self, mut word: &str) -> Result<(), &'static str> {
        let dots = ['.', '…'];
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if unnumbered.starts_with(dots) {
            // More dots, here or after a space, mark a move of Black's.
            let is_whites = unnumbered.strip_prefix('.').is_some_and(|after| {
                !if after.is_empty() { self.rest.trim_start() } else { after }.starts_with(dots)
            });
            if let (Ok(number), true) = (word[..word.len() - unnumbered.len()].parse(), is_whites) {
                self.number(number, self.paragraph == word.len() + self.rest.len())?;
            }
            word = unnumbered.trim_start_matches(dots);
        }
        if self.is_result(word) {
            self.close(word);
            return Ok(());
        }
        let word = word.split('$').next().unwrap_or_default().trim_end_matches(['!', '?', '*']);
        let word = word.strip_suffix("e.p.").unwrap_or(word);
        if !word.is_empty() {
            self.add_move(word);
        }
        Ok(())
    }

    fn add_move(&mut self, word: &str) {
        let (line, joins) = (self.line, ['-', 'x', 'X', ':']);
        let steps = &mut self.game(false).steps;
        // Columns of numbers are often aligned with spaces, as in `1- 6`.
        let goes_on = |(last, _): &mut (Step, usize)| {
            last.as_move().is_some_and(|last| {
                last.len() < LONG_MOVE
                    && is_numeric(last)
                    && is_numeric(word)
                    && (last.ends_with(joins) || word.starts_with(joins))
            })
        };
        let is_null = |null: &&str| null.eq_ignore_ascii_case(word.trim_end_matches(['+', '#']));
        let (text, line) = match steps.pop_if(goes_on) {
            Some((Step::Move(start), line)) => (start + word, line),
            _ => (if NULL_MOVES.iter().any(is_null) { PASS } else { word }.into(), line),
        };
        match self.is_result(&text) {
            true => self.close(&text),
            false => self.game(false).steps.push((Step::Move(text), line)),
        }
    }
}

//! Betza notation, which `docs/definitions.md` describes. This file splits a text into terms.

mod directions;
mod sketch;
mod term;

use super::{Leg, MAX_PATHS, Path, Way, too_many_paths};
use crate::Geometry;
use crate::definition::Dialect;
use directions::Atom;
pub use sketch::{Ray, Sketch};
use term::Term;

/// Far more than any real piece needs.
const MAX_LENGTH: usize = 256;
/// The most legs of one move.
pub(super) const MAX_LEGS: usize = 8;

const MODIFIERS: &str = "mceinjpgyafblrvsh";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("in `{text}`, at character {at}: {cause}")]
pub struct BetzaError {
    text: String,
    at: usize,
    cause: String,
}

impl BetzaError {
    fn new(text: &str, index: usize, cause: impl Into<String>) -> Self {
        Self { text: text.into(), at: index + 1, cause: cause.into() }
    }
}

/// What a text says of a piece.
#[derive(Default)]
pub struct Moves {
    pub paths: Vec<Path>,
    /// The paths marked `e`, as captures.
    pub en_passant: Vec<Path>,
    /// For each castling, how many files the piece moves to its right.
    pub castles: Vec<i32>,
}

pub fn moves(text: &str, dialect: Dialect) -> Result<Moves, BetzaError> {
    let mut moves = Moves::default();
    for term in terms(text)? {
        term.add_to(&mut moves, dialect).map_err(|cause| BetzaError::new(text, term.at, cause))?;
        if moves.paths.len() > MAX_PATHS {
            return Err(BetzaError::new(text, term.at, too_many_paths()));
        }
    }
    Ok(moves)
}

/// Reads straight moves only: the `last` legs of a move, or else legs that others follow.
pub fn legs(text: &str, dialect: Dialect, last: bool) -> Result<Vec<Leg>, BetzaError> {
    let mut legs = Vec::new();
    for term in terms(text)? {
        let wrong = |cause| BetzaError::new(text, term.at, cause);
        if term.atoms.is_empty() || term.modifiers.contains(['a', 'e']) {
            return Err(wrong("`a`, `e` and `O` belong in `moves`"));
        }
        legs.extend(term.straight(dialect, last).map_err(wrong)?);
    }
    Ok(legs)
}

/// Reads the directions of jumps: plain leaps and riders, with no modifiers but directions.
pub fn plain_legs(text: &str, dialect: Dialect) -> Result<Vec<Leg>, String> {
    let legs = legs(text, dialect, true).map_err(|error| error.to_string())?;
    let is_plain = |leg: &Leg| {
        leg.capture
            && !leg.initial
            && leg.way == Way::Free
            && leg.least == 1
            && leg.range.is_none_or(|range| range == 1)
    };
    match legs.iter().all(is_plain) {
        true => Ok(legs),
        false => Err(
            "a jump is a leap such as `F` or a rider such as `B`, with no modifiers but directions"
                .into(),
        ),
    }
}

/// Spaces between terms are ignored.
fn terms(text: &str) -> Result<Vec<Term>, BetzaError> {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() > MAX_LENGTH {
        let start: String = chars[..20].iter().chain(&['…']).collect();
        let cause = format!("the limit is {MAX_LENGTH} characters");
        return Err(BetzaError::new(&start, MAX_LENGTH, cause));
    }
    let mut terms = Vec::new();
    let mut at = 0;
    while at < chars.len() {
        if chars[at].is_whitespace() {
            at += 1;
            continue;
        }
        let start = at;
        let modifiers: String =
            chars[at..].iter().take_while(|&&c| MODIFIERS.contains(c)).collect();
        at += modifiers.len();
        let Some(letter) = chars.get(at).copied().filter(|c| !c.is_whitespace()) else {
            let cause = format!("`{modifiers}` needs an atom after it, such as `W` or `N`");
            return Err(BetzaError::new(text, start, cause));
        };
        let atoms = atom(letter).ok_or_else(|| BetzaError::new(text, at, unknown(letter)))?;
        let mut range = (!"RBQ".contains(letter)).then_some(1);
        at += 1;
        if atoms.len() == 1 && range.is_some() && chars.get(at) == Some(&letter) {
            range = None;
            at += 1;
        }
        let suffix: String = match chars.get(at) {
            Some('[') => {
                let end = chars[at..].iter().position(|&c| c == ']');
                chars[at..end.map_or(chars.len(), |end| at + end + 1)].iter().collect()
            }
            _ => chars[at..].iter().take_while(|c| c.is_ascii_digit()).collect(),
        };
        let (least, range) = match suffix.as_str() {
            "" => (1, range),
            suffix => read_range(suffix).ok_or_else(|| {
                let cause = format!(
                    "a range is 1 to {}, or 0 for no limit, or is like `[3]`, `[2-4]` or `[2-]`",
                    Geometry::MAX_SIDE
                );
                BetzaError::new(text, at, cause)
            })?,
        };
        at += suffix.len();
        terms.push(Term { at: start, modifiers, atoms, least, range });
    }
    Ok(terms)
}

/// The fewest leaps and the most.
fn read_range(text: &str) -> Option<(usize, Option<usize>)> {
    let number =
        |digits: &str| digits.parse().ok().filter(|n| (1..=Geometry::MAX_SIDE).contains(n));
    let exactly = |digits: &str| number(digits).map(|leaps| (leaps, Some(leaps)));
    match text.strip_prefix('[') {
        None if text == "0" => Some((1, None)),
        None if text.starts_with('0') => exactly(text),
        None => Some((1, Some(number(text)?))),
        Some(rest) => match rest.strip_suffix(']')?.split_once('-') {
            None => exactly(rest.strip_suffix(']')?),
            Some((least, "")) => Some((number(least)?, None)),
            Some((least, most)) => {
                let (least, most) = (number(least)?, number(most)?);
                (least <= most).then_some((least, Some(most)))
            }
        },
    }
}

/// The leaps of a letter. Castling has none.
fn atom(letter: char) -> Option<&'static [Atom]> {
    Some(match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        'O' => &[],
        _ => return None,
    })
}

fn unknown(letter: char) -> String {
    let why = match letter {
        'q' | 'z' => ": give the piece `paths` for a circular or crooked move".into(),
        'o' => ": set `wraps = true` for a board whose files wrap round".into(),
        'd' => ": no piece takes its own side's".into(),
        '@' => ": give the game a `[drops]` table".into(),
        _ => format!(": the atoms are WFDNAHCZG and KRBQ, the modifiers {MODIFIERS}"),
    };
    let capital = letter.to_ascii_uppercase();
    match atom(capital).filter(|atoms| !atoms.is_empty()) {
        Some(_) => format!("`{letter}` is not supported{why}; did you mean the atom `{capital}`?"),
        None => format!("`{letter}` is not supported{why}"),
    }
}

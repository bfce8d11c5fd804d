//! Betza notation. `docs/definitions.md` lists what is supported.

use super::{Path, Step};
use crate::Geometry;

/// Far more than any real piece needs.
const MAX_LENGTH: usize = 256;

const MODIFIERS: &str = "mcinpfblrvsh";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("in `{text}`, at character {at}: {cause}")]
pub struct BetzaError {
    text: String,
    at: usize,
    cause: String,
}

/// One direction of one atom, with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Files to the mover's right, and ranks forward.
    pub leap: (i32, i32),
    /// The most leaps in a row, or `None` for as many as fit.
    pub range: Option<usize>,
    pub quiet: bool,
    pub capture: bool,
    pub initial: bool,
    pub lame: bool,
    pub hop: bool,
}

/// Reads a piece's moves. Spaces between terms are ignored.
pub fn parse(text: &str) -> Result<Vec<Leg>, BetzaError> {
    let chars: Vec<char> = text.chars().collect();
    let error = |at: usize, cause: String| BetzaError { text: text.into(), at: at + 1, cause };
    if chars.len() > MAX_LENGTH {
        let text = chars[..20].iter().chain(&['…']).collect();
        return Err(BetzaError {
            text,
            ..error(MAX_LENGTH, format!("the limit is {MAX_LENGTH} characters"))
        });
    }
    let mut legs = Vec::new();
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
        let (atoms, mut range) = match chars.get(at).copied().filter(|c| !c.is_whitespace()) {
            None => {
                return Err(error(
                    start,
                    format!("`{modifiers}` needs an atom after it, such as `W` or `N`"),
                ));
            }
            Some(letter) => atom(letter).ok_or_else(|| error(at, unknown(letter)))?,
        };
        at += 1;
        if atoms.len() == 1 && range.is_some() && chars.get(at) == Some(&chars[at - 1]) {
            range = None;
            at += 1;
        }
        let digits: String = chars[at..].iter().take_while(|c| c.is_ascii_digit()).collect();
        if !digits.is_empty() {
            range = match digits.parse() {
                _ if digits == "0" => None,
                Ok(limit @ 1..=Geometry::MAX_SIDE) if !digits.starts_with('0') => Some(limit),
                _ => {
                    return Err(error(
                        at,
                        format!("a range is 1 to {}, or 0 for no limit", Geometry::MAX_SIDE),
                    ));
                }
            };
            at += digits.len();
        }
        for &atom in atoms {
            legs.extend(term(&modifiers, atom, range).map_err(|cause| error(start, cause.into()))?);
        }
    }
    Ok(legs)
}

type Atom = (i32, i32);

/// The leaps of a letter, longer side first, and its range.
fn atom(letter: char) -> Option<(&'static [Atom], Option<usize>)> {
    let leaps: &[Atom] = match letter {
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
        _ => return None,
    };
    Some((leaps, (!"RBQ".contains(letter)).then_some(1)))
}

fn unknown(letter: char) -> String {
    match letter {
        'e' => {
            "`e` is not supported: set `en_passant = true` and mark the piece `pawn = true`".into()
        }
        _ if atom(letter.to_ascii_uppercase()).is_some() => format!(
            "`{letter}` is not a supported modifier; did you mean the atom `{}`?",
            letter.to_ascii_uppercase()
        ),
        _ => format!(
            "`{letter}` is not supported: the atoms are WFDNAHCZG and KRBQ, the modifiers {MODIFIERS}"
        ),
    }
}

fn term(
    modifiers: &str,
    (long, short): Atom,
    range: Option<usize>,
) -> Result<Vec<Leg>, &'static str> {
    let has = |letter| modifiers.contains(letter);
    if has('p') && (range == Some(1) || has('n')) {
        return Err("`p` needs a rider that is not lame, as in `pR`");
    }
    if has('n') && long == 3 && (short == 1 || short == 2) {
        return Err("`n` doesn't say which way this atom goes: give the piece `paths` instead");
    }
    let mut leaps = Vec::new();
    for (x, y) in [(long, short), (short, long)] {
        leaps.extend([(x, y), (-x, y), (x, -y), (-x, -y)]);
    }
    leaps.sort_unstable();
    leaps.dedup();
    let directions: Vec<char> = modifiers.chars().filter(|&c| "fblrvsh".contains(c)).collect();
    if !directions.is_empty() {
        let sectors = sectors(&directions, short == 0)?;
        if sectors.iter().any(|&(first, _)| first == 'h') && (short == 0 || short == long) {
            return Err("`hl` and `hr` need an oblique atom, such as `N`");
        }
        leaps.retain(|&leap| sectors.iter().any(|&sector| in_sector(sector, leap)));
    }
    let leg = |leap| Leg {
        leap,
        range,
        quiet: has('m') || !has('c'),
        capture: has('c') || !has('m'),
        initial: has('i'),
        lame: has('n'),
        hop: has('p'),
    };
    Ok(leaps.into_iter().map(leg).collect())
}

/// Pairs up direction letters. A letter that stands alone counts as doubled.
fn sectors(letters: &[char], orthogonal: bool) -> Result<Vec<(char, char)>, &'static str> {
    let mut sectors = Vec::new();
    let mut rest = letters;
    while let [first, after @ ..] = rest {
        let paired = match (*first, after.first().copied()) {
            ('h', Some('l' | 'r')) | ('f' | 'b' | 'l' | 'r', Some('h')) => true,
            ('h', _) => return Err("`h` goes after f, b, l or r, or before l or r"),
            (_, None | Some('h')) => false,
            (first, Some(second)) if first == second => true,
            (first, Some(second)) => !orthogonal && "fbv".contains(first) != "fbv".contains(second),
        };
        sectors.push((*first, if paired { after[0] } else { *first }));
        rest = &after[usize::from(paired)..];
    }
    Ok(sectors)
}

/// The first letter picks a half of the board, and the second the way that a leap mainly goes.
fn in_sector((half, main): (char, char), (x, y): (i32, i32)) -> bool {
    let toward = |letter| match letter {
        'f' => y > 0,
        'b' => y < 0,
        'l' => x < 0,
        'r' => x > 0,
        'v' => y != 0,
        _ => x != 0,
    };
    match (half, main) {
        ('h', hand) => ((x * y > 0) == (y.abs() > x.abs())) == (hand == 'r'),
        (_, 'h') => toward(half),
        (_, 'f' | 'b' | 'v') => toward(half) && toward(main) && y.abs() >= x.abs(),
        _ => toward(half) && toward(main) && x.abs() >= y.abs(),
    }
}

impl Leg {
    pub fn path(&self) -> Path {
        let (x, y) = self.leap;
        let length = x.abs().max(y.abs());
        let mut steps = Vec::new();
        for leaps in 0..self.range.unwrap_or(Geometry::MAX_SIDE) as i32 {
            // Division rounds toward zero, which sends a lame knight along its longer side first.
            for part in if self.lame { 1 } else { length }..=length {
                let offset = (leaps * x + part * x / length, leaps * y + part * y / length);
                let lands = part == length;
                steps.push(Step {
                    offset,
                    quiet: lands && self.quiet,
                    capture: lands && self.capture,
                });
            }
        }
        Path { steps, screens: u8::from(self.hop), initial: self.initial }
    }
}

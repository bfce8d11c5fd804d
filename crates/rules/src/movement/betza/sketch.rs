//! Betza notation as a drawing of leaps and rides, and back.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{BetzaError, legs, terms};
use crate::definition::Dialect;
use crate::movement::{Leg, Way};

/// The compounds come first, as they win a tie.
const ATOMS: &str = "KWFDNAHCZG";
const DIRECTIONS: [&str; 21] = [
    "", "f", "b", "s", "v", "l", "r", "fh", "bh", "fs", "bs", "lv", "rv", "fl", "fr", "bl", "br",
    "lf", "rf", "lb", "rb",
];

/// One direction of a plain leaper or rider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ray {
    /// Files to the mover's right, and ranks forward.
    pub leap: (i32, i32),
    /// The most leaps in a row, or `None` for as many as fit.
    pub range: Option<usize>,
    pub moves: bool,
    pub captures: bool,
}

/// A piece's moves, as far as they can be drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub rays: BTreeSet<Ray>,
    /// The other terms, as they were written.
    pub rest: Vec<String>,
}

/// Those of one term, if it is no more than that.
fn rays(term: &str, dialect: Dialect) -> Option<BTreeSet<Ray>> {
    let ray = |Leg { leap, least, range, way, quiet, capture, initial, .. }| {
        let is_plain = way == Way::Free && least == 1 && !initial;
        is_plain.then_some(Ray { leap, range, moves: quiet, captures: capture })
    };
    legs(term, dialect, true).ok()?.into_iter().map(ray).collect()
}

/// An atom with a range, by the name that people know.
fn atom_text(atom: char, range: Option<usize>) -> String {
    let rider = [('K', 'Q'), ('W', 'R'), ('F', 'B')].into_iter().find(|it| it.0 == atom);
    match (range, rider) {
        (Some(1), _) => atom.into(),
        (Some(range), _) => format!("{}{range}", rider.map_or(atom, |it| it.1)),
        (None, Some((_, rider))) => rider.into(),
        (None, None) => format!("{atom}{atom}"),
    }
}

impl Sketch {
    pub fn read(text: &str, dialect: Dialect) -> Result<Self, BetzaError> {
        let (chars, mut sketch) = (Vec::from_iter(text.chars()), Self::default());
        let starts: Vec<_> = terms(text)?.iter().map(|term| term.at).chain([chars.len()]).collect();
        for ends in starts.windows(2) {
            let term = String::from_iter(&chars[ends[0]..ends[1]]).trim().to_owned();
            match rays(&term, dialect) {
                Some(rays) => sketch.rays.extend(rays),
                None => sketch.rest.push(term),
            }
        }
        Ok(sketch)
    }

    /// `None` if no atom has one of the leaps. Each term is read back, and so means what it should
    /// in any dialect.
    pub fn write(&self, dialect: Dialect) -> Option<String> {
        let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
        for ray in self.rays.iter().filter(|ray| ray.moves || ray.captures) {
            let mode = usize::from(!ray.captures) + 2 * usize::from(!ray.moves);
            groups.entry((mode, ray.range)).or_default().insert(*ray);
        }
        let mut words = Vec::new();
        for ((mode, range), mut left) in groups {
            let mode = ["", "m", "c"][mode];
            // Programs differ on the directions of a compound.
            let ways = |atom| &DIRECTIONS[..if atom == 'K' { 1 } else { DIRECTIONS.len() }];
            let texts = ATOMS.chars().flat_map(|atom| {
                ways(atom).iter().map(move |way| format!("{mode}{way}{}", atom_text(atom, range)))
            });
            let known: Vec<_> =
                texts.filter_map(|text| Some((rays(&text, dialect)?, text))).collect();
            while !left.is_empty() {
                let fitting = known.iter().filter(|it| !it.0.is_empty() && it.0.is_subset(&left));
                let (rays, text) = fitting.rev().max_by_key(|it| it.0.len())?;
                left = &left - rays;
                words.push(text.as_str().to_owned());
            }
        }
        words.extend(self.rest.iter().cloned());
        let is_bare = words.iter().all(|word| word.len() == 1)
            && words.windows(2).all(|pair| pair[0] != pair[1]);
        Some(words.join(if is_bare { "" } else { " " }))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::stream;

    #[test]
    fn well_known_pieces_keep_their_names_and_other_terms_stay() {
        for (given, written) in [
            ("RB", "Q"),
            ("NW", "NW"),
            ("W0 N0", "R NN"),
            ("W4", "R4"),
            ("mfWcfFifmnD", "mfW cfF ifmnD"),
            ("KisO2", "K isO2"),
        ] {
            let sketch = Sketch::read(given, Dialect::Standard).unwrap();
            let text = sketch.write(Dialect::Standard).unwrap();
            assert!(text == written || text.split(' ').rev().eq(written.split(' ')), "{text}");
        }
    }

    #[test]
    fn any_drawing_reads_back_as_it_was_drawn() {
        for (number, dialect) in (0..60)
            .zip([Dialect::Standard, Dialect::FairyStockfish, Dialect::Xboard].iter().cycle())
        {
            let random = &mut stream(0, "sketch", number);
            let mut ray = || {
                let (leap, mode) = (
                    (random.random_range(-3..4), random.random_range(-3..4)),
                    random.random_range(0..3),
                );
                let range = [Some(1), Some(1), Some(3), None][random.random_range(0..4)];
                Ray { leap, range, moves: mode != 1, captures: mode != 2 }
            };
            let rays = (0..20).map(|_| ray()).filter(|it| it.leap != (0, 0)).collect();
            let sketch = Sketch { rays, rest: Vec::new() };
            let text = sketch.write(*dialect).unwrap();
            assert_eq!(Sketch::read(&text, *dialect).unwrap(), sketch, "{text}");
        }
    }
}

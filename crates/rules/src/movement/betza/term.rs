//! What the modifiers of one term mean.

use super::directions::{self, Atom};
use super::{MAX_LEGS, Moves};
use crate::definition::Dialect;
use crate::movement::leg::{Stage, join};
use crate::movement::{Leg, Pass, Way};

/// Modifiers, an atom and a range, such as `mfW2`.
pub(super) struct Term {
    /// Where it starts in its text.
    pub at: usize,
    pub modifiers: String,
    pub atoms: &'static [Atom],
    pub least: usize,
    pub range: Option<usize>,
}

fn direction_letters(modifiers: &str) -> Vec<char> {
    modifiers.chars().filter(|&c| directions::LETTERS.contains(c)).collect()
}

impl Term {
    pub fn add_to(&self, moves: &mut Moves, dialect: Dialect) -> Result<(), String> {
        if self.atoms.is_empty() {
            moves.castles.extend(self.castles()?);
        } else if self.modifiers.contains('a') {
            moves.paths.extend(join(&self.stages()?)?);
        } else {
            for leg in self.straight(dialect, true)? {
                if leg.quiet || leg.capture {
                    moves.paths.extend(leg.paths());
                }
                if leg.en_passant {
                    moves.en_passant.extend(Leg { quiet: false, capture: true, ..leg }.paths());
                }
            }
        }
        Ok(())
    }

    /// The legs of a term without `a`.
    pub fn straight(&self, dialect: Dialect, last: bool) -> Result<Vec<Leg>, &'static str> {
        if self.modifiers.contains('y') || (!last && self.modifiers.contains('g')) {
            return Err("`y`, and `g` in a leg that is not the last, need an `a` after them");
        }
        self.first_legs(&self.modifiers, dialect, last)
    }

    fn first_legs(
        &self,
        modifiers: &str,
        dialect: Dialect,
        last: bool,
    ) -> Result<Vec<Leg>, &'static str> {
        let (letters, mut legs) = (direction_letters(modifiers), Vec::new());
        for &atom in self.atoms {
            let leg = leg(modifiers, atom, (self.least, self.range), dialect, last)?;
            let leaps = directions::select(&letters, atom, self.atoms.len() > 1, dialect)?;
            legs.extend(leaps.into_iter().map(|leap| Leg { leap, ..leg }));
        }
        Ok(legs)
    }

    /// XBoard's moves of several legs. Each `a` starts one, whose directions count from the last.
    fn stages(&self) -> Result<Vec<Stage>, String> {
        let parts: Vec<_> = self.modifiers.split('a').collect();
        if parts.len() > MAX_LEGS {
            return Err(format!("a move has at most {MAX_LEGS} legs"));
        }
        if self.modifiers.contains('e') {
            return Err("`e` needs a move of one leg".into());
        }
        if parts[parts.len() - 1].contains('y') {
            return Err("`y` needs an `a` after it".into());
        }
        // A turn of 45° changes a straight atom into the diagonal one of the same length.
        let (atoms, any_way) = match *self.atoms {
            [(long, short)] if short != 0 && short != long => (vec![(long, short)], !0b1_0000),
            [(long, _)] => (vec![(long, 0), (long, long)], 0b0100_0101),
            _ => (self.atoms.to_vec(), !0b1_0000),
        };
        let legs = self.first_legs(parts[0], Dialect::Xboard, false)?;
        let (mut stages, mut range) =
            (vec![Stage { legs, turns: 0, as_far: false }], (self.least, self.range));
        for (index, modifiers) in parts.iter().enumerate().skip(1) {
            // On a later leg, `i` doesn't mean "initial".
            let as_far = modifiers.contains('i');
            if parts[index - 1].contains(['g', 'y']) {
                if as_far {
                    return Err("`i` on a later leg means \"as far as the leg before\", so it can't follow `g` or `y`".into());
                }
                range = (1, (range.1 != Some(1)).then_some(1));
            }
            let letters = direction_letters(modifiers);
            let turns = if letters.is_empty() { any_way } else { directions::compass(&letters)? };
            let mut legs = Vec::new();
            for &atom in &atoms {
                let leg = leg(modifiers, atom, range, Dialect::Xboard, index + 1 == parts.len())?;
                let leg = Leg { initial: false, ..leg };
                legs.extend(directions::leaps(atom).into_iter().map(|leap| Leg { leap, ..leg }));
            }
            stages.push(Stage { legs, turns, as_far });
        }
        Ok(stages)
    }

    /// XBoard's `isO2`.
    fn castles(&self) -> Result<Vec<i32>, &'static str> {
        let files = self.range.filter(|&files| files > 1 && self.least == 1);
        let files = files.filter(|_| self.modifiers.chars().all(|c| "islr".contains(c)));
        let files = files.ok_or("castling is like `isO2`: the king moves so many files")? as i32;
        let both = self.modifiers.contains('s') || !self.modifiers.contains(['l', 'r']);
        let wings = [('r', files), ('l', -files)].into_iter();
        Ok(wings.filter(|&(wing, _)| both || self.modifiers.contains(wing)).map(|w| w.1).collect())
    }
}

/// A leg in the direction of `atom` itself.
fn leg(
    modifiers: &str,
    atom: Atom,
    (least, mut range): (usize, Option<usize>),
    dialect: Dialect,
    last: bool,
) -> Result<Leg, &'static str> {
    let has = |letter| modifiers.contains(letter);
    let hops = has('p') || has('g');
    let skipped = modifiers.matches('j').count();
    let ways = [has('n'), skipped > 0, last && has('p'), last && has('g')];
    let way = match ways {
        _ if ways.iter().filter(|&&way| way).count() > 1 => {
            return Err("only one of `n`, `j`, `p` and `g` can apply to a move");
        }
        [true, ..] if dialect == Dialect::Xboard => Way::Over(Pass::Empty),
        [true, ..] => Way::Lame,
        [_, true, ..] if atom.0 > 1 => Way::Over(Pass::Hurdle),
        [_, true, ..] if range.is_some_and(|range| range <= skipped) => {
            return Err("`j` needs a rider, as in `jR`, or a leap over a square, as in `jD`");
        }
        [_, true, ..] => Way::Skip(skipped),
        // There, `g` with a range is `p`, and a leaper's letter means its rider.
        _ if last && hops && dialect == Dialect::FairyStockfish => {
            range = range.filter(|&range| range > 1);
            if has('g') && range.is_none() { Way::Behind } else { Way::Hop }
        }
        _ if last && hops && range == Some(1) => {
            return Err(if has('p') {
                "`p` needs a rider, as in `pR`"
            } else {
                "`g` needs a rider, as in `gQ`"
            });
        }
        [_, _, true, _] => Way::Hop,
        [.., true] => Way::Behind,
        _ => Way::Free,
    };
    let perch = !last && hops;
    let unmarked = !(has('m') || has('c') || has('e') || perch);
    Ok(Leg {
        leap: atom,
        least,
        range,
        way,
        quiet: has('m') || has('y') || unmarked,
        capture: has('c') || (unmarked && last),
        en_passant: has('e'),
        perch,
        initial: has('i'),
    })
}

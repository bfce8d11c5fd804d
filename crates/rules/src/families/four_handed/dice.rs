//! Dice that say which types of piece may move.

use crate::document::KeyError;
use crate::{GameSpec, Kind, Kinds, definition};

const MAX_FACES: usize = 20;

/// One or two like dice. Faces that allow the same types count as the first of them.
pub struct Dice {
    /// By face.
    kinds: Vec<Kinds>,
    /// Each different throw, with the number of ways to make it.
    throws: Vec<(Throw, f32)>,
}

/// The faces, counted from 0, that are still to be used: the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw([Option<u8>; 2]);

impl Throw {
    pub(super) const NONE: Self = Self([None; 2]);

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    #[inline]
    pub fn faces(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().flatten().map(usize::from)
    }

    /// As `1+4`.
    pub(super) fn text(self) -> String {
        self.faces().map(|face| (face + 1).to_string()).collect::<Vec<_>>().join("+")
    }
}

impl Dice {
    pub(super) fn compile(spec: &GameSpec, keys: &definition::Dice) -> Result<Self, KeyError> {
        let wrong = |cause: String| Err(KeyError::new("dice.faces", cause));
        if !(1..=2).contains(&keys.count) {
            return Err(KeyError::new("dice.count", "expected 1 or 2"));
        }
        if !(2..=MAX_FACES).contains(&keys.faces.len()) {
            return wrong(format!("a die has 2 to {MAX_FACES} faces"));
        }
        let kinds = keys.faces.iter().map(|letters| spec.read_kinds("dice.faces", letters));
        let mut dice = Self { kinds: kinds.collect::<Result<_, _>>()?, throws: Vec::new() };
        for kind in spec.kinds_in_play().iter() {
            let mut faces = dice.kinds.iter().filter(|kinds| kinds.contains(kind));
            let (letter, first) = (spec[kind].letter, faces.next());
            if first.is_none() {
                return wrong(format!("no face moves `{letter}`"));
            }
            if faces.any(|other| Some(other) != first) {
                return wrong(format!(
                    "faces that move `{letter}` must be alike, to tell which die a move uses"
                ));
            }
        }
        let (sides, count) = (keys.faces.len(), usize::from(keys.count));
        for number in 0..sides.pow(keys.count.into()) {
            let throw = dice.throw(&[number / sides, number % sides][2 - count..]);
            match dice.throws.iter_mut().find(|(other, _)| *other == throw) {
                Some((_, ways)) => *ways += 1.0,
                None => dice.throws.push((throw, 1.0)),
            }
        }
        Ok(dice)
    }

    pub fn sides(&self) -> usize {
        self.kinds.len()
    }

    /// One or two faces as a throw.
    fn throw(&self, faces: &[usize]) -> Throw {
        let first_like =
            |&face: &usize| self.kinds.iter().position(|&kinds| kinds == self.kinds[face]);
        let mut faces =
            [0, 1].map(|die| faces.get(die).and_then(first_like).map(|face| face as u8));
        faces.sort_by_key(|face| face.unwrap_or(u8::MAX));
        Throw(faces)
    }

    /// Reads [`Throw::text`], with the faces in any order. It may have fewer dice than a full throw.
    pub(super) fn read(&self, text: &str) -> Option<Throw> {
        let face = |number: &str| {
            number.parse::<usize>().ok()?.checked_sub(1).filter(|&face| face < self.sides())
        };
        let faces: Vec<_> = text.split('+').map(face).collect::<Option<_>>()?;
        (faces.len() <= self.throws[0].0.faces().count()).then(|| self.throw(&faces))
    }

    pub(super) fn throws(&self) -> impl Iterator<Item = Throw> {
        self.throws.iter().map(|&(throw, _)| throw)
    }

    pub(super) fn weight(&self, throw: Throw) -> f32 {
        self.throws.iter().find(|(other, _)| *other == throw).map_or(0.0, |&(_, ways)| ways)
    }

    /// The types that some die of `throw` moves.
    #[inline]
    pub fn allowed(&self, throw: Throw) -> Kinds {
        throw.faces().fold(Kinds::NONE, |all, face| all | self.kinds[face])
    }

    /// What is left of `throw` once a piece of this type has moved, or after a pass.
    #[inline]
    pub fn spend(&self, throw: Throw, moved: Option<Kind>) -> Throw {
        let Throw([first, second]) = throw;
        let fits = |face: u8| moved.is_none_or(|kind| self.kinds[usize::from(face)].contains(kind));
        Throw([if first.is_some_and(fits) || second.is_none() { second } else { first }, None])
    }
}

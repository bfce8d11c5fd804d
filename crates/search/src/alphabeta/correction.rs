//! Correction history: how far search has moved the estimates of positions with a like structure.
//!
//! The evaluator's errors are much the same throughout one search, so they can be learned during it.

use dasapada_rules::Structure;

const BITS: u32 = 13;
/// One search moves a correction as if the error were no more than this score.
const MOST_ERROR: f32 = 100.0;

/// By side, one hashed table for all the parts of a structure.
pub(super) struct Corrections(Box<[f32; 2 << BITS]>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0.0; 2 << BITS].try_into().expect("it has that length"))
    }

    pub fn clear(&mut self) {
        self.0.fill(0.0);
    }

    #[inline]
    fn places(structure: Structure, side: usize) -> [usize; 3] {
        structure.map(|hash| 2 * (hash >> (u64::BITS - BITS)) as usize + side % 2)
    }

    /// The mean over the parts.
    #[inline]
    pub fn get(&self, structure: Structure, side: usize) -> f32 {
        let corrections = Self::places(structure, side).map(|place| self.0[place]);
        corrections.iter().sum::<f32>() / corrections.len() as f32
    }

    /// Moves each part's correction this `share` of the way to `error`.
    #[inline]
    pub fn learn(&mut self, structure: Structure, side: usize, error: i32, share: f32) {
        for place in Self::places(structure, side) {
            self.0[place] +=
                share * ((error as f32).clamp(-MOST_ERROR, MOST_ERROR) - self.0[place]);
        }
    }
}

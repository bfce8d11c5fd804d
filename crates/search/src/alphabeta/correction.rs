//! Correction history: how far search has moved the estimates of positions with a like structure.
//!
//! The evaluator's errors are much the same throughout one search, so they can be learned during it.

use dasapada_rules::Structure;

const BITS: u32 = 13;
/// One search moves a correction as if the error were no more than this score.
const MOST_ERROR: f32 = 100.0;

/// By side, one hashed table for all the parts of a structure.
pub(super) struct Corrections(Box<[f32; 2 << BITS]>);

/// Where a position's corrections are.
pub(super) type Places = [u16; 3];

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0.0; 2 << BITS].try_into().expect("it has that length"))
    }

    pub fn clear(&mut self) {
        self.0.fill(0.0);
    }

    #[inline]
    pub fn places(structure: Structure, side: usize) -> Places {
        structure.map(|hash| (hash >> (u64::BITS - BITS) << 1) as u16 | side as u16)
    }

    #[inline]
    pub fn get(&self, places: Places) -> f32 {
        places.iter().map(|&place| self.0[usize::from(place) % (2 << BITS)]).sum::<f32>()
            / places.len() as f32
    }

    /// Moves each correction this `share` of the way to `error`.
    #[inline]
    pub fn learn(&mut self, places: Places, error: i32, share: f32) {
        for place in places {
            let correction = &mut self.0[usize::from(place) % (2 << BITS)];
            *correction += share * ((error as f32).clamp(-MOST_ERROR, MOST_ERROR) - *correction);
        }
    }
}

//! The constants of training.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The hidden layer starts this wide, and doubles up to `max_width`: first after `widen_after`
    /// positions, and then each time that they have grown fourfold.
    pub width: usize,
    pub max_width: usize,
    pub widen_after: u64,
    pub batch: usize,
    /// How many times a sample is trained on, on average.
    pub reuse: f64,
    /// The first learning rate. It falls as 1/√(1 + samples / `rate_horizon`).
    pub rate: f64,
    pub rate_horizon: u64,
    pub weight_decay: f32,
    /// The weight of the value loss, where the policy loss has 1.
    pub value_weight: f32,
    /// The λ of TD(λ): how far value targets lean on later searches, and so on the result.
    pub lambda: f32,
    pub discount: f32,
    /// How far the weights that play move toward the trained ones after each batch.
    pub averaging: f32,
    /// Samples come from the latest quarter of all positions, but from at least and at most so many.
    pub min_window: usize,
    pub max_window: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: 128,
            max_width: 256,
            widen_after: 12_000_000,
            batch: 256,
            reuse: 2.0,
            rate: 0.003,
            rate_horizon: 1_000_000,
            weight_decay: 0.01,
            value_weight: 2.0,
            lambda: 0.9,
            discount: 0.998,
            averaging: 0.02,
            min_window: 20_000,
            max_window: 1_000_000,
        }
    }
}

impl Settings {
    /// The width of the hidden layer once `positions` have been played.
    pub fn width_after(&self, positions: u64) -> usize {
        let doublings = (positions / self.widen_after).checked_ilog(4).map_or(0, |later| later + 1);
        ((self.width as u64) << doublings).min(self.max_width as u64) as usize
    }

    /// The size of the window once `positions` have been played.
    pub fn window(&self, positions: u64) -> usize {
        (positions as usize / 4).clamp(self.min_window, self.max_window)
    }
}

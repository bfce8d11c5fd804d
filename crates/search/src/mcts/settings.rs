//! The constants of search.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Simulations for each move.
    pub sims: u32,
    /// How many moves the root considers.
    pub candidates: usize,
    /// The scale of σ, which weighs values against logits at the root.
    pub sigma: f32,
    /// The constant of PUCT.
    pub exploration: f32,
    /// How much worse than its parent an untried move is taken to be.
    pub first_play_reduction: f32,
    /// Divides the logits below the root.
    pub prior_temperature: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sims: 32,
            candidates: 16,
            sigma: 0.2,
            exploration: 1.0,
            first_play_reduction: 0.1,
            prior_temperature: 1.2,
        }
    }
}

impl Settings {
    /// These settings for another budget. A deeper search does better with less exploration, flatter
    /// priors and more trust in untried moves. All three have moved fully at 25 times the simulations.
    pub fn with_sims(self, sims: u32) -> Self {
        let depth = (sims as f32 / self.sims as f32).log(25.0).clamp(0.0, 1.0);
        Self {
            sims,
            exploration: self.exploration * (1.0 - 0.4 * depth),
            first_play_reduction: self.first_play_reduction * (1.0 - depth),
            prior_temperature: self.prior_temperature * (1.0 + depth / 3.0),
            ..self
        }
    }
}

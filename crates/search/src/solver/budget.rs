//! The solver's budget, which its stages use up in turn.

use dasapada_rules::{MAX_CAPTURE_STATES, Outcome};

/// The positions between two looks at the budget.
const POLL: u64 = 1024;

/// A stage has had its share.
pub(super) struct Spent;

pub(super) struct Budget<'a> {
    spent: &'a mut dyn FnMut(u64) -> f64,
    /// The share at which this stage ends.
    end: f64,
    positions: u64,
    next_look: u64,
}

impl<'a> Budget<'a> {
    pub fn new(spent: &'a mut dyn FnMut(u64) -> f64) -> Self {
        Self { spent, end: 0.0, positions: 0, next_look: 0 }
    }

    pub fn until(&mut self, end: f64) -> &mut Self {
        self.end = end;
        self
    }

    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Allows for the long search that ends in a refusal.
    #[inline]
    pub fn note(&mut self, outcome: Outcome) -> Outcome {
        self.positions += if outcome.result().is_err() { MAX_CAPTURE_STATES as u64 } else { 0 };
        outcome
    }

    #[inline]
    pub fn visit(&mut self, positions: usize) -> Result<(), Spent> {
        self.positions += positions as u64;
        if self.positions >= self.next_look {
            if (self.spent)(self.positions) >= self.end {
                return Err(Spent);
            }
            self.next_look = self.positions + POLL;
        }
        Ok(())
    }
}

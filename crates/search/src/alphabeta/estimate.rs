//! What the search makes of the evaluator's word on a position.
//!
//! The evaluator errs, and a search that takes the best of many estimates mostly finds its errors. So
//! each estimate is corrected by what earlier nodes have shown, and drawn toward that of its parent.

use std::f32::consts::LOG2_E;

use dasapada_rules::Searchable;

use super::AlphaBeta;
use super::node::Node;
use super::score::{UNIT, from_value, is_proven};
use super::table::Bound;
use crate::{Evaluator, Spread};

/// The table stores each spread as one of so many levels, which are a quarter of an octave apart.
const LEVELS: usize = 32;
const USUAL_LEVEL: usize = 17;
/// The fourth root of 2.
const LEVEL_RATIO: f32 = 1.189_207;
/// Deeper searches move the corrections no faster than one of this depth.
const TRUSTED_DEPTH: i32 = 8;

/// By level, as a score.
static SPREADS: [f32; LEVELS] = {
    let (mut spreads, mut level) = ([UNIT * Spread::USUAL; LEVELS], USUAL_LEVEL);
    while level > 0 {
        spreads[level - 1] = spreads[level] / LEVEL_RATIO;
        level -= 1;
    }
    while level + 1 < LEVELS {
        spreads[level + 1] = spreads[level] * LEVEL_RATIO;
        level += 1;
    }
    spreads
};

/// What the evaluator says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Estimate {
    pub score: i32,
    /// Of the spreads: down, then up.
    pub levels: [u8; 2],
}

impl Estimate {
    /// How far a search may lower the score.
    #[inline]
    pub fn down(self) -> f32 {
        SPREADS[usize::from(self.levels[0]) % LEVELS]
    }

    /// How far it may raise it.
    #[inline]
    pub fn up(self) -> f32 {
        SPREADS[usize::from(self.levels[1]) % LEVELS]
    }
}

impl<G: Searchable, E: Evaluator<G>> AlphaBeta<'_, G, E> {
    #[inline]
    pub(super) fn evaluate(&mut self, position: &G::Position, ply: usize) -> Estimate {
        self.frames[ply].has_memo = true;
        let values = self.evaluator.value(position, &mut self.frames[ply].memo);
        let Spread { down, up } = self.evaluator.spread(&self.frames[ply].memo);
        let level = |log: f32| {
            (4.0 * LOG2_E * log + USUAL_LEVEL as f32 + 0.5).min(LEVELS as f32 - 1.0) as u8
        };
        Estimate { score: from_value(values[self.mover(position)]), levels: [down, up].map(level) }
    }

    /// The evaluator's `own` estimate of the node at `ply`, as far as it is to be believed.
    #[inline]
    pub(super) fn believed(
        &self,
        position: &G::Position,
        own: Estimate,
        ply: usize,
        side: usize,
    ) -> Estimate {
        let (tunables, parent) = (&self.tunables, &self.frames[ply - 1]);
        let correction = self
            .game
            .structure(position)
            .map_or(0.0, |structure| self.corrections.get(structure, side));
        let score = own.score + (tunables.correction_weight * correction) as i32;
        let (Some(before), Some(last)) =
            (parent.estimate.filter(|_| parent.landing != 0), parent.moves.tried.last())
        else {
            return Estimate { score, ..own };
        };
        // The parent's estimate allows for its best move, so a move that seems to gain on it is suspect.
        let sign = if parent.side == side { 1 } else { -1 };
        let gain = (sign * score - before) as f32;
        let doubt = match last.is_tactical {
            true => tunables.doubt_tactical * gain.clamp(-tunables.doubt_most, tunables.doubt_most),
            false => tunables.doubt_quiet * gain.clamp(0.0, tunables.doubt_most),
        };
        Estimate { score: score - sign * doubt as i32, ..own }
    }

    /// Learns from a search of `node` to some `depth` how wrong the evaluator's `own` score was.
    #[inline]
    pub(super) fn correct(
        &mut self,
        node: &Node<G::Position>,
        own: i32,
        (score, bound): (i32, Bound),
        depth: i32,
    ) {
        let shows_error = match bound {
            Bound::None => false,
            Bound::Upper => score < node.estimate.score,
            // What a capture wins says nothing of positions that are only alike.
            _ if self.frames[node.ply].is_best_tactical => false,
            Bound::Lower => score > node.estimate.score,
            Bound::Exact => true,
        };
        if shows_error
            && depth > 0
            && !node.is_forcing
            && !is_proven(score)
            && let Some(structure) = self.game.structure(node.position)
        {
            let share = self.tunables.correction_rate * depth.min(TRUSTED_DEPTH) as f32;
            self.corrections.learn(structure, node.side, score - own, share);
        }
    }
}

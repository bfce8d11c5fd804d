//! What search asks of a network.

use dasapada_rules::Game;

use crate::Values;

/// Judges positions that are still in play.
///
/// Most leaves are never visited again, so the policy is asked for only on a second visit.
pub trait Evaluator<G: Game> {
    /// Work that [`Evaluator::value`] leaves for [`Evaluator::policy`]. Search reuses memos, so
    /// `value` may find anything in one.
    type Memo: Default;

    fn value(&mut self, position: &G::Position, memo: &mut Self::Memo) -> Values;

    /// Appends a logit for each of the legal `moves`. Never called for a chance ply.
    fn policy(
        &mut self,
        position: &G::Position,
        memo: &Self::Memo,
        moves: &[G::Move],
        logits: &mut Vec<f32>,
    );
}

/// Knows nothing: every position is even, and every move as good as another.
pub struct Uniform;

impl<G: Game> Evaluator<G> for Uniform {
    type Memo = ();

    fn value(&mut self, _: &G::Position, (): &mut ()) -> Values {
        Values::default()
    }

    fn policy(&mut self, _: &G::Position, (): &(), moves: &[G::Move], logits: &mut Vec<f32>) {
        logits.extend(moves.iter().map(|_| 0.0));
    }
}

//! What search asks of a network.

use dasapada_rules::Game;

use crate::Values;

/// How sharp a position is for the mover. One time in ten, a short search lowers the inverse tanh of its
/// value by more than [`Spread::USUAL`] × exp(`down`), and likewise raises it by `up`. An evaluator that
/// can't tell says 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    pub down: f32,
    pub up: f32,
}

impl Spread {
    pub const USUAL: f32 = 0.2;
    /// The share of positions whose value moves further, each way.
    pub const TAIL: f32 = 0.1;
}

/// Judges positions that are still in play.
///
/// Most leaves are never visited again, so the policy is asked for only on a second visit.
pub trait Evaluator<G: Game> {
    /// Work that [`Evaluator::value`] leaves for [`Evaluator::policy`]. Search reuses memos, so
    /// `value` may find anything in one.
    type Memo: Default;

    fn value(&mut self, position: &G::Position, memo: &mut Self::Memo) -> Values;

    /// Of the position whose value left `memo`.
    fn spread(&self, _memo: &Self::Memo) -> Spread {
        Spread::default()
    }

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

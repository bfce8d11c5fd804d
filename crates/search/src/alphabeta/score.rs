//! Scores as whole numbers, from the mover's side.
//!
//! An estimate is the inverse tanh of a value. On that scale an advantage is worth about the same
//! whoever is ahead, so one margin serves every position, and no game needs units of its own.

/// The score of a value of tanh(1), which is an expected result of 88%.
pub(super) const UNIT: f32 = 256.0;
const MOST_VALUE: f32 = 0.99999;

/// No line of a search is longer.
pub(super) const MAX_PLY: usize = 160;
/// A win at the root. Each ply that it takes costs one.
pub(super) const WIN: i32 = 30_000;
pub(super) const INFINITE: i32 = WIN + 1;
/// Scores beyond this are proven wins or losses.
const PROVEN: i32 = WIN - 1000;

#[inline]
pub(super) fn from_value(value: f32) -> i32 {
    let value = value.clamp(-MOST_VALUE, MOST_VALUE);
    (UNIT / 2.0 * ((1.0 + value) / (1.0 - value)).ln()) as i32
}

/// The score of a game that ended at `ply` with this `result`, from 0 to 1. A partial win ranks
/// among the estimates, since a position may promise more.
#[inline]
pub(super) fn from_result(result: f32, ply: usize) -> i32 {
    match result {
        1.0 => WIN - ply as i32,
        0.0 => ply as i32 - WIN,
        _ => from_value(2.0 * result - 1.0),
    }
}

#[inline]
pub(super) fn is_proven(score: i32) -> bool {
    score.abs() > PROVEN
}

#[inline]
pub(super) fn is_loss(score: i32) -> bool {
    score < -PROVEN
}

/// The same score, with a proven result counted from so many `plies` further down the line.
#[inline]
pub(super) fn counted_from(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score + score.signum() * plies } else { score }
}

/// The mover's expected result, from 0 to 1.
pub(super) fn expected(score: i32) -> f32 {
    (1.0 + (score as f32 / UNIT).tanh()) / 2.0
}

/// The plies to the end of the game, if a win or a loss is proven.
pub(super) fn plies_left(score: i32) -> Option<u32> {
    is_proven(score).then(|| (WIN - score.abs()) as u32)
}

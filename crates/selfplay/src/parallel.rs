//! Spreading numbered games over the threads of the current rayon pool.

use std::ops::Range;

use rayon::prelude::*;

/// Plays the games in `numbers`, in order, for as long as `go_on` accepts the next number.
///
/// Every game that starts is finished, so the result is an unbroken run from the first number and
/// has no bias toward short games.
pub fn play_numbered<T: Send>(
    numbers: Range<u64>,
    go_on: impl Fn(u64) -> bool + Send,
    play: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let numbers = numbers.take_while(move |&number| go_on(number));
    let mut games: Vec<_> = numbers.par_bridge().map(|number| (number, play(number))).collect();
    games.sort_unstable_by_key(|&(number, _)| number);
    games.into_iter().map(|(_, game)| game).collect()
}

//! Intervals and choices for games between learners.

use dasapada_measure::{Meeting, best_learners, mean_across};

static PAIRS: [[u64; 2]; 16] = {
    let (mut pairs, mut pair) = ([[0; 2]; 16], 0);
    while pair < 16 {
        pairs[pair] = [pair as u64 / 4, pair as u64 % 4];
        pair += 1;
    }
    pairs
};

/// A hundred distinct games for each pairing, of which the first side wins so many.
fn games(wins: impl Fn([u64; 2]) -> u64) -> Vec<(Meeting<'static>, f64)> {
    let game = |line: u64| {
        let learners = &PAIRS[line as usize / 100];
        (Meeting { learners, line }, (line % 100 < wins(*learners)).into())
    };
    (0..1600).map(game).collect()
}

#[test]
fn learners_widen_an_interval_by_their_opinions_and_not_by_their_strength() {
    let margin =
        |wins: &dyn Fn([u64; 2]) -> u64| mean_across(&games(wins), false).unwrap().margin();
    let alike = margin(&|_| 50);
    assert!((alike - 0.0245).abs() < 0.001);
    assert_eq!(margin(&|[white, black]| 50 + 5 * white - 5 * black), alike);
    assert!(margin(&|[white, black]| 35 + 5 * white + 5 * black) > 0.18);
}

#[test]
fn a_game_that_repeats_counts_once() {
    let few = |(meeting, score): (Meeting<'static>, f64)| {
        (Meeting { line: meeting.line % 4, ..meeting }, score)
    };
    let all = games(|_| 100);
    assert!(mean_across(&all, false).unwrap().low > 0.99);
    assert!(mean_across(&all.into_iter().map(few).collect::<Vec<_>>(), false).unwrap().low < 0.5);
}

#[test]
fn only_a_learner_that_clearly_fails_on_a_side_is_dropped_there() {
    let best = |wins: &dyn Fn([u64; 2]) -> u64| best_learners(&games(wins)).map(Vec::from_iter);
    assert_eq!(best(&|[_, black]| if black == 2 { 5 } else { 100 }), [vec![0, 1, 2, 3], vec![2]]);
    assert_eq!(best(&|[white, _]| 50 + 3 * white), [[0, 1, 2, 3]; 2]);
    assert_eq!(best(&|[white, _]| if white == 1 { 20 } else { 60 })[0], [0, 2, 3]);
}

#[test]
fn a_learner_that_is_merely_weaker_stays_on_both_sides() {
    // Learner 1 loses so many more games with the first side, and so many with the second.
    let best = |first: u64, second: u64| {
        let wins = |[white, black]: [u64; 2]| {
            50 + second * u64::from(black == 1) - first * u64::from(white == 1)
        };
        best_learners(&games(wins)).map(Vec::from_iter)
    };
    let (all, others) = (vec![0, 1, 2, 3], vec![0, 2, 3]);
    assert_eq!(best(14, 8), [all.clone(), all.clone()]);
    assert_eq!(best(16, 16), [all.clone(), all.clone()]);
    assert_eq!(best(16, 0), [others.clone(), all]);
    assert_eq!(best(24, 12), [others.clone(), others.clone()]);
    assert_eq!(best(40, 40), [others.clone(), others]);
}

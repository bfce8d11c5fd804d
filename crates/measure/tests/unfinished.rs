//! Intervals must hold however the games without a result would end.

use dasapada_measure::{
    Bracket, Estimate, Fit, Link, MatrixGame, Need, Observed, Pairing, Source, Stretch, Width,
    mean, mean_of_ranges,
};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

fn ranges(counts: &[(usize, [f64; 2])]) -> Vec<(Source, [f64; 2])> {
    counts.iter().flat_map(|&(games, ends)| vec![(Source::default(), ends); games]).collect()
}

#[test]
fn a_mean_covers_every_ending() {
    let [won, drawn, lost, open] = [[1.0; 2], [0.5; 2], [0.0; 2], [0.0, 1.0]];
    let score = |counts: &[_]| mean_of_ranges(&ranges(counts), mean);
    let found = score(&[(90, won), (30, lost), (80, open)]).unwrap();
    assert!(found.value == 0.75 && found.contains(0.5));
    for ending in [won, drawn, lost] {
        let whole = score(&[(90, won), (30, lost), (80, ending)]).unwrap();
        assert!(found.contains(whole.low) && found.contains(whole.high), "{found:?} {whole:?}");
    }
    assert!(score(&[(160, won), (40, open)]).unwrap().low > 0.7);
    assert_eq!(score(&[(7, won), (195, open)]), None);
}

#[test]
fn unfinished_games_do_not_cancel_in_a_difference() {
    let score = Estimate { value: 0.5, low: 0.37, high: 0.63 };
    let score = Bracket::of_share(score, 0.2);
    let difference = score.minus(score).estimate;
    assert!((difference.high - (0.2 + 0.03 * 2_f64.sqrt())).abs() < 1e-9, "{difference:?}");
    assert!(score.over(score).unwrap().high > 0.6 / 0.4);
}

#[test]
fn more_games_are_not_asked_for_where_endings_are_the_limit() {
    let need =
        |whole, unfinished| Need::of([Some(Width { whole, between_games: whole, unfinished })]);
    assert_eq!([need(0.5, 0.4), need(0.5, 3.0)], [Need::Nothing, Need::Endings]);
    assert_eq!(need(1.0, 0.5), need(2.0, 0.0));
}

#[test]
fn a_fit_covers_the_refits_of_the_worst_endings() {
    let random = &mut Random::seed_from_u64(0);
    let game = |_| {
        let difference: Vec<i16> = vec![random.random_range(-2..=2), random.random_range(-1..=1)];
        let lead = 0.5 * f64::from(difference[0]) + f64::from(difference[1]);
        let result = random.random_bool(1.0 / (1.0 + (-lead).exp())).into();
        let stretches = vec![Stretch { difference, positions: 3, result }];
        Observed { source: Source::default(), stretches }
    };
    let games: Vec<_> = (0..20_000).map(game).collect();
    let (ended, open) = games.split_at(19_000);
    let ending = |is_won: &dyn Fn(&[i16]) -> bool| {
        let mut games = open.to_vec();
        for stretch in games.iter_mut().flat_map(|game| &mut game.stretches) {
            stretch.result = is_won(&stretch.difference).into();
        }
        games
    };
    let alone = Fit::new(ended, 2, Link::Logistic).unwrap();
    let fit = alone.allowing_for(&ending(&|_| false));
    let figures = |fit: &Fit| [fit.gain(0), fit.gain(1), fit.ratio(1, 0)].map(Option::unwrap);
    let mut missed_alone = [false; 3];
    for [a, b] in [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -4], [-1, 4], [1, -1], [-1, 1]] {
        let all = [ended, &ending(&|lead| a * lead[0] + b * lead[1] > 0)].concat();
        for (index, truth) in
            figures(&Fit::new(&all, 2, Link::Logistic).unwrap()).iter().enumerate()
        {
            assert!(figures(&fit)[index].contains(truth.value), "{index}: {truth:?}");
            missed_alone[index] |= !figures(&alone)[index].contains(truth.value);
        }
    }
    assert_eq!(missed_alone, [true; 3]);
    assert_eq!(figures(&fit).map(|it| it.value), figures(&alone).map(|it| it.value));
}

#[test]
fn a_matrix_game_covers_both_endings() {
    let choices = |game: usize| [game % 2, game / 2 % 2];
    let won = |game| Pairing { source: Source::default(), choices: choices(game), score: 1.0 };
    let games: Vec<_> = (0..400).map(won).collect();
    let open: Vec<_> = (0..500).map(choices).collect();
    let solved = MatrixGame::allowing_for(&games, &open[..400], [2, 2]).unwrap();
    assert!(solved.value.contains(0.5) && solved.guaranteed[1].contains(0.5), "{solved:?}");
    assert!(MatrixGame::allowing_for(&games, &open, [2, 2]).is_none());
}

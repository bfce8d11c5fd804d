//! How often the 95% intervals cover a known truth, over thousands of synthetic data sets.
//!
//! `cargo test --release -p dasapada-measure --test coverage -- --ignored --nocapture`

use dasapada_measure::{
    Estimate, Fit, Link, MatrixGame, Meeting, Need, Observed, Pairing, Source, Stretch, Width,
    between_the_best, mean, mean_across,
};
use ndarray::Array2;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

const SETS: usize = 2000;
const SCORE: f64 = 0.53;
const WEIGHTS: [f64; 3] = [0.3, 0.7, 1.1];

fn normal(random: &mut Random) -> f64 {
    (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0
}

/// A win, draw or loss with this expected score.
fn result(random: &mut Random, expected: f64) -> f64 {
    (0..2).map(|_| f64::from(random.random::<f64>() < expected)).sum::<f64>() / 2.0
}

/// Eight networks from each seed, each off by its seed's error and by its own.
fn networks(random: &mut Random, seeds: u64, [between, within]: [f64; 2]) -> Vec<(Source, f64)> {
    let mut all = Vec::new();
    for seed in 0..seeds {
        let shared = between * normal(random);
        all.extend(
            (0..8).map(|network| (Source { seed, network }, shared + within * normal(random))),
        );
    }
    all
}

fn scores(random: &mut Random, networks: &[(Source, f64)], count: usize) -> Vec<(Source, f64)> {
    let turns = networks.iter().cycle().take(count);
    turns.map(|&(source, error)| (source, result(random, SCORE + error))).collect()
}

/// Games of a dozen stretches, which share one result and mostly their material.
///
/// The result comes first, and tilts each difference by half its weight. By Bayes's rule the
/// expected result of every position is then exactly logistic in the weights.
fn material_games(random: &mut Random, count: usize) -> Vec<Observed> {
    let mut games = Vec::new();
    for network in 0..8 {
        let weights = WEIGHTS.map(|weight| weight * (1.0 + 0.1 * normal(random)));
        let tilted = [-0.5, 0.5].map(|tilt| {
            weights.map(|weight| {
                let odds = (-2..=2)
                    .map(|lead| (f64::from(lead) * (tilt * weight - f64::from(lead) / 2.0)).exp());
                WeightedIndex::new(odds).unwrap()
            })
        });
        for _ in 0..count / 8 {
            let (won, mut difference) = (random.random::<bool>(), vec![0; WEIGHTS.len()]);
            let stretch = |index| {
                for (lead, odds) in difference.iter_mut().zip(&tilted[usize::from(won)]) {
                    if index == 0 || random.random_bool(0.2) {
                        *lead = random.sample(odds) as i16 - 2;
                    }
                }
                Stretch {
                    difference: difference.clone(),
                    positions: random.random_range(1..20),
                    result: won.into(),
                }
            };
            games.push(Observed {
                source: Source { seed: 0, network },
                stretches: (0..12).map(stretch).collect(),
            });
        }
    }
    games
}

#[track_caller]
fn assert_covers(name: &str, trial: impl FnMut(&mut Random) -> (Estimate, f64)) {
    assert!((0.93..=0.97).contains(&coverage(name, trial)), "{name}");
}

/// `trial` gives an estimate and its truth.
fn coverage(name: &str, mut trial: impl FnMut(&mut Random) -> (Estimate, f64)) -> f64 {
    let random = &mut Random::seed_from_u64(0);
    let trials: Vec<_> = (0..SETS).map(|_| trial(random)).collect();
    let average = |figure: &dyn Fn(&(Estimate, f64)) -> f64| {
        trials.iter().map(figure).sum::<f64>() / SETS as f64
    };
    let share = average(&|(estimate, truth)| estimate.contains(*truth).into());
    let bias = average(&|(estimate, truth)| estimate.value - truth)
        / average(&|(estimate, _)| estimate.margin());
    println!("{name}: covered {:.1}%, with a bias of {bias:+.2} margins", 100.0 * share);
    share
}

/// An interval is never narrower than that between games, so here it has to err on the wide side.
#[test]
#[ignore = "slow"]
fn networks_that_are_alike_cost_no_coverage() {
    let share = coverage("score, networks alike", |random| {
        let networks = networks(random, 1, [0.0, 0.0]);
        (mean(&scores(random, &networks, 4000)).unwrap(), SCORE)
    });
    assert!(share >= 0.95);
}

#[test]
#[ignore = "slow"]
fn scores_are_covered() {
    for (name, seeds, errors) in [
        ("score, networks 2 points apart", 1, [0.0, 0.02]),
        ("score, networks 5 points apart", 1, [0.0, 0.05]),
        ("score, four seeds 3 points apart", 4, [0.03, 0.02]),
    ] {
        assert_covers(name, |random| {
            let networks = networks(random, seeds, errors);
            (mean(&scores(random, &networks, 4000)).unwrap(), SCORE)
        });
    }
}

/// Games between four learners that differ so much in `strength`, and are so far `apart` in how well the
/// first side does in their hands.
fn cross_play<'a>(
    random: &mut Random,
    pairs: &'a [[u64; 2]],
    [strength, apart]: [f64; 2],
) -> Vec<(Meeting<'a>, f64)> {
    let [strengths, leanings] =
        [strength, apart / 2.0].map(|size| [(); 4].map(|()| size * normal(random)));
    let game = |(line, learners): (u64, &'a [u64; 2])| {
        let [white, black] = learners.map(|it| it as usize);
        let expected =
            SCORE + strengths[white] - strengths[black] + leanings[white] + leanings[black];
        (Meeting { learners, line }, result(random, expected))
    };
    (0..2000).zip(pairs.iter().cycle()).map(game).collect()
}

/// Where learners are far apart the coverage misses 93%, as some are left out for their opinions.
#[test]
#[ignore = "slow"]
fn scores_between_the_best_learners_are_covered() {
    let pairs: Vec<_> = (0..16).map(|pair| [pair / 4, pair % 4]).collect();
    for (sizes, least) in [([0.03, 0.02], 0.93), ([0.08, 0.02], 0.93), ([0.03, 0.05], 0.9)] {
        let name = format!("score, the best of four learners that differ by {sizes:?}");
        let share = coverage(&name, |random| {
            let games = cross_play(random, &pairs, sizes);
            let counted: Vec<_> =
                between_the_best(&games, &[]).into_iter().map(|place| games[place]).collect();
            (mean_across(&counted, false).unwrap(), SCORE)
        });
        assert!((least..=0.99).contains(&share), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn scores_between_learners_are_covered() {
    let pairs: Vec<_> = (0..16).map(|pair| [pair / 4, pair % 4]).collect();
    for apart in [0.0, 0.02, 0.05] {
        let share =
            coverage(&format!("score, four learners {} points apart", 100.0 * apart), |random| {
                (mean_across(&cross_play(random, &pairs, [0.03, apart]), false).unwrap(), SCORE)
            });
        assert!((0.93..=0.99).contains(&share), "{apart}");
    }
}

#[test]
#[ignore = "slow"]
fn piece_values_are_covered() {
    let fit =
        |random: &mut Random| Fit::new(&material_games(random, 2400), 3, Link::Logistic).unwrap();
    for (name, unit) in [("ratio to the cheapest piece", 0), ("ratio to a middling piece", 1)] {
        assert_covers(name, |random| {
            (fit(random).ratio(2, unit).unwrap(), WEIGHTS[2] / WEIGHTS[unit])
        });
    }
    assert_covers("score points", |random| {
        (fit(random).gain(1).unwrap(), 1.0 / (1.0 + (-WEIGHTS[1]).exp()) - 0.5)
    });
}

#[test]
#[ignore = "slow"]
fn differences_are_covered() {
    assert_covers("difference between two campaigns", |random| {
        let [a, b] = [(); 2].map(|()| {
            let networks = networks(random, 1, [0.0, 0.02]);
            mean(&scores(random, &networks, 4000)).unwrap()
        });
        (a.minus(b), 0.0)
    });
}

#[test]
#[ignore = "slow"]
fn measuring_to_a_precision_keeps_the_coverage() {
    assert_covers("score, measured to 1.5 points", |random| {
        let networks = networks(random, 1, [0.0, 0.01]);
        let mut games = scores(random, &networks, 400);
        loop {
            let alike: Vec<_> =
                games.iter().map(|&(_, score)| (Source::default(), score)).collect();
            let [whole, between_games] =
                [&games, &alike].map(|games| mean(games).unwrap().margin() / 0.015);
            match Need::of([Some(Width { whole, between_games, unfinished: 0.0 })])
                .next_look(games.len() as u64)
            {
                Some(total) => {
                    games.extend(scores(random, &networks, total as usize - games.len()))
                }
                None => return (mean(&games).unwrap(), SCORE),
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn the_value_of_a_matrix_game_is_covered() {
    assert_covers("value of an 8x8 matrix game", |random| {
        let [rows, columns] = [(); 2].map(|()| [(); 8].map(|()| 0.04 * normal(random)));
        let truth = Array2::from_shape_fn((8, 8), |(row, column)| {
            SCORE + rows[row] + columns[column] + 0.03 * normal(random)
        });
        let networks = networks(random, 1, [0.0, 0.01]);
        let game = |&(source, error): &(Source, f64)| {
            let choices = [(); 2].map(|()| random.random_range(0..8));
            Pairing { source, choices, score: result(random, truth[choices] + error) }
        };
        let games: Vec<_> = networks.iter().cycle().take(2000).map(game).collect();
        (MatrixGame::estimate(&games, [8, 8]).unwrap().value, MatrixGame::value_of(&truth).unwrap())
    });
}

/// Four kinds of row and of column, and less than a game to an entry. The entries' own effects
/// can hardly be told from noise then, so the intervals must allow for them, present or not.
#[test]
#[ignore = "slow"]
fn a_large_matrix_with_few_games_is_covered() {
    const SIZE: usize = 96;
    const TRIALS: usize = 3;
    let random = &mut Random::seed_from_u64(0);
    for spread in [0.0, 0.1] {
        let (mut values, mut entries) = (0, 0);
        for _ in 0..TRIALS {
            let [rows, columns] = [(); 2].map(|()| {
                let kinds = [(); 4].map(|()| 0.04 * normal(random));
                Vec::from_iter((0..SIZE).map(|at| kinds[at % 4] + 0.015 * normal(random)))
            });
            let truth = Array2::from_shape_fn((SIZE, SIZE), |(row, column)| {
                SCORE + rows[row] + columns[column] + spread * normal(random)
            });
            let networks = networks(random, 1, [0.0, 0.01]);
            let game = |&(source, error): &(Source, f64)| {
                let choices = [(); 2].map(|()| random.random_range(0..SIZE));
                Pairing { source, choices, score: result(random, truth[choices] + error) }
            };
            let games: Vec<_> = networks.iter().cycle().take(8000).map(game).collect();
            let found = MatrixGame::estimate(&games, [SIZE; 2]).unwrap();
            values += usize::from(found.value.contains(MatrixGame::value_of(&truth).unwrap()));
            let pairs = found.entries.iter().flatten().zip(&truth);
            entries += pairs.filter(|&(entry, &truth)| entry.contains(truth)).count();
        }
        let entries = entries as f64 / (TRIALS * SIZE * SIZE) as f64;
        println!(
            "96x96, spread {spread}: {values} of {TRIALS} values, {:.1}% of entries",
            100.0 * entries
        );
        assert!(values == TRIALS && entries > 0.9);
    }
}

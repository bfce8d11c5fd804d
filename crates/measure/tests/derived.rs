//! Figures that follow from others, on cases that can be worked by hand.

use dasapada_measure::{Estimate, MatrixGame, Need, Pairing, Source, Width, mean, slope};

fn around(value: f64, margin: f64) -> Estimate {
    Estimate { value, low: value - margin, high: value + margin }
}

#[track_caller]
fn assert_near(found: Estimate, [value, low, high]: [f64; 3], tolerance: f64) {
    let errors = [found.value - value, found.low - low, found.high - high];
    assert!(errors.iter().all(|error| error.abs() < tolerance), "{found:?}");
}

#[test]
fn margins_add_as_squares() {
    assert_near(around(10.0, 3.0).minus(around(4.0, 4.0)), [6.0, 1.0, 11.0], 1e-9);
    let lopsided = Estimate { value: 1.0, low: 1.0, high: 4.0 };
    assert_near(around(0.0, 4.0).minus(lopsided), [-1.0, -6.0, 3.0], 1e-9);
    assert_near(around(6.0, 2.0).over(Estimate::exactly(2.0)).unwrap(), [3.0, 2.0, 4.0], 1e-9);
    assert_eq!(around(6.0, 2.0).over(around(1.0, 1.5)), None);
    assert_near(around(0.49, 0.03).distance_from(0.5), [0.01, 0.0, 0.04], 1e-9);
    assert_near(around(0.0, 1.96).one_of(5), [0.0, -2.576, 2.576], 1e-3);
    assert_near(Estimate { value: 0.75, low: 0.5, high: 1.0 }.elo(), [190.85, 0.0, 1200.0], 0.01);
    let line = [(5.0, around(0.5, 0.03)), (7.0, around(0.6, 0.04))];
    assert_near(slope(&line).unwrap(), [0.05, 0.025, 0.075], 1e-9);
    assert_eq!(slope(&line[..1]), None);
}

#[test]
fn seeds_that_disagree_widen_an_interval() {
    let scores = |seeds: bool| -> Vec<_> {
        let game = |game: u64| {
            let source = Source { seed: if seeds { game % 4 } else { 0 }, network: game % 32 };
            (source, if game % 4 < 2 { 0.45 } else { 0.55 })
        };
        (0..3200).map(game).collect()
    };
    let [one, four] = [false, true].map(|seeds| mean(&scores(seeds)).unwrap().margin());
    assert!(one < 0.02 && (four - 3.182 * 0.05 / 3_f64.sqrt()).abs() < 1e-3, "{one} {four}");
}

#[test]
fn the_widest_interval_says_what_is_needed() {
    let width = |whole, between_games| Some(Width { whole, between_games, unfinished: 0.0 });
    assert_eq!(Need::of([width(0.9, 0.9)]), Need::Nothing);
    assert_eq!(Need::of([width(2.0, 2.0), width(0.5, 0.5)]).next_look(100), Some(480));
    assert_eq!(Need::of([width(1.01, 1.0)]).next_look(100), Some(150));
    assert_eq!(Need::of([width(2.0, 0.5), width(0.5, 0.5)]), Need::Networks);
    assert_eq!(Need::of([width(2.0, 0.5), None]).next_look(100), Some(400));
}

#[test]
fn a_matrix_game_is_solved() {
    // The last row is dominated. The rest is worth 0.5, with mixes of 1:3 and 1:1.
    let truth = [[0.8, 0.2], [0.4, 0.6], [0.3, 0.3]];
    let game = |number: usize| {
        let (choices, repeat) = ([number % 3, number % 2], number / 6);
        let score = f64::from(((repeat % 10) as f64) < 10.0 * truth[choices[0]][choices[1]] - 0.5);
        Pairing { source: Source::default(), choices, score }
    };
    let games: Vec<_> = (0..24_000).map(game).collect();
    let solved = MatrixGame::estimate(&games, [3, 2]).unwrap();
    assert!(solved.value.contains(0.5) && solved.value.margin() < 0.02, "{:?}", solved.value);
    for (found, share) in solved.mixes.concat().iter().zip([0.25, 0.75, 0.0, 0.5, 0.5]) {
        assert!((found.value - share).abs() < 0.02 && found.margin() < 0.05, "{found:?}");
    }
    assert!(solved.entries[0][1].contains(0.2) && solved.guaranteed[1].value > 0.48);
    assert!(MatrixGame::estimate(&games[..30], [3, 2]).is_none());
}

//! Results regressed on material.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};

use crate::cholesky::invert;
use crate::combine::fieller;
use crate::spread::{Spread, add_outer, widest};
use crate::{Estimate, Source};

/// A piece type is fitted only if it was uneven in this many games, and a fit needs this many
/// games for each weight. With fewer, the intervals would be too narrow.
const MIN_GAMES: usize = 25;
const MAX_ROUNDS: usize = 100;

/// One game.
#[derive(Clone, Debug)]
pub struct Observed {
    pub source: Source,
    pub stretches: Vec<Stretch>,
}

/// Positions of one game that have the same material, as one player sees them.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// The player's count of each type, less the others'.
    pub difference: Vec<i16>,
    pub positions: u32,
    /// What the player went on to get. Draws stay in, as a half.
    pub result: f64,
}

/// How a result follows from the sum of the weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// For scores from 0 to 1.
    Logistic,
    /// For payoffs, which add up.
    Linear,
}

impl Link {
    /// The result expected of a sum, with its first and second derivatives.
    fn at(self, sum: f64) -> [f64; 3] {
        let share = 1.0 / (1.0 + (-sum).exp());
        let slope = share * (1.0 - share);
        match self {
            Self::Logistic => [share, slope, slope * (1.0 - 2.0 * share)],
            Self::Linear => [sum, 1.0, 0.0],
        }
    }
}

/// The least-squares fit of `result = link(colour + weights · difference)`.
///
/// Every game has the same weight, which its positions share. Otherwise the long shuffles at the
/// end of drawn games would have the most say, and the more so the later a rule stops them.
#[derive(Clone)]
pub struct Fit {
    link: Link,
    /// By piece type: its place among the weights, if it has one. The colour term comes first.
    places: Vec<Option<usize>>,
    weights: Array1<f64>,
    spreads: Vec<Spread>,
    /// The inverse of the error's Hessian, which turns a pull on the weights into a shift.
    inverse: Array2<f64>,
    /// For each unknown result, the shift of the weights if it is the worst, and if it is the best.
    shifts: Vec<[Array1<f64>; 2]>,
}

/// Every position's regressors, with its game, its share of that game and its result.
struct Design {
    link: Link,
    regressors: Array2<f64>,
    games: Vec<usize>,
    shares: Array1<f64>,
    scores: Array1<f64>,
}

impl Fit {
    /// Fits the first `kinds` of the differences. `None` if the games can't tell their weights apart.
    pub fn new(games: &[Observed], kinds: usize, link: Link) -> Option<Self> {
        let games: Vec<_> = games.iter().filter(|game| !game.stretches.is_empty()).collect();
        let uneven = |kind: usize| {
            games
                .iter()
                .filter(|game| game.stretches.iter().any(|stretch| stretch.difference[kind] != 0))
                .count()
        };
        let fitted: Vec<_> = (0..kinds).filter(|&kind| uneven(kind) >= MIN_GAMES).collect();
        let design = Design::new(&games, &fitted, link);
        if games.len() < MIN_GAMES * (1 + fitted.len())
            || design.scores.iter().all(|&score| score == design.scores[0])
        {
            return None;
        }
        let weights = design.solve()?;
        let (influences, inverse) = design.influences(&weights, games.len())?;
        let sources: Vec<_> = games.iter().map(|game| game.source).collect();
        let spreads = Spread::at_each_level(&influences, &sources)?;
        let places = (0..kinds)
            .map(|kind| Some(1 + fitted.iter().position(|&other| other == kind)?))
            .collect();
        Some(Self { link, places, weights, spreads, inverse, shifts: Vec::new() })
    }

    /// The same, with intervals that hold however these `unfinished` games would end, to first
    /// order. Their stretches have the worst `result`, and the best is one more.
    pub fn allowing_for(&self, unfinished: &[Observed]) -> Self {
        let fitted: Vec<_> =
            (0..self.places.len()).filter(|&kind| self.places[kind].is_some()).collect();
        let design = Design::new(&unfinished.iter().collect::<Vec<_>>(), &fitted, self.link);
        let [predicted, slopes, _] = design.predict(&self.weights);
        let mut pulls = BTreeMap::new();
        for (row, regressors) in design.regressors.rows().into_iter().enumerate() {
            // The stretches of a duel share one result. Among rivals, each seat has its own.
            let unknown = if self.link == Link::Logistic { design.games[row] } else { row };
            let ends: &mut [Array1<f64>; 2] = pulls
                .entry(unknown)
                .or_insert_with(|| [0, 1].map(|_| Array1::zeros(1 + fitted.len())));
            for (pull, more) in ends.iter_mut().zip([0.0, 1.0]) {
                let error = design.scores[row] + more - predicted[row];
                pull.scaled_add(error * slopes[row] * design.shares[row], &regressors);
            }
        }
        let shifts = pulls.into_values().map(|ends| ends.map(|pull| self.inverse.dot(&pull)));
        Self { shifts: shifts.collect(), ..self.clone() }
    }

    /// The weights if the unknown results all raise a weighted sum of them as far as they can.
    fn pushed(&self, terms: &[(usize, f64)]) -> Array1<f64> {
        let rise = |shift: &Array1<f64>| terms.iter().map(|&(at, by)| by * shift[at]).sum::<f64>();
        self.shifts.iter().fold(self.weights.clone(), |weights, [worst, best]| {
            weights + if rise(worst) > rise(best) { worst } else { best }
        })
    }

    /// The same, as if networks didn't differ. More games narrow only this part of an interval.
    pub fn between_games(&self) -> Self {
        Self { spreads: self.spreads[..1].into(), ..self.clone() }
    }

    /// What one more in this type's difference adds to the result of an even game.
    pub fn gain(&self, kind: usize) -> Option<Estimate> {
        let place = self.places[kind]?;
        let margin = widest(&Spread::margins(&self.spreads, place));
        let [least, most] =
            [-1.0, 1.0].map(|sign| Estimate::around(self.pushed(&[(place, sign)])[place], margin));
        let weight = Estimate::around(self.weights[place], margin).covering(least).covering(most);
        Some(weight.map(|weight| self.link.at(weight)[0] - self.link.at(0.0)[0]))
    }

    /// The worth of one type in units of another, with Fieller's interval. `None` unless the unit
    /// is clearly worth more than nothing.
    pub fn ratio(&self, kind: usize, unit: usize) -> Option<Estimate> {
        let (top, bottom) = (self.places[kind]?, self.places[unit]?);
        let at = |weights: &Array1<f64>| self.ratio_at(weights, top, bottom);
        let mut estimate = at(&self.weights)?;
        // The unit must stay above zero at its lowest.
        at(&self.pushed(&[(bottom, -1.0)]))?;
        for sign in [-1.0, 1.0] {
            // Dinkelbach's iteration for the extreme of a ratio, which settles in a few rounds.
            let mut extreme = at(&self.weights)?;
            for _ in 0..if self.shifts.is_empty() { 0 } else { 4 } {
                extreme = at(&self.pushed(&[(top, sign), (bottom, -sign * extreme.value)]))?;
                estimate = estimate.covering(extreme);
            }
        }
        Some(estimate)
    }

    fn ratio_at(&self, weights: &Array1<f64>, top: usize, bottom: usize) -> Option<Estimate> {
        let (a, b) = (weights[top], weights[bottom]);
        let contrast = [(top, 1.0), (bottom, -a / b)];
        Spread::that_count(&self.spreads, &contrast).try_fold(
            Estimate::exactly(a / b),
            |estimate, spread| {
                let entries =
                    [[top, top], [top, bottom], [bottom, bottom]].map(|at| spread.scaled(at));
                Some(estimate.covering(fieller(a, b, entries)?))
            },
        )
    }
}

impl Design {
    fn new(games: &[&Observed], fitted: &[usize], link: Link) -> Self {
        let rows: Vec<_> = games
            .iter()
            .enumerate()
            .flat_map(|(index, game)| game.stretches.iter().map(move |row| (index, row)))
            .collect();
        let positions: Vec<f64> = games
            .iter()
            .map(|game| game.stretches.iter().map(|stretch| f64::from(stretch.positions)).sum())
            .collect();
        let regressor = |(row, column): (usize, usize)| {
            column
                .checked_sub(1)
                .map_or(1.0, |place| f64::from(rows[row].1.difference[fitted[place]]))
        };
        Self {
            link,
            regressors: Array2::from_shape_fn((rows.len(), 1 + fitted.len()), regressor),
            games: rows.iter().map(|&(game, _)| game).collect(),
            shares: rows
                .iter()
                .map(|&(game, stretch)| f64::from(stretch.positions) / positions[game])
                .collect(),
            scores: rows.iter().map(|(_, stretch)| stretch.result).collect(),
        }
    }

    /// The expected results, and their first and second derivatives.
    fn predict(&self, weights: &Array1<f64>) -> [Array1<f64>; 3] {
        let all = self.regressors.dot(weights).mapv(|sum| self.link.at(sum));
        [0, 1, 2].map(|order| all.map(|derivatives| derivatives[order]))
    }

    fn error(&self, weights: &Array1<f64>) -> f64 {
        (&self.scores - &self.predict(weights)[0]).pow2().dot(&self.shares)
    }

    /// The sum over positions of `factors` times the outer product of the regressors.
    fn curvature(&self, factors: &Array1<f64>) -> Array2<f64> {
        let size = self.regressors.ncols();
        let mut sum = Array2::zeros((size, size));
        for (row, factor) in self.regressors.rows().into_iter().zip(factors * &self.shares) {
            add_outer(&mut sum, row, factor);
        }
        sum
    }

    /// Gauss–Newton from zero. `None` if it runs away, as it does when material decides every game.
    fn solve(&self) -> Option<Array1<f64>> {
        let mut weights = Array1::zeros(self.regressors.ncols());
        for _ in 0..MAX_ROUNDS {
            let [predicted, slopes, _] = self.predict(&weights);
            let pull = ((&self.scores - &predicted) * &slopes * &self.shares).dot(&self.regressors);
            let mut step = invert(&self.curvature(&slopes.pow2()))?.dot(&pull);
            if step.iter().all(|change| change.abs() < 1e-5) {
                return Some(weights);
            }
            let error = self.error(&weights);
            for _ in 0..20 {
                if self.error(&(&weights + &step)) <= error {
                    break;
                }
                step /= 2.0;
            }
            weights += &step;
        }
        None
    }

    /// How much each game moves the weights. Summing over a game's positions first is what allows
    /// for their sharing one result. The inverse of the Hessian comes with it.
    fn influences(
        &self,
        weights: &Array1<f64>,
        games: usize,
    ) -> Option<(Array2<f64>, Array2<f64>)> {
        let [predicted, slopes, bends] = self.predict(weights);
        let errors = &self.scores - &predicted;
        let pulls = &errors * &slopes;
        let hessian = self.curvature(&(slopes.pow2() - errors * bends));
        let mut by_game = Array2::zeros((games, weights.len()));
        for ((row, &game), pull) in
            self.regressors.rows().into_iter().zip(&self.games).zip(pulls * &self.shares)
        {
            by_game.row_mut(game).scaled_add(pull, &row);
        }
        let inverse = invert(&hessian)?;
        Some((by_game.dot(&inverse), inverse))
    }
}

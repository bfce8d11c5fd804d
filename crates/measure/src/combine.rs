//! Figures that follow from other estimates, which are taken to be independent.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::{Bracket, Estimate};

/// Scores are taken to lie this far inside their range, so that log-odds and Elo stay finite.
const EDGE: f64 = 1.0 / 1001.0;

impl Estimate {
    /// A weighted sum. The distances to the low ends add as squares, and so do those to the high
    /// ends, so lopsided intervals stay so.
    pub fn sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        Bracket::sum(terms.into_iter().map(|(weight, term)| (weight, term.into()))).estimate
    }

    pub fn minus(self, other: Self) -> Self {
        Self::sum([(1.0, self), (-1.0, other)])
    }

    /// A quotient. `None` unless the divisor is clearly above zero.
    pub fn over(self, divisor: Self) -> Option<Self> {
        let spread = [self.margin().powi(2), 0.0, divisor.margin().powi(2)];
        fieller(self.value, divisor.value, spread)
    }

    /// How far this is from `par`, in either direction.
    pub fn distance_from(self, par: f64) -> Self {
        let folded = self.map(|figure| (figure - par).abs());
        Self { low: if self.contains(par) { 0.0 } else { folded.low }, ..folded }
    }

    /// Widened so that so many intervals all hold together, by Bonferroni's rule.
    pub fn one_of(self, intervals: usize) -> Self {
        let critical = |count: usize| Normal::standard().inverse_cdf(1.0 - 0.025 / count as f64);
        let factor = critical(intervals.max(1)) / critical(1);
        self.map(|figure| self.value + factor * (figure - self.value))
    }

    pub fn log_odds(self) -> Self {
        self.map(|score| (1.0 / score.clamp(EDGE, 1.0 - EDGE) - 1.0).recip().ln())
    }

    /// The difference in rating that gives this score, up to 1,200.
    pub fn elo(self) -> Self {
        self.log_odds().map(|odds| odds * 400.0 / std::f64::consts::LN_10)
    }
}

/// Fieller's interval for `a / b`. `spread` holds the squared margin of `a`, the like covariance,
/// and the squared margin of `b`.
pub(crate) fn fieller(a: f64, b: f64, spread: [f64; 3]) -> Option<Estimate> {
    let (square, cross) = (b * b - spread[2], a * b - spread[1]);
    let root = (cross * cross - square * (a * a - spread[0])).max(0.0).sqrt();
    (b > 0.0 && square > 0.0)
        .then(|| Estimate::exactly(a / b).covering(Estimate::around(cross / square, root / square)))
}

/// The slope of the straight line through estimates, each weighted by its precision.
pub fn slope(points: &[(f64, impl Into<Bracket> + Copy)]) -> Option<Estimate> {
    let points: Vec<(f64, Bracket)> = points.iter().map(|&(x, y)| (x, y.into())).collect();
    let weight = |y: &Bracket| y.estimate.margin().max(1e-9).powi(-2);
    let total =
        |term: &dyn Fn(f64) -> f64| points.iter().map(|(x, y)| weight(y) * term(*x)).sum::<f64>();
    let centre = total(&|x| x) / total(&|_| 1.0);
    let spread = total(&|x| (x - centre).powi(2));
    let terms = points.iter().map(|&(x, y)| (weight(&y) * (x - centre) / spread, y));
    (points.len() > 1).then(|| Bracket::sum(terms).estimate)
}

//! The covariance of an estimate, from how much each game moved it.

use std::collections::BTreeMap;

use ndarray::{Array2, ArrayView1, Axis};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The network that played a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Source {
    pub seed: u64,
    /// Tells the networks of one seed apart.
    pub network: u64,
}

/// So many groups show well enough whether they differ more than chance would make them.
const MANY_GROUPS: usize = 8;

/// The covariance of some figures, as one kind of unit shows it.
#[derive(Clone)]
pub(crate) struct Spread {
    covariance: Array2<f64>,
    /// The 97.5% point of Student's distribution.
    critical: f64,
    units: usize,
}

impl Spread {
    /// `influences` has a row for each independent unit, of which `fitted` went into the estimate.
    fn of_units(influences: &Array2<f64>, fitted: usize) -> Option<Self> {
        let units = influences.nrows();
        let freedom = units as f64 - fitted as f64;
        let critical = student(freedom)?;
        Some(Self {
            covariance: influences.t().dot(influences) * (units as f64 / freedom),
            critical,
            units,
        })
    }

    /// With the game as the unit, then the network and the seed, where there are several.
    /// `influences` has a row for each game and a column for each figure.
    pub fn at_each_level(influences: &Array2<f64>, sources: &[Source]) -> Option<Vec<Self>> {
        let groups = [
            Self::between(influences, sources.iter()),
            Self::between(influences, sources.iter().map(|source| source.seed)),
        ];
        let games = Self::of_units(influences, influences.ncols())?;
        Some(std::iter::once(games).chain(groups.into_iter().flatten()).collect())
    }

    /// With the games that share a key as the unit.
    fn between(influences: &Array2<f64>, keys: impl Iterator<Item = impl Ord>) -> Option<Self> {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        keys.enumerate().for_each(|(game, key)| groups.entry(key).or_default().push(game));
        let mut sums = Array2::zeros((groups.len(), influences.ncols()));
        for (mut sum, games) in sums.rows_mut().into_iter().zip(groups.values()) {
            sum.assign(&influences.select(Axis(0), games).sum_axis(Axis(0)));
        }
        Self::of_units(&sums, 1)
    }

    /// The levels that count for a weighted sum of figures, the games first.
    ///
    /// Many groups that vary no more than their games are left out. Their interval would be wider
    /// only for its fewer degrees of freedom, and would cover the truth too often.
    pub fn that_count<'a>(
        levels: &'a [Self],
        terms: &'a [(usize, f64)],
    ) -> impl Iterator<Item = &'a Self> {
        let variance = |level: &Self| {
            let products = terms.iter().flat_map(|a| terms.iter().map(move |b| (a, b)));
            products.map(|(a, b)| a.1 * b.1 * level.covariance[[a.0, b.0]]).sum::<f64>()
        };
        let groups = levels[1..].iter();
        levels[..1].iter().chain(groups.filter(move |level| {
            level.units < MANY_GROUPS || variance(level) > variance(&levels[0])
        }))
    }

    /// Half the width of figure `index`'s interval at each level that counts, the games first.
    pub fn margins(levels: &[Self], index: usize) -> Vec<f64> {
        Self::that_count(levels, &[(index, 1.0)])
            .map(|level| level.scaled([index, index]).sqrt())
            .collect()
    }

    /// An entry of the covariance, times the square of the critical value.
    pub fn scaled(&self, at: [usize; 2]) -> f64 {
        self.covariance[at] * self.critical.powi(2)
    }
}

/// The 97.5% point of Student's distribution.
pub(crate) fn student(freedom: f64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975))
}

/// The outer product of a vector with itself, times `scale`, added to `sum`.
pub(crate) fn add_outer(sum: &mut Array2<f64>, vector: ArrayView1<f64>, scale: f64) {
    for (mut row, &factor) in sum.rows_mut().into_iter().zip(vector) {
        if factor != 0.0 {
            row.scaled_add(scale * factor, &vector);
        }
    }
}

pub(crate) fn widest(margins: &[f64]) -> f64 {
    margins.iter().copied().fold(0.0, f64::max)
}

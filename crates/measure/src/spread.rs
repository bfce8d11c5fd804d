//! The covariance of an estimate, from how much each game moved it.

use std::collections::BTreeMap;

use ndarray::{Array2, ArrayView1, Axis};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// A covariance matrix, already multiplied by the square of the 95% critical value.
pub(crate) struct Spread(pub Array2<f64>);

impl Spread {
    /// `influences` has a row for each independent unit, of which `fitted` went into the estimate.
    fn of_units(influences: &Array2<f64>, fitted: usize) -> Option<Self> {
        let units = influences.nrows() as f64;
        let freedom = units - fitted as f64;
        let critical = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975);
        Some(Self(influences.t().dot(influences) * (critical * critical * units / freedom)))
    }

    /// With the game as the unit. `influences` has a row for each game and a column for each figure.
    pub fn between_games(influences: &Array2<f64>) -> Option<Self> {
        Self::of_units(influences, influences.ncols())
    }

    /// With the network as the unit, if there is more than one.
    pub fn between_networks(
        influences: &Array2<f64>,
        networks: impl Iterator<Item = u64>,
    ) -> Option<Self> {
        let mut groups = BTreeMap::<u64, Vec<usize>>::new();
        networks
            .enumerate()
            .for_each(|(game, network)| groups.entry(network).or_default().push(game));
        let mut sums = Array2::zeros((groups.len(), influences.ncols()));
        for (mut sum, games) in sums.rows_mut().into_iter().zip(groups.values()) {
            sum.assign(&influences.select(Axis(0), games).sum_axis(Axis(0)));
        }
        Self::of_units(&sums, 1)
    }

    /// Half the width of figure `index`'s interval.
    pub fn margin(&self, index: usize) -> f64 {
        self.0[[index, index]].sqrt()
    }
}

/// The outer product of a vector with itself, times `scale`, added to `sum`.
pub(crate) fn add_outer(sum: &mut Array2<f64>, vector: ArrayView1<f64>, scale: f64) {
    for (mut row, &factor) in sum.rows_mut().into_iter().zip(vector) {
        if factor != 0.0 {
            row.scaled_add(scale * factor, &vector);
        }
    }
}

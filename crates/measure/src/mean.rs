//! Mean scores and rates.

use ndarray::Array2;

use crate::spread::{Spread, widest};
use crate::{Estimate, Source};

/// The normal distribution's 97.5% point.
pub(crate) const Z: f64 = 1.959_964;

/// Fewer results than this may well have missed a rare, large one.
pub(crate) const FEW_GAMES: usize = 50;

/// The mean of results from 0 to 1, each given with the network that played its game.
pub fn mean(results: &[(Source, f64)]) -> Option<Estimate> {
    let value = average(results)?;
    let square =
        results.iter().map(|(_, result)| result * result).sum::<f64>() / results.len() as f64;
    let between_games = agresti_coull(value, square, results.len() as f64);
    let between_groups =
        spreads(results, value).map_or(0.0, |all| widest(&Spread::margins(&all, 0)[1..]));
    Some(
        Estimate::around(value, between_groups)
            .covering(between_games)
            .map(|share| share.clamp(0.0, 1.0)),
    )
}

/// Agresti and Coull's interval, from the mean of the results and of their squares. About two more
/// losses and two more wins keep it honest when the games are few or all alike.
pub(crate) fn agresti_coull(mean: f64, square: f64, games: f64) -> Estimate {
    let padded_games = games + Z * Z;
    let padded = |mean: f64| (mean * games + Z * Z / 2.0) / padded_games;
    Estimate::around(
        padded(mean),
        Z * ((padded(square) - padded(mean).powi(2)) / padded_games).sqrt(),
    )
}

/// [`mean`] for results that keep to a small part of their range, as payoffs do. Imagined wins and
/// losses would swamp their spread, so with enough games this is Student's interval.
pub fn mean_of_narrow(results: &[(Source, f64)]) -> Option<Estimate> {
    if results.len() < FEW_GAMES || results.iter().all(|&(_, result)| result == results[0].1) {
        return mean(results);
    }
    Some(mean_of_numbers(results)?.map(|share| share.clamp(0.0, 1.0)))
}

/// The mean of figures from 0 up, with Student's interval.
pub fn mean_of_numbers(figures: &[(Source, f64)]) -> Option<Estimate> {
    let value = average(figures)?;
    Some(
        Estimate::around(value, widest(&Spread::margins(&spreads(figures, value)?, 0)))
            .map(|end| end.max(0.0)),
    )
}

fn average(results: &[(Source, f64)]) -> Option<f64> {
    let total: f64 = results.iter().map(|(_, result)| result).sum();
    (!results.is_empty()).then(|| total / results.len() as f64)
}

fn spreads(results: &[(Source, f64)], mean: f64) -> Option<Vec<Spread>> {
    let influences = Array2::from_shape_fn((results.len(), 1), |(game, _)| {
        (results[game].1 - mean) / results.len() as f64
    });
    let sources: Vec<_> = results.iter().map(|&(source, _)| source).collect();
    Spread::at_each_level(&influences, &sources)
}

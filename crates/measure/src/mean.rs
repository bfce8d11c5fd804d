//! Mean scores and rates.

use ndarray::Array2;

use crate::Estimate;
use crate::spread::Spread;

/// The square of the normal distribution's 97.5% point.
const Z_SQUARED: f64 = 3.841_459;

/// The mean of results from 0 to 1, each given with the network that played its game.
pub fn mean(results: &[(u64, f64)]) -> Option<Estimate> {
    if results.is_empty() {
        return None;
    }
    let games = results.len() as f64;
    let value = results.iter().map(|(_, result)| result).sum::<f64>() / games;

    // Agresti and Coull's interval: about two more losses and two more wins keep it honest when
    // the games are few or all alike.
    let padded_games = games + Z_SQUARED;
    let padded = |total: f64| (total + Z_SQUARED / 2.0) / padded_games;
    let centre = padded(value * games);
    let variance =
        padded(results.iter().map(|(_, result)| result * result).sum()) - centre * centre;
    let mut estimate = Estimate::around(value, 0.0)
        .covering(Estimate::around(centre, (Z_SQUARED * variance / padded_games).sqrt()));

    let influences =
        Array2::from_shape_fn((results.len(), 1), |(game, _)| (results[game].1 - value) / games);
    if let Some(spread) =
        Spread::between_networks(&influences, results.iter().map(|&(network, _)| network))
    {
        estimate = estimate.covering(Estimate::around(value, spread.margin(0)));
    }
    Some(estimate.map(|share| share.clamp(0.0, 1.0)))
}

//! What is believed of the first side's score in a game, as normal log odds.

use dasapada_report::Showing;
use serde::{Deserialize, Serialize};

use super::edit::Edit;

/// The standard deviation of one campaign's luck in learning.
const LUCK: f64 = 0.1;
/// Learners with e times less training than the best ones add this much doubt.
const WEAKNESS: f64 = 0.15;
/// Trained play magnifies a lead by about this factor, with this standard deviation.
const SLOPE: [f64; 2] = [1.3, 0.5];
/// Standard deviations of what else it does: to all games, as one side may be harder to play; to each
/// game; and at least, to those that share a changed rule, which screening has not learned.
const SHIFT_SPREAD: f64 = 0.25;
const OWN_SPREAD: f64 = 0.2;
const RULE_SPREAD: f64 = 0.35;

/// A campaign on one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Trial {
    pub showing: Showing,
    /// The seconds that each of its learners has had, with those of the learners that it came from.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Belief {
    pub mean: f64,
    pub variance: f64,
}

impl Belief {
    pub fn around(mean: f64, deviation: f64) -> Self {
        Self { mean, variance: deviation * deviation }
    }

    pub fn of_score(score: f64, games: f64) -> Self {
        let score = (score * games + 0.5) / (games + 1.0);
        Self {
            mean: (score / (1.0 - score)).ln(),
            variance: 1.0 / ((games + 1.0) * score * (1.0 - score)),
        }
    }

    /// The best learners of any trial have had `most` seconds.
    fn of_trial(Trial { showing, seconds }: &Trial, most: f64) -> Option<Self> {
        let own = Self::of_score(showing.score?.value, showing.games as f64);
        Some(own.widened(LUCK).widened(WEAKNESS * (most / seconds).ln()))
    }

    pub fn plus(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, variance: self.variance + other.variance }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { mean: factor * self.mean, variance: factor * factor * self.variance }
    }

    pub fn widened(self, deviation: f64) -> Self {
        self.plus(Self::around(0.0, deviation))
    }

    /// With independent evidence of the same figure.
    pub fn and(self, other: Self) -> Self {
        let weight = self.variance / (self.variance + other.variance);
        Self {
            mean: self.mean + weight * (other.mean - self.mean),
            variance: weight * other.variance,
        }
    }

    /// The root of the mean square distance from even.
    pub fn miss(self) -> f64 {
        (self.mean * self.mean + self.variance).sqrt()
    }

    /// The logarithm of the density at even, but for a constant.
    pub fn promise(self) -> f64 {
        -(self.mean * self.mean / self.variance + self.variance.ln()) / 2.0
    }
}

/// What is known of one changed game.
pub(super) struct Evidence<'a> {
    pub edits: &'a [Edit],
    pub screened: Belief,
    pub trials: &'a [Trial],
}

impl Evidence<'_> {
    fn rules(&self) -> impl Iterator<Item = &Edit> {
        self.edits.iter().filter(|edit| matches!(edit, Edit::Move { .. } | Edit::Sweep(_)))
    }
}

/// What each game would score in trained play. This is a Gaussian process over how that differs from
/// screening, which is conditioned on one trial after another.
pub(super) fn in_trained_play(games: &[Evidence]) -> Vec<Belief> {
    let most = games.iter().flat_map(|it| it.trials).map(|it| it.seconds).fold(0.0, f64::max);
    let results = |(index, game): (usize, &Evidence)| -> Vec<_> {
        game.trials.iter().filter_map(|it| Some((index, Belief::of_trial(it, most)?))).collect()
    };
    let trials: Vec<_> = games.iter().enumerate().flat_map(results).collect();
    let own: Vec<_> =
        games.iter().map(|it| it.screened.times(SLOPE[0]).widened(OWN_SPREAD)).collect();
    let of_rules = trials.iter().filter(|(index, _)| games[*index].rules().next().is_some());
    let errors: Vec<_> = of_rules
        .map(|(index, trial)| {
            (trial.mean - own[*index].mean).powi(2) - trial.variance - own[*index].variance
        })
        .collect();
    let rule_variance =
        (errors.iter().sum::<f64>() / (errors.len() + 1) as f64).max(RULE_SPREAD.powi(2));
    let covariance = |a: usize, b: usize| {
        let shared = games[a].rules().filter(|rule| games[b].edits.contains(rule)).count();
        let by_slope = SLOPE[1].powi(2) * games[a].screened.mean * games[b].screened.mean;
        SHIFT_SPREAD.powi(2)
            + by_slope
            + rule_variance * shared as f64
            + if a == b { own[a].variance } else { 0.0 }
    };
    let mut beliefs: Vec<_> = (0..games.len())
        .map(|index| Belief { variance: covariance(index, index), ..own[index] })
        .collect();
    let mut factors: Vec<Vec<f64>> = Vec::new();
    for (tried, trial) in trials {
        let deviation = (beliefs[tried].variance + trial.variance).sqrt();
        let surprise = (trial.mean - beliefs[tried].mean) / deviation;
        let explained = |index: usize| factors.iter().map(|it| it[index] * it[tried]).sum::<f64>();
        let factor: Vec<_> = (0..games.len())
            .map(|index| (covariance(index, tried) - explained(index)) / deviation)
            .collect();
        for (belief, factor) in beliefs.iter_mut().zip(&factor) {
            *belief = Belief {
                mean: belief.mean + factor * surprise,
                variance: belief.variance - factor * factor,
            };
        }
        factors.push(factor);
    }
    beliefs
}

#[cfg(test)]
pub(super) mod tests {
    use dasapada_measure::Estimate;

    use super::*;
    use crate::balance::Sweep;

    pub fn trial(score: f64, seconds: f64) -> Trial {
        let showing = Showing {
            score: Some(Estimate::exactly(score)),
            draws: None,
            games: 1000,
            unfinished: 0,
            learners: 4,
            proven: false,
            has_leader: true,
            folder: String::new(),
        };
        Trial { showing, seconds }
    }

    fn even<'a>(edits: &'a [Edit], trials: &'a [Trial]) -> Evidence<'a> {
        Evidence { edits, screened: Belief::around(0.0, 0.1), trials }
    }

    #[test]
    fn a_surprise_is_put_down_to_the_changed_rule_and_spares_other_games() {
        let rule = Edit::Sweep(Sweep { key: "key".into(), value: "1".into() });
        let (alone, with_more, other) = ([rule.clone()], [rule, Edit::Turn], [Edit::Turn]);
        let trial = [trial(0.95, 1.0)];
        let beliefs =
            in_trained_play(&[even(&alone, &trial), even(&with_more, &[]), even(&other, &[])]);
        assert!(
            beliefs[0].mean > 2.5 && beliefs[1].mean > 2.5 && beliefs[2].mean < 0.1,
            "{beliefs:?}"
        );
    }

    #[test]
    fn stronger_learners_outweigh_weaker_ones() {
        let trials = [trial(0.4, 10.0), trial(0.6, 100.0)];
        assert!(in_trained_play(&[even(&[Edit::Turn], &trials)])[0].mean > 0.25);
    }
}

//! Results of games between learners, where each game depends on all who played it.

use std::collections::{BTreeMap, BTreeSet};

use crate::Estimate;
use crate::mean::{FEW_GAMES, Z, agresti_coull};
use crate::spread::student;

/// A learner has failed on a side if it scores this much less there than the best, and by so many
/// standard errors. Smaller differences are the usual luck of learning, which an interval is to span.
const FAILING_GAP: f64 = 0.1;
const CLEAR_GAP: f64 = 3.0;
/// Beyond this gap scores press against 0 or 1, so a learner's weakness on the two sides no longer cancels.
const WIDE_GAP: f64 = 0.25;

/// Who played a game.
#[derive(Clone, Copy, Debug)]
pub struct Meeting<'a> {
    /// By side.
    pub learners: &'a [u64],
    /// Equal for games with the same moves.
    pub line: u64,
}

/// The mean of results from 0 to 1, with an interval that spans the games and the learners.
/// `is_narrow` is for payoffs, which fill little of their range.
///
/// Play without noise repeats itself, so games with the same moves count as one, with more weight.
pub fn mean_across(results: &[(Meeting, f64)], is_narrow: bool) -> Option<Estimate> {
    let games = Some(results.len() as f64).filter(|&games| games > 0.0)?;
    let [value, square] =
        [1, 2].map(|power| results.iter().map(|(_, it)| it.powi(power)).sum::<f64>() / games);
    let variance = (square - value * value).max(0.0);
    let mut lines = BTreeMap::<_, f64>::new();
    results.iter().for_each(|(meeting, _)| *lines.entry(meeting.line).or_default() += 1.0);
    // Kish's effective sample size.
    let effective = games * games / lines.values().map(|count| count * count).sum::<f64>();
    let between_games = match is_narrow && effective >= FEW_GAMES as f64 && variance > 1e-12 {
        true => Estimate::around(value, Z * (variance / (effective - 1.0)).sqrt()),
        false => agresti_coull(value, square, effective),
    };
    let between_learners = between_learners(results, value, variance / games).unwrap_or(0.0);
    Some(
        Estimate::around(value, between_learners)
            .covering(between_games)
            .map(|it| it.clamp(0.0, 1.0)),
    )
}

/// The margin with the learner as the unit, by multiway clustering.
///
/// A learner's pull on the mean is summed over all the sides that it played, so one that is simply
/// stronger than the others has none. Chance counts once for each side, and all but one are taken off.
/// That never takes off more than it would if the variance were all chance.
fn between_learners(results: &[(Meeting, f64)], mean: f64, by_chance: f64) -> Option<f64> {
    let varies =
        |&side: &usize| results.iter().any(|it| it.0.learners[side] != results[0].0.learners[side]);
    let sides: Vec<_> = (0..results[0].0.learners.len()).filter(varies).collect();
    let mut pulls = BTreeMap::<_, f64>::new();
    for (meeting, result) in results {
        for &side in &sides {
            *pulls.entry(meeting.learners[side]).or_default() +=
                (result - mean) / results.len() as f64;
        }
    }
    let learners = pulls.len() as f64;
    let variance =
        pulls.values().map(|pull| pull * pull).sum::<f64>() * learners / (learners - 1.0);
    let (critical, sides) = (student(learners - 1.0)?, sides.len() as f64);
    Some(critical * (variance - (sides - 1.0) * by_chance).max(variance / sides).sqrt())
}

/// How far a learner's score on one side is below the best learner's there.
struct Shortfall {
    gap: f64,
    /// The largest gap that is no failure.
    allowed: f64,
}

/// By learner, from the first side's `scores`.
fn shortfalls(scores: &[(Meeting, f64)], side: usize) -> BTreeMap<u64, Shortfall> {
    let mut own = BTreeMap::<_, Vec<_>>::new();
    for &(meeting, score) in scores {
        own.entry(meeting.learners[side]).or_default().push([score, 1.0 - score][side]);
    }
    let estimate = |scores: &Vec<f64>| {
        let games = scores.len() as f64;
        let [mean, square] =
            [1, 2].map(|power| scores.iter().map(|it| it.powi(power)).sum::<f64>() / games);
        (mean, agresti_coull(mean, square, games).margin() / Z)
    };
    let best = own.values().map(estimate).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let shortfall = |(mean, error): (f64, f64)| Shortfall {
        gap: best.0 - mean,
        allowed: FAILING_GAP.max(CLEAR_GAP * error.hypot(best.1)),
    };
    own.iter().map(|(&learner, scores)| (learner, shortfall(estimate(scores)))).collect()
}

/// For each of two sides, the learners that have not clearly failed to learn it, judged by the first
/// side's `scores`. Any figure for them must come from other games than these.
///
/// A learner that is a little weaker on both sides alike stays on both, where its weakness cancels.
/// Leaving it out of one would tilt the score toward that side.
pub fn best_learners(scores: &[(Meeting, f64)]) -> [BTreeSet<u64>; 2] {
    let sides = [0, 1].map(|side| shortfalls(scores, side));
    let is_merely_weaker = |learner: &u64| {
        sides[0].get(learner).zip(sides[1].get(learner)).is_some_and(|(first, second)| {
            (first.gap - second.gap).abs() <= first.allowed.max(second.allowed)
                && first.gap.max(second.gap) < WIDE_GAP
        })
    };
    sides.each_ref().map(|side| {
        let kept =
            side.iter().filter(|(learner, it)| it.gap <= it.allowed || is_merely_weaker(learner));
        kept.map(|(&learner, _)| learner).collect()
    })
}

/// The places in `scores` of the games between each side's best learners. Those for each half of the
/// games are chosen by the other half and by games `elsewhere`, so no game counts for having gone well.
pub fn between_the_best(scores: &[(Meeting, f64)], elsewhere: &[(Meeting, f64)]) -> Vec<usize> {
    // Each half has every other game of each pairing.
    let (mut halves, mut seen) = ([Vec::new(), Vec::new()], BTreeMap::new());
    for (place, (meeting, _)) in scores.iter().enumerate() {
        let count: &mut usize = seen.entry(meeting.learners).or_default();
        halves[*count % 2].push(place);
        *count += 1;
    }
    let mut counted = Vec::new();
    for (half, other) in [(&halves[0], &halves[1]), (&halves[1], &halves[0])] {
        let other: Vec<_> = other.iter().map(|&place| scores[place]).collect();
        let (here, anywhere) =
            (best_learners(&other), best_learners(&[elsewhere, &other].concat()));
        let best = [0, 1].map(|side| match &here[side] & &anywhere[side] {
            both if both.is_empty() => here[side].clone(),
            both => both,
        });
        counted.extend(half.iter().filter(|&&place| {
            let mut sides = best.iter().zip(scores[place].0.learners);
            sides.all(|(best, learner)| best.is_empty() || best.contains(learner))
        }));
    }
    counted
}

//! Which measured games a report rests on.

use std::ops::Range;

use super::{Generation, Part, Store};
use crate::error::Error;

/// Seeds that had the same time differ a little in what they did with it, but by less than this share.
const TOLERANCE: f64 = 0.15;

/// The games that were measured while one generation was the last.
#[derive(Clone)]
pub(crate) struct Measurement {
    pub generation: Generation,
    pub parts: Vec<Part>,
    /// Those of missing parts count too.
    pub games: u64,
    /// Whether its seed has ever had a time budget.
    had_time: bool,
}

impl Measurement {
    /// The numbers of the games whose parts are missing.
    pub fn gaps(&self) -> Vec<Range<u64>> {
        let ends = self.parts.iter().map(|part| part.numbers().end);
        let starts = self.parts.iter().map(|part| part.first_game).chain([self.games]);
        let between = [0].into_iter().chain(ends).zip(starts).map(|(start, end)| start..end);
        between.filter(|gap| !gap.is_empty()).collect()
    }

    pub fn seconds(&self) -> f64 {
        self.parts.iter().map(|part| part.seconds).sum()
    }

    /// The games a second.
    pub fn pace(&self) -> f64 {
        self.games as f64 / self.seconds()
    }

    /// Whether the two are of networks that have had the same training, so that they may be pooled.
    fn is_like(&self, other: &Self) -> bool {
        self.generation.games == other.generation.games
            || (self.had_time || other.had_time) && self.generation.is_near(&other.generation)
    }
}

impl Generation {
    /// Whether the two have had as much training as an equal time gives.
    pub(super) fn is_near(&self, other: &Self) -> bool {
        let is_near = |a: f64, b: f64| (a - b).abs() <= TOLERANCE * a.max(b);
        is_near(self.seconds, other.seconds)
            || is_near(self.positions as f64, other.positions as f64)
    }
}

/// One measurement for each of the first seeds, all after the same training. Of such sets, a later
/// one replaces an earlier one only if it has as many seeds and as many games.
pub(super) fn choose(by_seed: &[Vec<Measurement>]) -> Vec<&Measurement> {
    let games = |set: &[&Measurement]| set.iter().map(|it| it.games).sum::<u64>();
    let mut chosen = Vec::new();
    for first in &by_seed[0] {
        let others = by_seed[1..]
            .iter()
            .map_while(|own| own.iter().filter(|it| it.is_like(first)).max_by_key(|it| it.games));
        let set: Vec<_> = [first].into_iter().chain(others).collect();
        if set.len() >= chosen.len() && games(&set) >= games(&chosen) {
            chosen = set;
        }
    }
    chosen
}

impl Store {
    /// This seed's measurements whose networks are still there, the oldest first.
    pub(crate) fn measurements(&self) -> Result<Vec<Measurement>, Error> {
        // A run may be adding to the folder, so what it writes last is read first.
        let (mut counts, parts) = (self.ledger()?.measured, self.parts()?);
        if let Some((folder, cause)) = self.stray_parts()?.first() {
            return Err(Error::damaged(folder, cause));
        }
        parts.iter().for_each(|part| part.count_in(&mut counts));
        let generations = self.generations()?;
        let last = generations.last().map_or(0, |last| last.number);
        if let Some(&lost) = counts.keys().find(|&&number| number > last) {
            return Err(Error::damaged(&self.generation_folder(lost), "is missing"));
        }
        let had_time = parts.iter().any(|part| part.planned_seconds.is_some());
        let measurement = |generation: Generation| {
            let number = generation.number;
            let games =
                *counts.get(&number).filter(|_| number == last || self.has_network(&generation))?;
            let parts = parts.iter().filter(|part| part.generation == number).cloned().collect();
            Some(Measurement { generation, parts, games, had_time })
        };
        Ok(generations.into_iter().filter_map(measurement).collect())
    }

    /// That of the last generation, which may have no games yet.
    pub(crate) fn latest_measurement(&self) -> Result<Measurement, Error> {
        let generation = self.last_trained()?;
        let own = self.measurements()?.pop().filter(|it| it.generation.number == generation.number);
        Ok(own.unwrap_or(Measurement { generation, parts: Vec::new(), games: 0, had_time: false }))
    }

    /// The most games in any measurement of this seed. Newer networks need as many to be reported on.
    pub(crate) fn most_measured(&self) -> Result<u64, Error> {
        Ok(self.measurements()?.iter().map(|it| it.games).max().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds' measurements as training games and measured games. Returns the former of those chosen.
    fn chosen(by_seed: &[&[(u64, u64)]]) -> Vec<u64> {
        let measurement = |&(training, games): &(u64, u64)| Measurement {
            generation: Generation { games: training, ..Generation::default() },
            parts: Vec::new(),
            games,
            had_time: false,
        };
        let by_seed: Vec<Vec<_>> =
            by_seed.iter().map(|own| own.iter().map(measurement).collect()).collect();
        choose(&by_seed).iter().map(|it| it.generation.games).collect()
    }

    #[test]
    fn a_measurement_stands_until_a_better_one_is_there() {
        assert_eq!(chosen(&[&[(100, 6871), (120, 1353)]]), [100]);
        assert_eq!(chosen(&[&[(100, 6871), (120, 6871)]]), [120]);
        assert_eq!(chosen(&[&[(100, 50), (200, 500)], &[(100, 50)]]), [100, 100]);
        assert_eq!(chosen(&[&[(100, 50), (200, 500)], &[(100, 50), (200, 9)]]), [200, 200]);
        assert_eq!(chosen(&[&[(200, 50)], &[(199, 50)]]), [200]);
    }
}

//! Playing and storing the games that the report rests on.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use dasapada_net::Encode;
use dasapada_records::write_games;
use dasapada_report::{Report, Target};
use dasapada_rules::with_game;
use dasapada_selfplay::play_numbered;
use serde::{Deserialize, Serialize};

use crate::budget::{Clock, Limit};
use crate::campaign::MEASURED;
use crate::cluster::Shards;
use crate::generation::GAMES;
use crate::json::to_json;
use crate::learner::Snapshot;
use crate::measurements::Basis;
use crate::progress::{Meter, with_later_jobs};
use crate::referee::Referee;
use crate::{Budget, Campaign, Error, Generation, Remedy, Stage, Watcher, disk};

pub(crate) const PART: &str = "part.json";
/// Measured games are stored in parts, and a kill loses one at most. A part holds an eighth of the
/// games before it, within these limits.
const PART_GAMES: [u64; 2] = [2048, 65_536];
/// Under a deadline, a part also ends after this long.
const PART_SECONDS: f64 = 15.0;
/// Neither a deadline nor a precision is waited for after this many games. They pin every figure down, and the fits
/// hold them all in memory.
const ENOUGH_GAMES: u64 = 1_000_000;

/// Some consecutive measured games.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Part {
    /// The last generation at the time.
    pub generation: u32,
    /// The games that it had learned from.
    #[serde(default)]
    pub training_games: Option<u64>,
    pub first_game: u64,
    pub games: u64,
    pub seconds: f64,
    /// The total time of the run that played them, if it had one.
    pub planned_seconds: Option<f64>,
    /// Whether they were played against the clock. If none were, a report leaves times out.
    #[serde(default)]
    pub timed: bool,
    /// If they were played for a precision, the number at which the intervals were to be looked at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look_at: Option<u64>,
}

impl Part {
    pub fn numbers(&self) -> Range<u64> {
        self.first_game..self.first_game.saturating_add(self.games)
    }

    /// Raises its generation's count of measured games to take these in.
    pub fn count_in(&self, counts: &mut BTreeMap<u32, u64>) {
        let count = counts.entry(self.generation).or_default();
        *count = self.numbers().end.max(*count);
    }
}

/// What a measurement belongs to, so that a run that is killed can take it up again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occasion {
    pub seconds: Option<f64>,
    pub is_look: bool,
    /// The games that it must reach, whatever the limit.
    pub least: u64,
}

impl Campaign {
    pub(crate) fn part_folder(&self, part: &Part) -> PathBuf {
        self.measured_folder(part.generation).join(format!("{:09}", part.first_game))
    }

    pub(crate) fn part_folders(&self) -> Result<Vec<PathBuf>, Error> {
        let mut folders = Vec::new();
        for (_, generation) in disk::numbered(&self.disk.root.join(MEASURED))? {
            folders.extend(disk::numbered(&generation)?.into_iter().map(|(_, folder)| folder));
        }
        Ok(folders)
    }

    pub(crate) fn read_part(&self, folder: &Path) -> Result<Part, Error> {
        match self.load_json(folder, PART)? {
            part if self.part_folder(&part) == folder => Ok(part),
            _ => Err(Error::damaged(&folder.join(PART), "this is of other games")),
        }
    }

    /// All the parts, the oldest first.
    pub(crate) fn parts(&self) -> Result<Vec<Part>, Error> {
        self.part_folders()?.iter().map(|folder| self.read_part(folder)).collect()
    }

    /// The numbers of the games that are yet to be measured with `generation` as the last: those of
    /// parts that were lost, and then all that come after.
    fn unmeasured(&self, generation: &Generation) -> Result<Vec<Range<u64>>, Error> {
        let own = self.measurements()?.pop().filter(|it| it.generation.number == generation.number);
        let (mut gaps, next) = own.map_or_else(Default::default, |own| (own.gaps(), own.games));
        gaps.push(next..u64::MAX);
        Ok(gaps)
    }

    /// The generations, of which at least one has been trained.
    pub(crate) fn trained_generations(&self) -> Result<(Vec<Generation>, Generation), Error> {
        let generations = self.generations()?;
        match generations.last() {
            Some(&last) if last.number > 0 => Ok((generations, last)),
            _ => Err(Error::refused(
                &self.disk.root,
                "no network has been trained yet",
                Remedy::Resume(self.disk.root.clone()),
            )),
        }
    }

    /// How many games have been measured with `generation` as the last.
    pub(crate) fn measured_games(&self, generation: &Generation) -> Result<u64, Error> {
        Ok(self.unmeasured(generation)?.last().map_or(0, |rest| rest.start))
    }

    /// Adds `budget` to the measurement of the latest networks. Returns its games in all.
    pub fn measure(&self, budget: Budget, watcher: Watcher) -> Result<u64, Error> {
        match budget {
            Budget::Time(time) => self.add_games(None, Some(time), false, watcher),
            Budget::Games(measured) | Budget::Counts { measured, .. } => {
                self.add_games(Some(measured), None, false, watcher)
            }
        }
    }

    /// How many more games the latest networks need before a report is of them.
    pub fn games_behind(&self) -> Result<u64, Error> {
        let (others, mut most) = (self.other_seeds()?, 0);
        for seed in self.with(&others) {
            let own = seed.measured_games(&seed.trained_generations()?.1)?;
            most = most.max(seed.most_measured()?.saturating_sub(own));
        }
        Ok(most * (1 + others.len() as u64))
    }

    /// Shares so many games, or so much time, between the seeds. With both, the first to run out counts.
    fn add_games(
        &self,
        games: Option<u64>,
        time: Option<Duration>,
        is_look: bool,
        watcher: Watcher,
    ) -> Result<u64, Error> {
        let (others, mut total) = (self.other_seeds()?, 0);
        let seeds = 1 + others.len();
        let each = time.map(|time| time / seeds as u32);
        for (index, campaign) in self.with(&others).enumerate() {
            let (clock, (_, last)) = (campaign.clock()?, campaign.trained_generations()?);
            let end = campaign.measured_games(&last)? + games.unwrap_or(0).div_ceil(seeds as u64);
            let limit = match each.map(|time| clock.now() + time.as_secs_f64()) {
                Some(deadline) if games.is_some() => Limit::Either(deadline, end),
                Some(deadline) => Limit::Seconds(deadline),
                None => Limit::Games(end),
            };
            let watcher = &with_later_jobs(
                watcher,
                Budget::Time(each.unwrap_or_default()),
                others.len() - index,
            );
            let occasion = Occasion { is_look, ..Occasion::default() };
            with_game!(&self.variant.rules, game => campaign.play_measured_games(game, clock, limit, occasion, watcher))?;
            total += campaign.measured_games(&last)?;
        }
        Ok(total)
    }

    /// Measures until the intervals are as narrow as `target`, more games would be no use, or `most`
    /// has been added. Then it writes the report, which says whether the target was met.
    ///
    /// Each look at the intervals fixes the number of games before the next.
    pub fn refine(
        &self,
        target: Target,
        most: Option<Budget>,
        watcher: Watcher,
    ) -> Result<Report, Error> {
        let since = Instant::now();
        if most.is_none() {
            self.reach_next_look(watcher)?;
        }
        let first = self.add_games(Some(0), None, false, watcher)?;
        let (most_games, most_time) = match most {
            None => (None, None),
            Some(Budget::Time(time)) => (None, Some(time)),
            Some(Budget::Games(measured) | Budget::Counts { measured, .. }) => {
                (Some(measured), None)
            }
        };
        let catching_up = self.games_behind()?.min(most_games.unwrap_or(u64::MAX));
        self.add_games(Some(catching_up), most_time, false, watcher)?;
        let end = most_games.map_or(ENOUGH_GAMES, |games| first + games);
        loop {
            let analysis = with_game!(&self.variant.rules, game => self.analyse(game, target))?;
            let games = analysis.report.provenance.measured_games;
            let time = most_time.map(|time| time.saturating_sub(since.elapsed()));
            let next = analysis.needs.iter().filter_map(|need| need.next_look(games)).max();
            let more = next.map_or(0, |next| next.min(end).saturating_sub(games));
            // More games of the latest networks would not narrow a report of earlier ones.
            if more == 0
                || time.is_some_and(|time| time.is_zero())
                || self.is_behind(&analysis.report)?
            {
                return self.publish(analysis.report);
            }
            self.add_games(Some(more), time, most.is_none(), watcher)?;
        }
    }

    /// Plays the games that a killed run had fixed, so that the looks are those of an unbroken one.
    fn reach_next_look(&self, watcher: Watcher) -> Result<(), Error> {
        let (parts, (_, last)) = (self.parts()?, self.trained_generations()?);
        let own = || parts.iter().filter(|part| part.generation == last.number);
        let end = own().filter_map(|part| part.look_at).max();
        let Some(end) = end.filter(|_| own().all(|part| !part.timed)) else { return Ok(()) };
        let (limit, occasion) =
            (Limit::Games(end), Occasion { is_look: true, ..Occasion::default() });
        for seed in self.with(&self.other_seeds()?) {
            with_game!(&self.variant.rules, game => seed.play_measured_games(game, seed.clock()?, limit, occasion, watcher))?;
        }
        Ok(())
    }

    /// How many games a second the first seed's part of the report was measured at.
    pub fn pace(&self) -> Result<f64, Error> {
        let others = self.other_seeds()?;
        Ok(Basis::required(&self.with(&others).collect::<Vec<_>>())?.measurements[0].pace())
    }

    /// Measures up to `limit`. In any case it plays lost parts again, and a few games for each
    /// main question.
    pub(crate) fn play_measured_games<G: Encode>(
        &self,
        game: &G,
        clock: Clock,
        limit: Limit,
        occasion: Occasion,
        watcher: Watcher,
    ) -> Result<(), Error> {
        let (generations, last) = self.trained_generations()?;
        let mut since = clock.now();
        let measurers = self.measurers(game, &generations);
        let [late, earlier] = measurers.each_ref().map(|list| Snapshot::load_all(self, game, list));
        let referee = Referee::new(game, self.seed, &self.settings, [late?, earlier?]);
        let played = AtomicU64::new(self.measured_games(&last)?);
        let meter =
            Meter::new(Stage::Measuring, clock, played.load(Ordering::Relaxed), limit, watcher);
        let count = |games| meter.report(played.fetch_add(games, Ordering::Relaxed) + games);
        let least = referee.schedule.least.max(occasion.least).max(self.measured_games(&last)?);
        let end = || meter.end().max(least);
        for mut numbers in self.unmeasured(&last)? {
            numbers.end = numbers.end.min(end());
            let relay = self.means.relay.as_deref().filter(|_| !numbers.is_empty());
            let order = |relay| Shards::measured(self, relay, &measurers, numbers.clone());
            let mut shards = relay.map(order).transpose()?;
            while !numbers.is_empty() {
                let first_game = numbers.start;
                let go_on = |number| {
                    let pause = limit.is_timed()
                        && (number >= ENOUGH_GAMES.max(least)
                            || (number > first_game && clock.now() > since + PART_SECONDS));
                    !pause && number < end()
                };
                let most = (first_game / 8).clamp(PART_GAMES[0], PART_GAMES[1]);
                let wanted = first_game..numbers.end.min(first_game + most);
                let games = match &mut shards {
                    Some(shards) => shards.take(wanted, go_on, count)?,
                    None => play_numbered(wanted, go_on, |number| {
                        let record = referee.play(number);
                        count(1);
                        record
                    }),
                };
                if games.is_empty() {
                    return Ok(());
                }
                numbers.start += games.len() as u64;
                let part = Part {
                    generation: last.number,
                    training_games: Some(last.games),
                    first_game,
                    games: games.len() as u64,
                    seconds: clock.now() - std::mem::replace(&mut since, clock.now()),
                    planned_seconds: occasion.seconds,
                    timed: limit.is_timed(),
                    look_at: occasion.is_look.then(|| meter.end()),
                };
                let games = write_games(&self.variant.id, &games);
                let files = vec![(GAMES.into(), games), (PART.into(), to_json(&part))];
                self.store(&self.part_folder(&part), files)?;
                self.record(|ledger| part.count_in(&mut ledger.measured))?;
                self.after_storing()?;
            }
        }
        Ok(())
    }
}

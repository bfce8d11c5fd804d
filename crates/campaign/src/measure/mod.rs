//! Playing and storing the games that a report rests on.

mod cross_play;
mod from_positions;
mod games;
mod networks;
mod pick;
mod plan;
mod proof;
mod schedule;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use dasapada_net::Encode;
use dasapada_rules::with_game;
use dasapada_selfplay::{Arena, play_numbered};

use crate::budget::{Budget, Clock, Limit};
use crate::cluster::Shards;
use crate::error::Error;
use crate::meter::Meter;
use crate::monitor::Stage;
use crate::resources::Resources;
use crate::store::{Campaign, Field, Part, Store};
pub(crate) use cross_play::CrossPlay;
pub use from_positions::measure_positions;
pub(crate) use games::MeasuredGames;
pub(crate) use networks::{Lineup, measuring_networks};
pub(crate) use plan::plans;
pub(crate) use proof::{prove, try_to_solve};

/// A part holds an eighth of the games before it, within these limits.
const PART_GAMES: [u64; 2] = [2048, 65_536];
/// Under a deadline, a part also ends after this long.
const PART_SECONDS: f64 = 15.0;
/// Neither a deadline nor a precision is waited for after this many games of all learners. They pin every
/// figure down, and the fits hold them all in memory.
pub(crate) const ENOUGH_GAMES: u64 = 1_000_000;

/// How far one seed is to be measured, and what for. Each part records the latter, so that a run
/// that is killed can take it up again.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub limit: Limit,
    /// The games that it must reach, whatever the limit.
    pub least: u64,
    /// The total time of the run, if it has one.
    pub planned_seconds: Option<f64>,
    /// Whether the intervals are to be looked at once the limit is reached.
    pub is_look: bool,
    /// The seconds that went on preparing these games, which count as theirs.
    pub overhead: f64,
}

impl Goal {
    pub fn new(limit: Limit) -> Self {
        Self { limit, least: 0, planned_seconds: None, is_look: false, overhead: 0.0 }
    }
}

/// Adds `budget` to the measurement of the latest networks. Returns its games in all.
pub fn measure(campaign: &Campaign, budget: Budget, resources: &Resources) -> Result<u64, Error> {
    let (games, time) = budget.to_measure();
    add_games(campaign, games, time, false, resources)
}

/// How many games a second the first seed's part of the report was measured at.
pub fn pace(campaign: &Campaign) -> Result<Option<f64>, Error> {
    Ok(campaign.pooled()?.first().map(|(_, measurement)| measurement.pace()))
}

/// Shares so many games, or so much time, between the seeds. With both, the first to run out counts.
pub(crate) fn add_games(
    campaign: &Campaign,
    games: Option<u64>,
    time: Option<Duration>,
    is_look: bool,
    resources: &Resources,
) -> Result<u64, Error> {
    let (seeds, mut total) = (campaign.seeds().len(), 0);
    let each = time.map(|time| time / seeds as u32);
    for (number, plan) in plans(campaign, &resources.monitor)?.into_iter().enumerate() {
        let store = &campaign.seeds()[number];
        let (field, spent) = (campaign.field(number, plan)?, store.seconds()?);
        let end = store.latest_measurement()?.games + games.unwrap_or(0).div_ceil(seeds as u64);
        let limit = match each.map(|time| spent + time.as_secs_f64()) {
            Some(deadline) if games.is_some() => Limit::Either(deadline, end),
            Some(deadline) => Limit::Seconds(deadline),
            None => Limit::Games(end),
        };
        let own = resources
            .each_of(seeds)
            .followed_by(each.unwrap_or_default() * (seeds - number - 1) as u32);
        play_measured_games(store, &field, Goal { is_look, ..Goal::new(limit) }, &own)?;
        total += store.latest_measurement()?.games;
    }
    Ok(total)
}

/// Measures up to a goal. In any case it plays lost parts again, and a few games for each main
/// question.
pub(crate) fn play_measured_games(
    store: &Store,
    field: &Field,
    goal: Goal,
    resources: &Resources,
) -> Result<(), Error> {
    with_game!(&store.variant.rules, game => play_parts(game, store, field, goal, resources))
}

fn play_parts<G: Encode>(
    game: &G,
    store: &Store,
    field: &Field,
    goal: Goal,
    resources: &Resources,
) -> Result<(), Error> {
    let (measured, monitor, mut since) =
        (store.latest_measurement()?, &resources.monitor, store.seconds()?);
    let (clock, lineup) = (Clock::after(since + goal.overhead), Lineup::load(game, store, field)?);
    let networks = measuring_networks(store, game.seating().sides())?;
    let games = MeasuredGames::new(Arena::new(game, store.seed), &store.settings, &lineup, field);
    let played = AtomicU64::new(measured.games);
    let meter = Meter::new(Stage::Measuring, clock, measured.games, goal.limit, monitor);
    let count = |games| meter.report(played.fetch_add(games, Ordering::Relaxed) + games);
    let least = games.schedule.least.max(goal.least).max(measured.games);
    let end = || meter.end().max(least);
    let enough = field.share_of(ENOUGH_GAMES).max(least);
    for mut numbers in measured.gaps().into_iter().chain(std::iter::once(measured.games..u64::MAX))
    {
        numbers.end = numbers.end.min(end());
        let relay = resources.relay.as_deref().filter(|_| !numbers.is_empty());
        let order = |relay| Shards::measured(store, relay, &networks, field, numbers.clone());
        let mut shards = relay.map(order).transpose()?;
        while !numbers.is_empty() {
            let first_game = numbers.start;
            let go_on = |number| {
                let pause = goal.limit.is_timed()
                    && (number >= enough
                        || (number > first_game && clock.now() > since + PART_SECONDS));
                !pause && number < end() && !monitor.is_cancelled()
            };
            let most = (first_game / 8).clamp(PART_GAMES[0], PART_GAMES[1]);
            let wanted = first_game..numbers.end.min(first_game + most);
            let records = match &mut shards {
                Some(shards) => shards.take(wanted, go_on, count)?,
                None => play_numbered(wanted, go_on, |number| {
                    let record = games.play(number);
                    count(1);
                    record
                }),
            };
            if records.is_empty() {
                return monitor.check();
            }
            numbers.start += records.len() as u64;
            let part = Part {
                generation: measured.generation.number,
                training_games: Some(measured.generation.games),
                first_game,
                games: records.len() as u64,
                seconds: clock.now() - std::mem::replace(&mut since, clock.now()),
                planned_seconds: goal.planned_seconds,
                timed: goal.limit.is_timed(),
                only: field.only,
                look_at: goal.is_look.then(|| meter.end()),
            };
            store.add_part(&part, &records)?;
            resources.after_storing(store)?;
        }
    }
    Ok(())
}

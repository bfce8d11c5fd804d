//! Dividing one seed's budget between learning and measuring.

use crate::budget::{Allowance, Budget, Clock, Limit, Measured, deadlines};
use crate::error::Error;
use crate::measure::{Goal, play_measured_games};
use crate::meter::Meter;
use crate::monitor::Stage;
use crate::resources::Resources;
use crate::store::{Field, Store};
use crate::train::{learn, train_on_stored_games};

/// Spends one stage of a seed's `allowance`: it learns, or if it is given a `field`, is measured.
pub(crate) fn spend(
    store: &Store,
    allowance: Allowance,
    field: Option<&Field>,
    resources: &Resources,
) -> Result<(), Error> {
    let spent = store.seconds()?;
    let clock = Clock::after(spent).shared_by(resources.lanes);
    let counted = |training: u64, measured: u64| {
        ([training, measured].map(Limit::Games), measured as f64 / training as f64, None)
    };
    let ([learning, limit], afterwards, planned_seconds) = match allowance.budget {
        Budget::Games(games) => counted(games, 0),
        Budget::Counts { training, measured } => counted(training, measured),
        Budget::Time(total) => {
            let total = total.as_secs_f64();
            let Some(limits) = plan_time(store, total, allowance.share, spent)? else {
                return Ok(());
            };
            (limits.map(Limit::Seconds), total - limits[0], Some(total))
        }
    };
    if let Some(field) = field {
        let (least, overhead) = (store.most_measured()?, allowance.overhead);
        let goal = Goal { planned_seconds, least, overhead, ..Goal::new(limit) };
        return play_measured_games(store, field, goal, resources);
    }
    train_on_stored_games(store, resources)?;
    let played = store.generations()?.last().map_or(0, |last| last.games);
    let meter = Meter::new(Stage::Learning, clock, played, learning, &resources.monitor);
    learn(store, &meter.followed_by(afterwards), resources)
}

/// The deadlines for learning and for measuring within a `total` time, of which some is `spent`.
/// There are none if a longer run was stopped while it learned, as the earlier report then stands.
fn plan_time(store: &Store, total: f64, share: f64, spent: f64) -> Result<Option<[f64; 2]>, Error> {
    let (parts, measurements) = (store.parts()?, store.measurements()?);
    let (latest, largest) = (measurements.last(), measurements.iter().max_by_key(|it| it.games));
    let last = store.generations()?.last().map(|last| last.number);
    if spent > total
        && largest.is_some_and(|it| it.gaps().is_empty())
        && latest.map(|it| it.generation.number) != last
    {
        return Ok(None);
    }
    let measuring: f64 = parts.iter().map(|part| part.seconds).sum();
    let measured = latest.zip(largest).map(|(latest, largest)| Measured {
        at: latest.generation.seconds + measuring,
        took: largest.seconds(),
    });
    let [learning, measuring] = deadlines(total, share, measured);
    // A run with this much time may have finished learning already.
    let has_learned = parts.last().and_then(|part| part.planned_seconds) >= Some(total);
    Ok(Some([if has_learned { 0.0 } else { learning }, measuring]))
}

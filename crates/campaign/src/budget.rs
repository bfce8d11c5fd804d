//! How much work a campaign may do, and how a run divides it.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Learning goes on for a longer time only if that adds this many seconds, and this share of the
/// whole. Less goes to measuring the networks that there are.
const LEAST_EXTRA_SECONDS: f64 = 3.0;
const LEAST_EXTRA_SHARE: f64 = 0.05;
/// New networks have to be measured afresh, which gets up to this share of the extra time.
pub(crate) const REMEASURING: f64 = 0.6;
/// They need as many games as the earlier ones had, and may play them more slowly by this factor.
const SLOWER: f64 = 1.2;
/// If that would take more than this share of the extra time, there are no new networks.
const MOST_REMEASURING: f64 = 0.8;
/// The share of the measuring time that is kept for fitting and writing the report.
const REPORTING: f64 = 0.03;

/// How much work a job may do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Budget {
    /// So much time.
    Time(Duration),
    /// So many games, which for a campaign are its training games. The clock is never read, so one
    /// seed always gives the same result.
    Games(u64),
    /// The same, with a campaign's measured games counted too.
    Counts {
        /// The games to learn from.
        training: u64,
        /// The games to measure with.
        measured: u64,
    },
}

impl Budget {
    /// The budget for each of so many campaigns. Time is shared out, and games are for each.
    pub(crate) fn each_of(self, campaigns: usize) -> Self {
        match self {
            Self::Time(time) => Self::Time(time / campaigns.max(1) as u32),
            games => games,
        }
    }

    /// For a job that learns nothing: its games, or else its time.
    pub(crate) fn to_measure(self) -> (Option<u64>, Option<Duration>) {
        match self {
            Self::Time(time) => (None, Some(time)),
            Self::Games(measured) | Self::Counts { measured, .. } => (Some(measured), None),
        }
    }

    /// The same, on a clock that starts with the job.
    pub(crate) fn to_play(self) -> Limit {
        match self {
            Self::Time(time) => Limit::Seconds(time.as_secs_f64()),
            Self::Games(games) | Self::Counts { measured: games, .. } => Limit::Games(games),
        }
    }

    /// Zero for a budget in games.
    pub(crate) fn time(self) -> Duration {
        self.to_measure().1.unwrap_or_default()
    }

    /// Reads a time such as `45s`, `10m` or `1h 30m`.
    ///
    /// # Errors
    /// If it has no unit, or is not from a second to a year.
    pub fn parse_time(text: &str) -> Result<Duration, String> {
        // Lower case also keeps `10M` from meaning ten months.
        let time = humantime::parse_duration(&text.trim().to_lowercase()).ok();
        time.filter(|time| (1.0..=4e7).contains(&time.as_secs_f64()))
            .ok_or_else(|| "expected a time from a second to a year, with its unit, such as \"45s\", \"10m\" or \"2h\"".into())
    }
}

/// One seed's part of a run.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub budget: Budget,
    /// The share of its time that goes on measuring.
    pub share: f64,
    /// Its part of the seconds that went on planning and solving, which measuring has less.
    pub overhead: f64,
}

/// The seconds that a campaign has used, over all the processes that have worked on it.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    earlier: f64,
    since: Instant,
    /// How many seeds are at work together, each of which is charged its share of the time.
    lanes: f64,
}

impl Clock {
    pub fn after(earlier: f64) -> Self {
        Self { earlier, since: Instant::now(), lanes: 1.0 }
    }

    pub fn shared_by(self, lanes: usize) -> Self {
        Self { lanes: lanes.max(1) as f64, ..self }
    }

    /// The real seconds in which it goes on by so many.
    pub fn real(&self, seconds: f64) -> f64 {
        seconds * self.lanes
    }

    pub fn now(&self) -> f64 {
        self.earlier + self.since.elapsed().as_secs_f64() / self.lanes
    }
}

/// Where one stage of work stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// At this time on the campaign's clock.
    Seconds(f64),
    /// Before the game with this number.
    Games(u64),
    /// At whichever of the two comes first.
    Either(f64, u64),
}

impl Limit {
    pub fn is_timed(self) -> bool {
        !matches!(self, Self::Games(_))
    }
}

/// The last time that a campaign stored measured games.
#[derive(Clone, Copy)]
pub(crate) struct Measured {
    /// On the campaign's clock.
    pub at: f64,
    /// The seconds that the games of its report took.
    pub took: f64,
}

/// The deadlines for learning and for measuring, within a `total` time.
///
/// They depend only on what was `measured` before, so a run that is killed and started again keeps
/// its plan.
pub(crate) fn deadlines(total: f64, share: f64, measured: Option<Measured>) -> [f64; 2] {
    let measuring = measured.map_or(share * total, |Measured { at, took }| {
        let (extra, needed) = (total - at, SLOWER * took);
        let learns = extra >= LEAST_EXTRA_SECONDS.max(LEAST_EXTRA_SHARE * total)
            && needed <= MOST_REMEASURING * extra;
        if learns { (share * total).min(REMEASURING * extra).max(needed) } else { total }
    });
    [total - measuring, total - REPORTING * share * total]
}

#[cfg(test)]
mod tests {
    use super::{Measured, deadlines};

    #[test]
    fn more_time_goes_to_learning_only_if_there_is_enough_to_measure_again() {
        let learning_ends =
            |total, took| deadlines(total, 0.25, Some(Measured { at: 600.0, took }))[0];
        assert_eq!(deadlines(600.0, 0.25, None)[0], 450.0);
        assert_eq!(learning_ends(1200.0, 150.0), 900.0);
        assert_eq!(learning_ends(1200.0, 350.0), 780.0);
        assert_eq!(learning_ends(700.0, 10.0), 640.0);
        assert_eq!(learning_ends(700.0, 150.0), 0.0);
        assert_eq!(learning_ends(610.0, 1.0), 0.0);
        assert_eq!(learning_ends(60.0, 150.0), 0.0);
    }
}

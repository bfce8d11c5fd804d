//! One stage of work: where it stops, and how far it has come.

use std::time::Duration;

use crate::budget::{Clock, Limit};
use crate::monitor::{Monitor, Progress, Stage};

pub(crate) struct Meter<'a> {
    clock: Clock,
    limit: Limit,
    stage: Stage,
    monitor: &'a Monitor,
    first_game: u64,
    started: f64,
    /// What comes after this stage: seconds under a deadline, or else a share of its own length.
    afterwards: f64,
}

impl<'a> Meter<'a> {
    pub fn new(
        stage: Stage,
        clock: Clock,
        first_game: u64,
        limit: Limit,
        monitor: &'a Monitor,
    ) -> Self {
        Self { clock, limit, stage, monitor, first_game, started: clock.now(), afterwards: 0.0 }
    }

    pub fn followed_by(self, afterwards: f64) -> Self {
        Self { afterwards, ..self }
    }

    /// The number of the first game that must not be played, at the moment.
    pub fn end(&self) -> u64 {
        match self.limit {
            Limit::Seconds(deadline) if self.clock.now() < deadline => u64::MAX,
            Limit::Either(deadline, end) if self.clock.now() < deadline => end,
            Limit::Seconds(_) | Limit::Either(..) => 0,
            Limit::Games(end) => end,
        }
    }

    pub fn report(&self, games: u64) {
        let elapsed = self.clock.now() - self.started;
        let (done, left) = match self.limit {
            Limit::Seconds(deadline) => (
                elapsed / (deadline - self.started),
                self.clock.real(deadline - self.clock.now()) + self.afterwards,
            ),
            Limit::Games(end) | Limit::Either(_, end) => {
                let pace = self.clock.real(elapsed) / (games - self.first_game).max(1) as f64;
                (
                    games as f64 / end as f64,
                    pace * (end as f64 * (1.0 + self.afterwards) - games as f64),
                )
            }
        };
        self.monitor.progress(Progress {
            stage: self.stage,
            games,
            done: if (0.0..1.0).contains(&done) { done } else { 1.0 },
            left: Duration::try_from_secs_f64(left).unwrap_or_default(),
        });
    }
}

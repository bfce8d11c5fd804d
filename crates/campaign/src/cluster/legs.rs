//! Whole campaigns on other machines, a *leg* at a time.
//!
//! A worker gets what resuming needs, goes on for a while, and returns the folders that it added.
//! To a campaign that is the same as being killed and resumed, and a lost worker costs one leg.

use std::time::Duration;

use dasapada_train::Device;
use serde::{Deserialize, Serialize};

use super::{Brief, Relay, message, place};
use crate::budget::Budget;
use crate::error::{At, Error};
use crate::store::Store;

#[derive(Serialize, Deserialize)]
pub(crate) struct LegOrder {
    pub budget: Budget,
    pub length: Duration,
    pub device: Device,
}

pub(crate) struct Legs<'a> {
    relay: &'a Relay,
    length: Duration,
}

impl<'a> Legs<'a> {
    /// `None` if the relay takes shards of games instead.
    pub fn of(relay: &'a Relay) -> Option<Self> {
        relay.leg.map(|length| Self { relay, length })
    }

    /// Does `work` for each of `jobs`, as many at once as there are workers. One that fails doesn't
    /// stop the others.
    pub fn for_each<T: Sync>(
        &self,
        jobs: &[T],
        work: impl Fn(&T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let queue = std::sync::Mutex::new(jobs.iter());
        let next = || queue.lock().ok()?.next();
        let serve = || std::iter::from_fn(next).map(&work).fold(Ok(()), Result::and);
        std::thread::scope(|scope| {
            let threads: Vec<_> =
                jobs.iter().take(self.relay.slots as usize).map(|_| scope.spawn(serve)).collect();
            let join = |thread: std::thread::ScopedJoinHandle<_>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            threads.into_iter().try_for_each(join)
        })
    }

    /// Has a worker go on with a seed for one leg. Returns whether its `budget` is then spent.
    pub fn run_one(&self, store: &Store, budget: Budget, device: Device) -> Result<bool, Error> {
        let brief = Brief::Leg(LegOrder { budget, length: self.length, device });
        let posted = self.relay.post(&message::pack(&brief, &store.files_to_resume()?))?;
        let (is_spent, files) = message::unpack(&posted.task(0..0)?.wait()?).at(place())?;
        store.receive(&files).map(|()| is_spent)
    }
}

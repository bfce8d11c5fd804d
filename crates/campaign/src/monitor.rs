//! Telling a caller how the work goes, and letting it stop the work.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::Error;

/// A kind of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Self-play alone, or a match.
    Playing,
    /// Training, with or without self-play beside it.
    Learning,
    /// Playing the games that a report rests on.
    Measuring,
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The games of this stage so far, including those of earlier runs.
    pub games: u64,
    /// How much of the stage is done, from 0 to 1.
    pub done: f64,
    /// An estimate of the time until the whole job ends.
    pub left: Duration,
}

/// Something that a job tells while it runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// It has come further.
    Progress(Progress),
    /// Something that a person should know, although it is no error, such as a repair.
    Note(String),
}

type Listener = Arc<dyn Fn(&Event) + Send + Sync>;

/// Receives a job's events, and can cancel it. Clones belong together, so keep one to cancel with
/// from another thread.
#[derive(Clone, Default)]
pub struct Monitor {
    listeners: Vec<Listener>,
    is_cancelled: Arc<AtomicBool>,
    /// The time of the jobs that will follow this one.
    later: Duration,
    /// Whether another job that runs at the same time tells the progress.
    is_quiet: bool,
}

impl Monitor {
    /// Adds a listener. It is called often, and from any thread.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        self.listeners.push(Arc::new(listener));
        self
    }

    /// Makes every job that has this monitor end soon, with an error that says that it was
    /// cancelled. What it has stored is whole, and the same job goes on from there.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn followed_by(&self, time: Duration) -> Self {
        Self { later: self.later.saturating_add(time), ..self.clone() }
    }

    pub(crate) fn quiet_if(&self, is_quiet: bool) -> Self {
        Self { is_quiet, ..self.clone() }
    }

    pub(crate) fn progress(&self, progress: Progress) {
        if !self.is_quiet {
            let left = progress.left.saturating_add(self.later);
            self.send(&Event::Progress(Progress { left, ..progress }));
        }
    }

    #[doc(hidden)]
    pub fn note(&self, path: &Path, text: impl Display) {
        self.tell(format!("{}: {text}", path.display()));
    }

    pub(crate) fn tell(&self, text: String) {
        self.send(&Event::Note(text));
    }

    fn send(&self, event: &Event) {
        self.listeners.iter().for_each(|listener| listener(event));
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Monitor")
            .field("is_cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}

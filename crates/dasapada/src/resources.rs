//! What a job has to work with.

use std::io::{Read, Write};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use dasapada_campaign::{self as campaign, Monitor, Relay};
use dasapada_train::Device;

use crate::Error;

/// What a job has to work with. None of it changes a result, so it may differ from run to run.
///
/// ```
/// use dasapada::{Event, Game, Monitor, Resources, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// let switch = Monitor::default();
/// let monitor = switch.clone().on_event(move |event| match event {
///     Event::Progress(progress) if progress.games >= 64 => switch.cancel(),
///     _ => {}
/// });
/// let resources = Resources { threads: 2, monitor, ..Resources::default() };
/// let stopped = Run::new(&Game::load("draughts")?, folder).resources(resources).start();
/// assert!(stopped.is_err_and(|error| error.is_cancelled()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// How many threads to use. 0 means one for each core.
    pub threads: usize,
    /// Where to train.
    pub device: Device,
    /// The bytes that the job's folder should stay within.
    pub max_disk: Option<u64>,
    /// Receives the job's events, and can cancel it.
    pub monitor: Monitor,
    #[doc(hidden)]
    pub relay: Option<Arc<Relay>>,
}

impl Resources {
    /// Does a job on these threads.
    pub(crate) fn run<T: Send>(
        &self,
        job: impl FnOnce(&campaign::Resources) -> Result<T, campaign::Error> + Send,
    ) -> Result<T, Error> {
        let Self { threads, device, max_disk, monitor, relay } = self.clone();
        device.check().map_err(|cause| Error::of_argument("device", cause))?;
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Error::new)?;
        let resources =
            campaign::Resources { device, max_disk, relay, monitor, ..Default::default() };
        Ok(pool.install(|| job(&resources))?)
    }

    /// Hands tasks to the cluster driver of this release, which can do `slots` of them at once. With
    /// a `leg`, it gets whole campaigns for so long at a time.
    #[doc(hidden)]
    pub fn with_driver(
        self,
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
        slots: u64,
        leg: Option<Duration>,
    ) -> Self {
        Self { relay: Some(Relay::new(input, output, slots, leg).into()), ..self }
    }

    /// Does one of that driver's tasks.
    #[doc(hidden)]
    pub fn work(&self, brief: &[u8], numbers: Range<u64>) -> Result<Vec<u8>, Error> {
        self.run(|_| campaign::work(brief, numbers))
    }
}

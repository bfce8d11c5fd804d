//! Errors, and long calls: those run without the GIL, tell their progress, and stop on Ctrl-C.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use dasapada::{Event, Monitor};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const LOOK_EVERY: Duration = Duration::from_millis(100);

pyo3::create_exception!(
    dasapada,
    Error,
    PyValueError,
    "Its message names the file, the place and the cause."
);

pub trait Raise<T> {
    fn raise(self) -> PyResult<T>;
}

impl<T, E: Display> Raise<T> for Result<T, E> {
    fn raise(self) -> PyResult<T> {
        self.map_err(|error| Error::new_err(error.to_string()))
    }
}

/// The argument `name`, if it is within `range`.
pub fn within<T: TryFrom<i128>>(
    name: &str,
    number: i128,
    range: RangeInclusive<i128>,
) -> PyResult<T> {
    let wrong = || format!("{name}: expected {} to {}, not {number}", range.start(), range.end());
    T::try_from(number).ok().filter(|_| range.contains(&number)).ok_or_else(wrong).raise()
}

pub fn seed(number: i128) -> PyResult<u64> {
    within("seed", number, 0..=u64::MAX.into())
}

pub fn threads(number: i128) -> PyResult<usize> {
    within("threads", number, 0..=1024)
}

fn tell(listener: &Bound<PyAny>, event: Event) -> PyResult<()> {
    match event {
        Event::Progress(it) => {
            let stage = format!("{:?}", it.stage).to_lowercase();
            listener.call1(((stage, it.games, it.done, it.left.as_secs_f64()),)).map(drop)
        }
        Event::Note(text) => listener.call1((text,)).map(drop),
        _ => Ok(()),
    }
}

/// Does `work` on a thread of its own. The calling thread looks for signals and calls `listener`. If either
/// raises, the work is cancelled, and has ended before the exception goes on.
pub fn watch<T: Send>(
    py: Python,
    listener: Option<&Bound<PyAny>>,
    work: impl FnOnce(Monitor) -> Result<T, dasapada::Error> + Send,
) -> PyResult<T> {
    let events = Arc::new(Mutex::new(Vec::new()));
    let inbox = events.clone();
    let monitor = Monitor::default().on_event(move |event| {
        let mut events = inbox.lock().unwrap_or_else(PoisonError::into_inner);
        events.pop_if(|last| matches!((last, event), (Event::Progress(_), Event::Progress(_))));
        events.push(event.clone());
    });
    let (sender, receiver) = std::sync::mpsc::channel();
    let receiver = Mutex::new(receiver);
    thread::scope(|scope| {
        let own = monitor.clone();
        let worker = scope.spawn(move || drop(sender.send(work(own))));
        let end = loop {
            let end = py.detach(|| {
                receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(LOOK_EVERY)
            });
            let events =
                std::mem::take(&mut *events.lock().unwrap_or_else(PoisonError::into_inner));
            let told = events
                .into_iter()
                .try_for_each(|event| listener.map_or(Ok(()), |it| tell(it, event)));
            match (told.and_then(|()| py.check_signals()), end) {
                (Err(error), _) => break Err(error),
                (_, Ok(result)) => break result.raise(),
                (_, Err(std::sync::mpsc::RecvTimeoutError::Timeout)) => {}
                _ => break Err(Error::new_err("a fault in Dasapada stopped this call")),
            }
        };
        monitor.cancel();
        let _ = py.detach(|| worker.join());
        end
    })
}

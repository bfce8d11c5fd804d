//! The line to a driver.
//!
//! Each message is a line of JSON, and then as many bytes as its `bytes` says. We send:
//!
//! | `kind` | meaning |
//! |---|---|
//! | `brief` | keep these bytes under this `id` |
//! | `task` | give that `brief` to `dasapada work FIRST END`, and answer under this `id` |
//! | `drop` | forget the brief with this `id`, and its tasks |
//! | `end` | what follows is the command's own output |
//!
//! An answer has the task's `id`, and its bytes are the result if it is `ok`, or else the error.

use std::collections::HashMap;
use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::place;
use crate::error::{At, Error};

const GONE: &str = "the driver has stopped; the same command goes on from what was stored";

/// The tasks that wait for an answer. `None` once no answer can come.
type Waiting = Mutex<Option<HashMap<u64, Sender<Result<Vec<u8>, String>>>>>;

pub struct Relay {
    output: Mutex<Box<dyn Write + Send>>,
    waiting: Arc<Waiting>,
    ids: AtomicU64,
    /// How many tasks the workers can do at once.
    pub(super) slots: u64,
    pub(super) leg: Option<Duration>,
}

impl fmt::Debug for Relay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Relay").field("slots", &self.slots).finish_non_exhaustive()
    }
}

#[derive(Deserialize)]
struct Answer {
    id: u64,
    ok: bool,
    bytes: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes on one answer. `None` at the end of the input, or at anything else than an answer.
fn deliver(input: &mut impl BufRead, waiting: &Waiting) -> Option<()> {
    let (mut line, mut body) = (String::new(), Vec::new());
    input.read_line(&mut line).ok()?;
    let Answer { id, ok, bytes } = serde_json::from_str(&line).ok()?;
    input.take(bytes).read_to_end(&mut body).ok().filter(|&read| read as u64 == bytes)?;
    if let Some(task) = lock(waiting).as_mut()?.remove(&id) {
        let _ = task.send(if ok { Ok(body) } else { Err(String::from_utf8_lossy(&body).into()) });
    }
    Some(())
}

impl Relay {
    /// With a `leg`, whole campaigns are sent out for so long at a time. Otherwise shards are.
    pub fn new(
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
        slots: u64,
        leg: Option<Duration>,
    ) -> Self {
        let waiting = Arc::new(Mutex::new(Some(HashMap::new())));
        let shared = Arc::clone(&waiting);
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            while deliver(&mut input, &shared).is_some() {}
            *lock(&shared) = None;
        });
        let output = Mutex::new(Box::new(output) as Box<dyn Write + Send>);
        Self { output, waiting, ids: AtomicU64::new(0), slots: slots.max(1), leg }
    }

    fn send(&self, mut message: Value, body: &[u8]) -> Result<(), Error> {
        message["bytes"] = body.len().into();
        let mut output = lock(&self.output);
        let sent = writeln!(output, "{message}").and_then(|()| output.write_all(body));
        sent.and_then(|()| output.flush()).or(Err(GONE)).at(place())
    }

    pub(super) fn post(&self, brief: &[u8]) -> Result<Posted<'_>, Error> {
        let id = self.ids.fetch_add(1, Ordering::Relaxed);
        self.send(json!({ "kind": "brief", "id": id }), brief)?;
        Ok(Posted { relay: self, id })
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = self.send(json!({ "kind": "end" }), &[]);
    }
}

/// A brief that the driver holds, for as long as this lives.
pub(super) struct Posted<'a> {
    relay: &'a Relay,
    id: u64,
}

impl Posted<'_> {
    pub fn task(&self, Range { start, end }: Range<u64>) -> Result<Ticket, Error> {
        let (id, (sender, receiver)) = (self.relay.ids.fetch_add(1, Ordering::Relaxed), channel());
        lock(&self.relay.waiting).as_mut().ok_or(GONE).at(place())?.insert(id, sender);
        let task =
            json!({ "kind": "task", "id": id, "brief": self.id, "first": start, "end": end });
        self.relay.send(task, &[]).map(|()| Ticket(receiver))
    }
}

impl Drop for Posted<'_> {
    fn drop(&mut self) {
        let _ = self.relay.send(json!({ "kind": "drop", "id": self.id }), &[]);
    }
}

pub(super) struct Ticket(Receiver<Result<Vec<u8>, String>>);

impl Ticket {
    pub fn wait(self) -> Result<Vec<u8>, Error> {
        let answer = self.0.recv().or(Err(GONE)).at(place())?;
        answer.map_err(|cause| format!("a task failed: {}", cause.trim())).at(place())
    }
}

//! The long jobs. They take turns, since each wants every core, and belong to no request.

use std::collections::HashMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, UNIX_EPOCH};

use dasapada::front::{figures_so_far, learning};
use dasapada::{Campaign, Event, Monitor, Player, Progress, Resources, Stage};
use serde_json::{Value, json};

use super::folder::Folder;
use super::refusal::{Result, missing, wrong};
use super::task::{Kind, Order, Task, kind_of};

const MOST_NOTES: usize = 40;
/// Figures are fitted again after this long, or after so many times what the last fit took from the job.
const REFIT_AFTER: Duration = Duration::from_secs(4);
const REFIT_FACTOR: u32 = 25;

/// Of a job that this server has been given, and has not finished.
#[derive(Default)]
struct Status {
    switch: Monitor,
    is_running: bool,
    failure: Option<String>,
    progress: Option<Progress>,
    notes: Vec<String>,
    figures: Value,
    refit_at: Option<Instant>,
}

#[derive(Clone, Default)]
struct Statuses(Arc<Mutex<HashMap<String, Status>>>);

impl Statuses {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Status>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, name: &str, change: impl FnOnce(&mut Status) -> T) -> Option<T> {
        self.lock().get_mut(name).map(change)
    }

    /// Does one job, unless it was stopped while it waited.
    fn work(&self, folder: &Folder, (name, mut task, switch): (String, Task, Monitor)) {
        let (own, key, root) = (self.clone(), name.clone(), folder.clone());
        let monitor = switch.on_event(move |event| {
            own.with(&key, |status| match event {
                Event::Progress(progress) => status.progress = Some(*progress),
                Event::Note(note) if status.notes.len() < MOST_NOTES => {
                    status.notes.push(root.shorten(note))
                }
                _ => {}
            });
        });
        if self
            .with(&name, |status| (!monitor.is_cancelled()).then(|| status.is_running = true))
            .flatten()
            .is_none()
        {
            return;
        }
        let perform = || {
            task.perform(
                folder,
                &name,
                Resources { monitor: monitor.clone(), ..Resources::default() },
            )?;
            task.is_done = true;
            task.write(&folder.tree(&name)?)
        };
        match catch_unwind(AssertUnwindSafe(perform))
            .unwrap_or_else(|_| Err(wrong("a fault in Dasapada stopped it")))
        {
            Err(refusal) if !monitor.is_cancelled() => {
                self.with(&name, |status| {
                    (status.failure, status.is_running) = (Some(folder.shorten(&refusal.1)), false)
                });
            }
            _ => drop(self.lock().remove(&name)),
        }
    }
}

pub struct Jobs {
    folder: Folder,
    statuses: Statuses,
    queue: Sender<(String, Task, Monitor)>,
}

impl Jobs {
    pub fn new(folder: Folder) -> Self {
        let ((queue, waiting), statuses) = (channel(), Statuses::default());
        let jobs = Self { folder: folder.clone(), statuses: statuses.clone(), queue };
        std::thread::spawn(move || waiting.into_iter().for_each(|job| statuses.work(&folder, job)));
        jobs
    }

    /// Returns the name of the new job's folder.
    pub fn start(&self, order: Order) -> Result<String> {
        let task = Task::new(order, &self.folder)?;
        let mut statuses = self.statuses.lock();
        let name = self.folder.free_name(&task.folder_name(), "")?;
        self.enqueue(&mut statuses, &name, task).map(|()| name)
    }

    /// Goes on with a job, to its own time or to a new total.
    pub fn resume(&self, name: &str, time: Option<String>) -> Result<()> {
        let path = self.folder.tree(name)?;
        let mut task = match Task::read(&path)? {
            Some(task) => task,
            None => {
                let campaign = Campaign::open(&path)?;
                let times = learning(&campaign)?;
                let seconds = times["planned"].as_f64().or(times["spent"].as_f64()).unwrap_or(0.0);
                Task::of_campaign(&campaign, format!("{}s", seconds.ceil().max(1.0)))
            }
        };
        (task.order.time, task.is_done) = (time.unwrap_or(task.order.time), false);
        task.time()?;
        self.enqueue(&mut self.statuses.lock(), name, task)
    }

    fn enqueue(
        &self,
        statuses: &mut HashMap<String, Status>,
        name: &str,
        task: Task,
    ) -> Result<()> {
        if statuses.get(name).is_some_and(|status| status.failure.is_none()) {
            return Err(wrong(format!("{name} is under way already")));
        }
        task.write(&self.folder.tree(name)?)?;
        let status = Status::default();
        self.queue
            .send((name.into(), task, status.switch.clone()))
            .map_err(|_| wrong("no more jobs can be run"))?;
        statuses.insert(name.into(), status);
        Ok(())
    }

    pub fn stop(&self, name: &str) {
        let mut statuses = self.statuses.lock();
        if statuses.get(name).inspect(|it| it.switch.cancel()).is_some_and(|it| !it.is_running) {
            statuses.remove(name);
        }
    }

    /// Those that are waiting, at work or failed, by name.
    pub fn active(&self) -> Value {
        let describe = |(name, status): (&String, &Status)| {
            let state = match status {
                Status { failure: Some(_), .. } => "failed",
                Status { switch, .. } if switch.is_cancelled() => "stopping",
                Status { is_running: true, .. } => "running",
                _ => "waiting",
            };
            let progress = status.progress.map(|it| {
                json!({ "stage": format!("{:?}", it.stage), "games": it.games, "left": it.left.as_secs_f64() })
            });
            (
                name.clone(),
                json!({ "state": state, "failure": status.failure, "progress": progress, "notes": status.notes }),
            )
        };
        self.statuses.lock().iter().map(describe).collect()
    }

    /// What its folder says of a job, with the whole of its results if those are `wanted`.
    fn summary(&self, name: &str, wanted: bool) -> Result<Value> {
        let kind = kind_of(&self.folder.path(name)?).ok_or_else(|| missing(name))?;
        let path = self.folder.tree(name)?;
        let (task, file) = (Task::read(&path)?, path.join(format!("{}.json", kind.output())));
        let found: Value = fs::read(&file)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let campaign = || Campaign::open(&path).map(|it| it.game().name().to_owned());
        let title = match (&task, found["name"].as_str()) {
            (Some(task), _) => task.title(),
            (_, Some(name)) => name.into(),
            _ if kind == Kind::Run => campaign()?,
            _ => "Variants compared".into(),
        };
        let verdict = &found["verdict"];
        let changed = |path: &std::path::Path| {
            Some(
                path.metadata()
                    .ok()?
                    .modified()
                    .ok()?
                    .duration_since(UNIX_EPOCH)
                    .ok()?
                    .as_secs_f64(),
            )
        };
        Ok(json!({
            "name": name,
            "kind": kind,
            "title": title,
            "is_done": task.as_ref().map_or(!found.is_null(), |task| task.is_done),
            "can_resume": task.is_some() || kind == Kind::Run,
            "seconds": task.as_ref().and_then(|task| task.time().ok()).map(|time| time.as_secs_f64()),
            "verdict": verdict["plain"].as_str().or(verdict["sentences"][0].as_str()).or(verdict[0].as_str()),
            "page": (!found.is_null()).then(|| format!("{name}/{}.html", kind.output())),
            "written": changed(&file),
            "changed": changed(&path),
            "proposals": wanted.then_some(&found["proposals"]),
        }))
    }

    pub fn list(&self) -> Value {
        let [_, names] = self.folder.list(|path| kind_of(path).is_some());
        let broken = |name: &str, cause: &str| json!({ "name": name, "title": name, "fault": self.folder.shorten(cause) });
        names
            .iter()
            .map(|name| self.summary(name, false).unwrap_or_else(|it| broken(name, &it.1)))
            .collect()
    }

    /// With a campaign's curves and first figures. Files come and go while it works, so a part that can't be read is left out.
    pub fn detail(&self, name: &str) -> Result<Value> {
        let mut detail = self.summary(name, true)?;
        let Ok(campaign) = Campaign::open(self.folder.path(name)?) else { return Ok(detail) };
        let guess = |player: Player| player.evaluate(&player.game().start());
        detail["learning"] = learning(&campaign).unwrap_or_default();
        detail["guess"] = Player::open(campaign.folder()).and_then(guess).ok().into();
        let take_turn = |status: &mut Status| {
            let is_due = status.progress.is_some_and(|it| it.stage == Stage::Measuring)
                && status.refit_at < Some(Instant::now());
            is_due.then(|| status.refit_at = Some(Instant::now() + REFIT_FACTOR * REFIT_AFTER))
        };
        if self.statuses.with(name, take_turn).flatten().is_some() {
            let (started, figures) =
                (Instant::now(), figures_so_far(&campaign).unwrap_or_default());
            let refit_at = Some(Instant::now() + REFIT_AFTER.max(REFIT_FACTOR * started.elapsed()));
            self.statuses
                .with(name, |status| (status.figures, status.refit_at) = (figures, refit_at));
        }
        detail["figures"] =
            self.statuses.with(name, |status| status.figures.clone()).unwrap_or_default();
        Ok(detail)
    }
}

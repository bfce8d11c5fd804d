//! The main job.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use dasapada_campaign::{Budget, Campaign, Means};

use crate::{Error, Game, internal};

/// A campaign to be run: learn a game, measure it, and write the report into a folder.
///
/// A budget is the total for the folder, so running the same campaign again resumes it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run<'a> {
    game: &'a Game,
    folder: PathBuf,
    budget: Budget,
    seed: Option<u64>,
    threads: Option<NonZeroUsize>,
}

impl<'a> Run<'a> {
    /// A campaign of ten minutes, on every core.
    pub fn new(game: &'a Game, folder: impl Into<PathBuf>) -> Self {
        Self {
            game,
            folder: folder.into(),
            budget: Budget::Time(internal::DEFAULT_TIME),
            seed: None,
            threads: None,
        }
    }

    /// Sets the budget to a time, measurement included.
    pub fn time(self, time: Duration) -> Self {
        Self { budget: Budget::Time(time), ..self }
    }

    /// Sets the budget to a number of training games. One seed then gives the same report on any
    /// number of threads.
    pub fn games(self, games: u64) -> Self {
        Self { budget: Budget::Games(games), ..self }
    }

    /// Sets the seed. Without one, a new campaign gets 0 and an old one keeps its own.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the number of threads. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Runs the campaign to its end. Damaged files are set aside, as [`Report::notes`] tells.
    ///
    /// # Errors
    /// If the folder belongs to another game, definition or seed, is in use, or can't be read or written.
    pub fn start(self) -> Result<Report, Error> {
        let (sender, notes) = mpsc::channel();
        let listener = Arc::new(move |note| drop(sender.send(note)));
        let means = Means { listener: Some(listener), ..Means::default() };
        let report = internal::pool(self.threads)?.install(|| {
            let campaign =
                Campaign::start(&self.folder, &self.game.0, self.seed, None)?.ready(means)?;
            campaign.plant(None, None, self.budget)?;
            campaign.run(self.budget, &|_| {})
        });
        Ok(Report { figures: report.map_err(Error::new)?, notes: notes.try_iter().collect() })
    }
}

/// What a campaign found.
#[derive(Clone, Debug)]
pub struct Report {
    figures: dasapada_report::Report,
    notes: Vec<String>,
}

impl Report {
    /// The text of `report.json`.
    pub fn json(&self) -> String {
        self.figures.to_json()
    }

    /// A summary for people to read. Its wording may change.
    pub fn summary(&self) -> String {
        self.figures.to_text()
    }

    /// What the run had to mend in its folder, for people to read. Usually there is nothing.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

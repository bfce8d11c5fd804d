//! The main job.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use dasapada_campaign::{self as campaign, Budget, Event, Store};

use super::Options;
use crate::{Campaign, Error, Game, Report, Resources};

/// A campaign to be run: learn a game, measure it, and write the report into a folder.
///
/// A budget is the total for the folder, so running the same campaign again resumes it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run<'a> {
    game: &'a Game,
    folder: PathBuf,
    /// Whether the folder's last budget stands in for one that isn't given.
    resumes: bool,
    options: Options,
    resources: Resources,
}

impl<'a> Run<'a> {
    /// A campaign of ten minutes, on every core.
    pub fn new(game: &'a Game, folder: impl Into<PathBuf>) -> Self {
        let (options, resources) = Default::default();
        Self { game, folder: folder.into(), resumes: false, options, resources }
    }

    /// Goes on with a campaign, under the rules that it has stored, and to its last budget.
    ///
    /// ```
    /// use dasapada::{Campaign, Game, Run};
    ///
    /// # let scratch = tempfile::tempdir()?;
    /// # let folder = scratch.path();
    /// let first = Run::new(&Game::load("draughts")?, folder).games(4).start()?;
    /// let again = Run::resume(&Campaign::open(folder)?).start()?;
    /// assert_eq!(again.json(), first.json());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(campaign: &'a Campaign) -> Self {
        Self { resumes: true, ..Self::new(campaign.game(), campaign.folder()) }
    }

    /// Sets all the options, so call it before the methods that set one.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Sets all the resources, so call it before [`threads`](Self::threads).
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Sets the budget to a time, measurement included.
    pub fn time(mut self, time: Duration) -> Self {
        self.options.budget = Some(Budget::Time(time));
        self
    }

    /// Sets the budget to a number of training games. One seed then gives the same report on any
    /// number of threads.
    pub fn games(mut self, games: u64) -> Self {
        self.options.budget = Some(Budget::Games(games));
        self
    }

    /// Sets the seed. Without one, a new campaign gets 0 and an old one keeps its own.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(seed);
        self
    }

    /// Starts from the networks of the campaign in `folder`, whose pieces, array or rules may differ.
    pub fn from(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.from = Some(folder.into());
        self
    }

    /// Sets the number of threads. 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.threads = threads;
        self
    }

    /// Runs the campaign to its end. Damaged files are set aside, as [`Report::notes`] tells.
    ///
    /// # Errors
    /// If the folder belongs to another game, definition or seed, is in use, or can't be read or written.
    pub fn start(mut self) -> Result<Report, Error> {
        let (sender, notes) = mpsc::channel();
        self.resources.monitor = self.resources.monitor.on_event(move |event| {
            if let Event::Note(note) = event {
                let _ = sender.send(note.clone());
            }
        });
        let options = &self.options;
        options.check()?;
        let mut report = self.resources.run(|resources| {
            let mut campaign = self.prepare(resources)?;
            campaign.ask(options.only)?;
            let stored = if self.resumes { campaign.first().budget()? } else { None };
            let budget = options.budget.or(stored).unwrap_or(options.budget());
            campaign.add_seeds(options.seeds, options.preset().and_then(|it| it.seeds), budget)?;
            Report::new(&campaign, campaign::run(&campaign, budget, options.precision, resources)?)
        })?;
        report.notes = notes.try_iter().collect();
        Ok(report)
    }

    /// Only plays so many training games with each seed's latest network, and stores them for
    /// [`Campaign::train`]. Returns the folder that has the first seed's.
    ///
    /// # Errors
    /// As for [`start`](Self::start).
    pub fn selfplay(self, games: u64) -> Result<PathBuf, Error> {
        self.resources.run(|resources| {
            let campaign = self.prepare(resources)?;
            campaign
                .seeds()
                .iter()
                .try_for_each(|seed| campaign::selfplay(seed, games, &resources.monitor))?;
            Ok(campaign.first().untrained_folder())
        })
    }

    fn prepare(
        &self,
        resources: &campaign::Resources,
    ) -> Result<campaign::Campaign, campaign::Error> {
        // A release may correct a built-in game, and its campaigns go on as they began.
        let found = Campaign::open(&self.folder).ok().filter(|found| found.is_of(self.game));
        let earlier = found.map(|found| found.game().clone());
        let earlier = earlier.filter(|it| !it.has_rules_of(self.game));
        if earlier.is_some() {
            let text = format!(
                "goes on under the rules that an earlier release had for `{}`; today's need another folder",
                self.game.id()
            );
            resources.monitor.note(&self.folder, text);
        }
        let (game, settings) = (
            earlier.as_ref().unwrap_or(self.game),
            self.options.preset().map(|it| it.settings.clone()),
        );
        let parent = self.options.from.as_deref().map(campaign::Campaign::read).transpose()?;
        let inheritance = parent.map(|parent| parent.inheritance(&game.0)).transpose()?;
        campaign::prepare(
            Store::start_from(
                &self.folder,
                &game.0,
                self.options.seed,
                settings,
                inheritance.as_ref(),
            )?,
            resources,
        )
    }
}

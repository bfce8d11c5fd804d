//! A campaign that exists, and the single steps of a run.

use std::path::Path;

use dasapada_campaign::{self as campaign, Budget, Positions, Question, Store};
use dasapada_formats::pgn::{Entry, Recordable, Scribe, network_name};
use dasapada_records::{GameRecord, Purpose};
use dasapada_report::Target as Precision;
use dasapada_rules::with_game;

use crate::built_in::CATALOG;
use crate::{Error, Estimate, Game, Report, Resources};

/// A campaign's folder. Its methods are the steps of a [`Run`](crate::Run), and each has the folder
/// to itself only while it runs.
///
/// ```
/// use dasapada::{Budget, Campaign, Game, Resources, Run, Selection};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// Run::new(&Game::load("draughts")?, folder).selfplay(8)?;
/// let (campaign, resources) = (Campaign::open(folder)?, Resources::default());
/// assert_eq!(campaign.train(&resources)?, 8);
/// assert_eq!(campaign.measure(Budget::Games(12), &resources)?.games, 12);
/// println!("{}", campaign.report(&resources)?.summary());
/// assert_eq!(campaign.records(&Selection::default())?.count(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Campaign {
    store: Store,
    game: Game,
    only: Option<Question>,
}

/// How far the latest networks have been measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measured {
    /// Their games, over all seeds.
    pub games: u64,
    /// How many more they need before the report is of them, and not of earlier networks.
    pub games_behind: u64,
}

/// Who is favoured in some positions.
#[derive(Clone, Debug)]
pub struct PositionScores(dasapada_report::PositionScores);

impl PositionScores {
    /// For each position, each seat's score from 0 to 1, or `None` if the games can't tell.
    pub fn scores(&self) -> Vec<Vec<Option<Estimate>>> {
        self.0
            .positions
            .iter()
            .map(|it| it.scores.iter().copied().map(Estimate::of).collect())
            .collect()
    }

    /// The object that `docs/formats.md` describes for `measure --fen`.
    pub fn json(&self) -> String {
        self.0.to_json()
    }

    /// A summary for people to read. Its wording may change.
    pub fn summary(&self) -> String {
        self.0.to_text()
    }
}

/// Which of a campaign's games to take. The default is those that the report rests on, or if there
/// are none, the training games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection<'a> {
    /// Only games played for this one of the [`purposes`](Self::purposes).
    pub purpose: Option<&'a str>,
    /// The games in this Parquet file, such as a match's, in place of the campaign's.
    pub file: Option<&'a Path>,
}

impl Selection<'_> {
    /// What games are played for, as `docs/formats.md` lists it.
    pub fn purposes() -> Vec<&'static str> {
        Purpose::names().collect()
    }
}

impl Campaign {
    /// Whether a folder holds a campaign.
    pub fn exists(folder: impl AsRef<Path>) -> bool {
        campaign::is_campaign(folder.as_ref())
    }

    /// Reads what a folder belongs to. Another process may be at work in it.
    ///
    /// # Errors
    /// If it holds no campaign, or a damaged or newer one.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let store = Store::read(folder.as_ref())?;
        Ok(Self { game: Game(store.variant.clone().into()), store, only: None })
    }

    /// Makes [`measure`](Self::measure) and [`measure_to`](Self::measure_to) spend nearly all on one question.
    #[must_use]
    pub fn only(self, question: Option<Question>) -> Self {
        Self { only: question, ..self }
    }

    /// Has the learners play each other from `positions`, which share `budget`. Nothing is stored.
    ///
    /// # Errors
    /// If no network has been trained, or a position is wrong or finished.
    pub fn measure_positions(
        &self,
        positions: &Positions,
        budget: Budget,
        resources: &Resources,
    ) -> Result<PositionScores, Error> {
        let play = |it: &campaign::Resources| {
            campaign::measure_positions(
                &campaign::Campaign::read(self.folder())?,
                positions,
                budget,
                &it.monitor,
            )
        };
        resources.run(play).map(PositionScores)
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// Its game, with the rules that the folder has stored.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it is a campaign of `game`: it has the same rules, or is of that built-in game as
    /// an earlier release defined it.
    pub fn is_of(&self, game: &Game) -> bool {
        let (ours, theirs) = (&self.game.0, &game.0);
        self.game.has_rules_of(game)
            || (ours.is_built_in && theirs.is_built_in && ours.id == theirs.id)
    }

    /// Trains on the games that [`Run::selfplay`](crate::Run::selfplay) stored. Returns how many there were.
    ///
    /// # Errors
    /// If there are none. Like the other steps, also if the folder is in use or can't be written.
    pub fn train(&self, resources: &Resources) -> Result<u64, Error> {
        resources
            .run(|it| campaign::train(&campaign::prepare(Store::open(self.folder())?, it)?, it))
    }

    /// Plays more measured games with the latest networks.
    ///
    /// # Errors
    /// If no network has been trained.
    pub fn measure(&self, budget: Budget, resources: &Resources) -> Result<Measured, Error> {
        resources.run(|resources| {
            let locked = self.locked()?;
            let games = campaign::measure(&locked, budget, resources)?;
            Ok(Measured { games, games_behind: locked.games_behind()? })
        })
    }

    /// Measures until the intervals are as narrow as `precision`, or `most` has been added, and
    /// writes the report.
    ///
    /// # Errors
    /// If no network has been trained.
    pub fn measure_to(
        &self,
        precision: Precision,
        most: Option<Budget>,
        resources: &Resources,
    ) -> Result<Report, Error> {
        resources.run(|resources| {
            let locked = self.locked()?;
            Report::new(&locked, campaign::refine(&locked, precision, most, resources)?)
        })
    }

    /// Fits the measured games, and writes the report's files.
    ///
    /// # Errors
    /// If there are none, or some are damaged or missing.
    pub fn report(&self, resources: &Resources) -> Result<Report, Error> {
        resources.run(|resources| {
            let locked = self.locked()?;
            Report::new(&locked, campaign::conclude(&locked, None, resources)?)
        })
    }

    fn locked(&self) -> Result<campaign::Campaign, campaign::Error> {
        let mut locked = campaign::Campaign::new(Store::open(self.folder())?)?;
        locked.ask(self.only)?;
        Ok(locked)
    }

    /// Stored games, each as text in the game's [notation](Game::notation). They are read as they
    /// are asked for.
    ///
    /// # Errors
    /// If a file is damaged, or is of another game.
    pub fn records(
        &self,
        selection: &Selection,
    ) -> Result<impl Iterator<Item = Result<String, Error>> + use<'_>, Error> {
        let purpose = selection.purpose.map(str::to_lowercase);
        let files = match selection.file {
            Some(file) => vec![file.into()],
            None => {
                let all = campaign::Campaign::read(self.folder())?;
                let is_training = purpose.as_deref() == Some(Purpose::Training.name());
                match if is_training { Vec::new() } else { all.measured_files()? } {
                    none if none.is_empty() => all.training_files()?,
                    measured => measured,
                }
            }
        };
        let games = files.into_iter().flat_map(|file| match self.store.games_in(&file) {
            Ok(games) => games.into_iter().map(|game| Ok((file.clone(), game))).collect(),
            Err(error) => vec![Err(Error::from(error))],
        });
        let scribe = Scribe::new(&self.game.0, &CATALOG);
        let is_wanted = move |record: &GameRecord| {
            purpose.as_ref().is_none_or(|name| name == record.purpose.name())
        };
        Ok(games.filter(move |game| game.as_ref().map_or(true, |(_, it)| is_wanted(it))).map(move |game| {
            let (file, record) = game?;
            with_game!(&self.game.0.rules, game => transcribe(game, &scribe, self.game.name(), &record))
                .map_err(|error| Error::new(format!("{}: {error}", file.display())))
        }))
    }
}

impl std::fmt::Debug for Campaign {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Campaign").field(&self.folder()).finish()
    }
}

fn transcribe<G: Recordable>(
    game: &G,
    scribe: &Scribe,
    name: &str,
    record: &GameRecord,
) -> Result<String, Error> {
    let (start, moves) = dasapada_selfplay::moves_of(game, record).map_err(Error::new)?;
    let entry = Entry {
        event: format!("{name}: {}", record.purpose.name()),
        round: (record.number + 1).to_string(),
        players: record.networks.iter().copied().map(network_name).collect(),
        scores: record.scores.as_deref(),
        ending: Some(&record.ending),
        start: &start,
        moves: &moves,
    };
    Ok(scribe.write(game, &entry))
}

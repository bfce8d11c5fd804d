//! What a campaign found.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dasapada_campaign::{self as campaign, Campaign};
use dasapada_report::Finding;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure as measured.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn of(estimate: Option<dasapada_measure::Estimate>) -> Option<Self> {
        estimate.map(|it| Self { value: it.value, low: it.low, high: it.high })
    }

    pub(crate) fn of_pieces(values: &dasapada_report::PieceValues) -> BTreeMap<char, Option<Self>> {
        values
            .ratios
            .fits
            .in_play
            .iter()
            .map(|(&letter, &value)| (letter, Self::of(value)))
            .collect()
    }
}

/// A reason to doubt some of a report's figures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Its kind, such as `not-enough-games`. `docs/reports.md` lists them.
    pub code: &'static str,
    /// For people to read.
    pub text: String,
}

/// What a campaign found. The main figures have methods, and [`json`](Self::json) has them all. An
/// estimate is `None` where the games can't tell.
///
/// ```
/// use dasapada::{Finding, Game, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// let report = Run::new(&Game::load("draughts")?, folder).games(8).start()?;
/// let white = report.scores()[0].ok_or("no game has a result")?;
/// assert!(white.high - white.low > 0.1);
/// assert_ne!(report.finding(), Finding::Even);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    figures: dasapada_report::Report,
    folder: PathBuf,
    page: PathBuf,
    /// Measured games a second.
    pace: Option<f64>,
    is_behind: bool,
    pub(crate) notes: Vec<String>,
}

impl Report {
    pub(crate) fn new(
        campaign: &Campaign,
        figures: dasapada_report::Report,
    ) -> Result<Self, campaign::Error> {
        Ok(Self {
            folder: campaign.folder().into(),
            page: campaign.first().page(),
            pace: campaign::pace(campaign)?,
            is_behind: campaign::is_behind(campaign, &figures)?,
            figures,
            notes: Vec::new(),
        })
    }

    /// What the verdict comes to.
    pub fn finding(&self) -> Finding {
        self.figures.verdict.finding
    }

    /// The verdict, in sentences whose wording may change.
    pub fn verdict(&self) -> &[String] {
        &self.figures.verdict.sentences
    }

    /// Each seat's score from the initial position, from 0 to 1: the proven one, or that of the strongest play.
    pub fn scores(&self) -> Vec<Option<Estimate>> {
        self.figures.headline.strongest.balance.scores.iter().copied().map(Estimate::of).collect()
    }

    /// The share of those games that are drawn.
    pub fn draws(&self) -> Option<Estimate> {
        Estimate::of(self.figures.headline.strongest.balance.draws)
    }

    /// Whether the solver has proven the scores.
    pub fn is_proven(&self) -> bool {
        self.figures.headline.proven
    }

    /// How many independent learners the intervals span.
    pub fn learners(&self) -> usize {
        self.figures.headline.learners
    }

    /// By its letter, each piece's value in play, in units of the commonest piece.
    pub fn piece_values(&self) -> BTreeMap<char, Option<Estimate>> {
        Estimate::of_pieces(&self.figures.piece_values)
    }

    /// The reasons to doubt its figures.
    pub fn warnings(&self) -> Vec<Warning> {
        self.figures
            .warnings
            .iter()
            .map(|it| Warning { code: it.code, text: it.text.clone() })
            .collect()
    }

    /// The further measured games that its precision needs, and their time on this machine. Only a
    /// campaign whose budgets were all in games has this, as the others' reports say it themselves.
    pub fn more_to_measure(&self) -> Option<(u64, Duration)> {
        let shortfalls =
            [self.figures.precision.scores, self.figures.precision.values].into_iter().flatten();
        let games = shortfalls
            .filter(|it| it.more_seconds.is_none())
            .filter_map(|it| it.more_games)
            .max()?;
        Some((games, Duration::try_from_secs_f64(games as f64 / self.pace?).ok()?))
    }

    /// Whether the campaign has later networks, which have not yet been measured as well as these.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The campaign's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file `report.html`.
    pub fn page(&self) -> &Path {
        &self.page
    }

    /// The text of `report.json`.
    pub fn json(&self) -> String {
        self.figures.to_json()
    }

    /// Its tables as a JSON object: by name, a list of rows with the fields of the CSV file.
    pub fn tables_json(&self) -> String {
        serde_json::Value::Object(self.figures.render().records).to_string()
    }

    /// A summary for people to read. Its wording may change.
    pub fn summary(&self) -> String {
        self.figures.to_text_for(Some(&self.folder))
    }

    /// What a [`Run`](crate::Run) had to repair in its folder, for people to read. Usually there is nothing.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

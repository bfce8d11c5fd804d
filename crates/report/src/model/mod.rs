//! The report's figures. Serialised, they are `report.json`, which `docs/formats.md` describes.

mod balance;
mod headline;
mod play;
mod rules;
mod values;

use dasapada_measure::Estimate;
use serde::Serialize;

pub use balance::*;
pub use headline::*;
pub use play::*;
pub use rules::*;
pub use values::*;

/// The version of the reports' JSON and CSV.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub format: u32,
    pub game: String,
    pub name: String,
    pub verdict: Verdict,
    pub headline: Headline,
    pub warnings: Vec<Warning>,
    pub precision: Precision,
    pub inventor: Option<String>,
    pub source: Option<String>,
    pub assumptions: Vec<String>,
    pub claims: Vec<String>,
    pub players: Vec<String>,
    /// Opposite seats are partners.
    pub teams: bool,
    pub sides_differ: bool,
    /// The unit of the game's own payoff, if scores stand for one.
    pub payoff: Option<&'static str>,
    pub pieces: Vec<Piece>,
    pub seed: u64,
    /// How many independent learners the intervals span.
    pub seeds: usize,
    /// Of the first of them.
    pub training: Training,
    /// Quick play with noise, in which each network plays itself. A row for each search budget, the
    /// weakest first.
    pub balance: Vec<Balance>,
    /// What each doubling of the search adds to the first side's score, or its payoff.
    pub trend: Option<Estimate>,
    pub noise: Noise,
    pub other_start: Option<OtherStart>,
    pub set_ups: Option<SetUps>,
    pub piece_values: PieceValues,
    pub play: Play,
    pub depth: Vec<Depth>,
    pub learning_curve: Vec<CurvePoint>,
    pub typical_games: Vec<TypicalGame>,
    pub rules: Rules,
    pub provenance: Provenance,
    pub parent: Option<Parent>,
}

/// The campaign whose networks the learners started from.
#[derive(Clone, Debug, Serialize)]
pub struct Parent {
    pub folder: String,
    pub game: String,
    pub name: String,
    /// Those that its first learner had learned from.
    pub games: u64,
    /// How many independent networks it gave.
    pub learners: usize,
}

/// What a report's verdict comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Finding {
    /// The solver has proven a win from the initial position.
    ForcedWin,
    /// It has proven a draw from there.
    ForcedDraw,
    /// A side's interval lies above an equal share.
    Favoured,
    /// Of four rivals none clearly leads, but one clearly trails.
    Handicapped,
    /// No side is favoured, and the scores are known to the precision that was asked for.
    Even,
    /// No side is shown to be favoured, but the intervals are wider than that.
    #[default]
    NotEnoughGames,
    /// The same, but more games wouldn't help, as the learners differ or are too few, or as deeper
    /// search takes a lead away.
    NetworksDisagree,
    /// Too many games were stopped before they ended to say who is favoured.
    Unfinished,
    /// Every game was stopped before it ended.
    NoResults,
    /// There is one player.
    Solitaire,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Verdict {
    pub finding: Finding,
    /// The seat that does best, or that is handicapped. The figures are its own.
    pub seat: usize,
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
    /// The lead in the unit of the piece values.
    pub pawns: Option<Estimate>,
    /// What it comes to, in one sentence.
    pub plain: String,
    pub sentences: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    pub code: &'static str,
    pub text: String,
}

/// How narrow the intervals should be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Target {
    /// The margin of a score, out of 100.
    pub points: f64,
    /// The margin of a piece's value, as a percentage of it.
    pub percent: f64,
}

impl Default for Target {
    fn default() -> Self {
        Self { points: 2.0, percent: 10.0 }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Precision {
    #[serde(flatten)]
    pub target: Target,
    /// `None` where the target is met.
    pub scores: Option<Shortfall>,
    pub values: Option<Shortfall>,
}

/// What it would take to meet a target.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Shortfall {
    /// `None` if no number would do.
    pub more_games: Option<u64>,
    /// `None` too in a campaign that has never read the clock.
    pub more_seconds: Option<f64>,
    /// Whether no number would do because too many games have no result, and not because the
    /// networks disagree.
    pub unfinished: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Training {
    pub games: u64,
    pub positions: u64,
    pub generations: u32,
    pub losses: Vec<Losses>,
}

/// The mean losses of one generation, which ended after so many games.
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    pub games: u64,
    pub value: f64,
    pub policy: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Provenance {
    pub version: &'static str,
    /// Over all seeds.
    pub measured_games: u64,
    /// For each seed that is pooled, the generation that was the last when its games were measured.
    pub generations: Vec<u32>,
    /// The time used, in a campaign that was given one.
    pub seconds: Option<f64>,
    /// For a POSIX shell, in the campaign's folder.
    pub command: String,
    /// The campaign's settings as a file for `--config`, unless they are the default ones.
    pub settings: Option<String>,
}

impl Report {
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

pub(crate) fn to_json(figures: &impl Serialize) -> String {
    serde_json::to_string_pretty(figures).expect("figures have a JSON form") + "\n"
}

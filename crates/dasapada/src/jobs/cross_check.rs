//! A check on a campaign's piece values by an outside engine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use dasapada_campaign::{self as campaign, Budget, CrossCheckJob};

use super::UciProgram;
use crate::{Error, Estimate, Limit, Resources};

/// An outside engine plays the starts that a campaign's piece values rest on, and its games get the same
/// fit. `docs/reports.md` describes it.
///
/// ```no_run
/// use dasapada::{CrossCheck, Resources, UciProgram};
///
/// let engine = UciProgram { program: "fairy-stockfish".into(), ..UciProgram::default() };
/// let found = CrossCheck::new("runs/chess", engine).start(&Resources::default())?;
/// println!("{:?}", found.piece_values()[&'R']);
/// # Ok::<(), dasapada::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CrossCheck {
    /// The campaign's folder.
    pub folder: PathBuf,
    /// It plays every side.
    pub engine: UciProgram,
    /// For each move. Simulations are nodes.
    pub limit: Limit,
    /// The games to play, or the time for them. No start is played twice.
    pub budget: Budget,
    /// A new Parquet file for the games.
    pub save: Option<PathBuf>,
}

impl CrossCheck {
    /// A minute of games at 1,000 nodes a move.
    pub fn new(folder: impl Into<PathBuf>, engine: UciProgram) -> Self {
        let (limit, budget) = (Limit::Simulations(1000), Budget::Time(Duration::from_secs(60)));
        Self { folder: folder.into(), engine, limit, budget, save: None }
    }

    /// Plays the games and fits them. The campaign is only read.
    ///
    /// # Errors
    /// If it has no measured games or nothing to value, or the engine fails or plays an illegal move.
    pub fn start(&self, resources: &Resources) -> Result<EngineValues, Error> {
        let (launch, effort) = self.engine.clone().with(self.limit);
        let job = CrossCheckJob {
            launch: &launch,
            effort,
            budget: self.budget,
            save: self.save.as_deref(),
        };
        let campaign = campaign::Campaign::read(&self.folder)?;
        resources.run(|resources| job.run(&campaign, &resources.monitor)).map(EngineValues)
    }
}

/// What a [`CrossCheck`] found.
#[derive(Clone, Debug)]
pub struct EngineValues(dasapada_report::CrossCheck);

impl EngineValues {
    /// By its letter, each piece's value in the engine's play, in units of the commonest piece.
    pub fn piece_values(&self) -> BTreeMap<char, Option<Estimate>> {
        Estimate::of_pieces(&self.0.piece_values)
    }

    /// The object that `docs/formats.md` describes for `measure --engine`.
    pub fn json(&self) -> String {
        self.0.to_json()
    }

    /// A summary for people to read. Its wording may change.
    pub fn summary(&self) -> String {
        self.0.to_text()
    }
}

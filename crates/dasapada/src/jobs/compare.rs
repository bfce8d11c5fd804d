//! Variants side by side.

use std::path::{Path, PathBuf};

use dasapada_campaign::{Candidate, CompareJob};

use super::Options;
use crate::{Campaign, Error, Estimate, Game, Resources};

/// One side of a comparison.
#[derive(Clone, Debug)]
pub enum Variant {
    /// A game to be learned.
    Game(Game),
    /// A campaign's folder, which is taken as it stands.
    Campaign(PathBuf),
}

impl Variant {
    /// The campaign in the folder with this name, or else the game that [`Game::load`] finds.
    ///
    /// # Errors
    /// If it is neither.
    pub fn load(name: &str) -> Result<Self, Error> {
        if Campaign::exists(name) {
            Ok(Self::Campaign(name.into()))
        } else {
            Game::load(name).map(Self::Game)
        }
    }
}

/// Campaigns for several variants, and a page that compares them.
///
/// ```
/// use dasapada::{Budget, Compare, Options, Resources, Variant};
///
/// # let scratch = tempfile::tempdir()?;
/// let compare = Compare {
///     variants: vec![Variant::load("draughts")?, Variant::load("damella")?],
///     folder: scratch.path().into(),
///     options: Options { budget: Some(Budget::Games(4)), ..Options::default() },
/// };
/// let comparison = compare.start(&Resources::default())?;
/// assert!(comparison.variants().len() == 2 && comparison.page().exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Compare {
    /// Two or more. Differences are from the first.
    pub variants: Vec<Variant>,
    /// Holds the page, and a campaign for each game.
    pub folder: PathBuf,
    /// The games share a time, and a count of games is for each. Each campaign's seed is derived
    /// from the one here.
    pub options: Options,
}

impl Compare {
    /// Runs or resumes each game's campaign, and writes the comparison's files.
    ///
    /// # Errors
    /// If there are too few variants or two are the same, or as for [`Run::start`](crate::Run::start).
    pub fn start(&self, resources: &Resources) -> Result<Comparison, Error> {
        let options = &self.options;
        options.check()?;
        if self.variants.len() < 2 {
            return Err(Error::new("a comparison needs two variants or more"));
        }
        let candidate = |variant: &Variant| match variant {
            Variant::Game(game) => Candidate::Game(game.0.clone()),
            Variant::Campaign(folder) => Candidate::Campaign(folder.clone()),
        };
        let candidates: Vec<_> = self.variants.iter().map(candidate).collect();
        let job = CompareJob {
            folder: self.folder.clone(),
            budget: options.budget(),
            precision: options.precision,
            seed: options.seed.unwrap_or(0),
            seeds: options.seeds,
            preset: options.preset().cloned(),
            from: options.from.clone(),
            only: options.only,
        };
        Ok(Comparison { figures: resources.run(|it| job.run(&candidates, it))?, page: job.page() })
    }
}

/// What a comparison found.
#[derive(Clone, Debug)]
pub struct Comparison {
    figures: dasapada_report::Comparison,
    page: PathBuf,
}

/// One variant's main figures in a comparison.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Compared {
    /// Its game's name.
    pub name: String,
    /// The first side's score, from 0 to 1.
    pub score: Option<Estimate>,
    /// The share of draws.
    pub draws: Option<Estimate>,
    /// Whether its sides are the nearest to equal, as measured.
    pub is_fairest: bool,
    /// Whether it is clearly less fair than that one.
    pub is_less_fair: bool,
}

impl Comparison {
    /// In the order in which they were given.
    pub fn variants(&self) -> Vec<Compared> {
        let compared = |(index, entry): (usize, &dasapada_report::Entry)| Compared {
            name: entry.name.clone(),
            score: Estimate::of(entry.figures.score),
            draws: Estimate::of(entry.figures.draws),
            is_fairest: self.figures.fairest == Some(index),
            is_less_fair: entry.less_fair,
        };
        self.figures.variants.iter().enumerate().map(compared).collect()
    }

    /// The file `compare.html`.
    pub fn page(&self) -> &Path {
        &self.page
    }

    /// The text of `compare.json`.
    pub fn json(&self) -> String {
        self.figures.to_json()
    }

    /// Its tables, as for [`Report::tables_json`](crate::Report::tables_json).
    pub fn tables_json(&self) -> String {
        serde_json::Value::Object(self.figures.render().records).to_string()
    }

    /// A summary for people to read. Its wording may change.
    pub fn summary(&self) -> String {
        self.figures.to_text()
    }
}

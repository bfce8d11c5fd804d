//! The file that lists an atlas's campaigns, claims and findings.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dasapada_formats::Catalog;
use dasapada_report::atlas::{Atlas, Claim, Fairer, Quantity, Test};
use dasapada_rules::document::{Document, FileError, KeyError};
use dasapada_rules::{Variant, did_you_mean, read_bytes};
use serde::Deserialize;

use crate::budget::Budget;
use crate::error::Error;
use crate::files::json::read_versioned;
use crate::store::identity;

/// The newest version of the file's format.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: Option<String>,
    #[serde(default)]
    about: String,
    page: Option<PathBuf>,
    time: String,
    campaigns: Vec<Listed>,
    #[serde(default)]
    claims: Vec<Claim>,
    #[serde(default)]
    findings: Vec<Claim>,
    #[serde(default)]
    recommended: Vec<Claim>,
    #[serde(default)]
    fairer: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    game: String,
    time: Option<String>,
    seeds: Option<Vec<u64>>,
    #[serde(default)]
    note: String,
}

/// One campaign. Its name is its game's id.
pub(super) struct Planned {
    pub variant: Variant,
    /// The game as the plan names it, which is an id or a path from the plan's folder.
    pub source: String,
    pub time: Duration,
    pub seed: u64,
    pub note: String,
}

pub struct Plan {
    /// All of the atlas but its rows.
    pub(super) outline: Atlas,
    /// Where the results are kept.
    pub(super) results: PathBuf,
    pub(super) page: Option<PathBuf>,
    pub(super) campaigns: Vec<Planned>,
}

impl Plan {
    /// Loads every game too, so that no mistake waits behind hours of work.
    pub fn read(path: &Path, catalog: &Catalog) -> Result<Self, FileError> {
        let (mut document, folder) = (Document::read(path)?, path.parent().unwrap_or(path));
        document.take_format(FORMAT)?;
        let File { title, about, page, time, campaigns, claims, findings, recommended, fairer } =
            document.deserialize()?;
        let wrong = |key: String, cause: String| document.blame(KeyError::new(key, cause));
        let usual = Budget::parse_time(&time).map_err(|cause| wrong("time".into(), cause))?;
        let mut plan = Self {
            outline: Atlas { title: title.unwrap_or("Atlas".into()), about, ..Atlas::default() },
            results: folder.join("results"),
            page: page.map(|page| folder.join(page)),
            campaigns: Vec::new(),
        };
        for (index, Listed { game, time, seeds, note }) in campaigns.into_iter().enumerate() {
            let wrong = |key: &str, cause| wrong(format!("campaigns[{index}].{key}"), cause);
            let variant = catalog
                .load_from(&game, folder)
                .map_err(|error| wrong("game", error.to_string()))?;
            let id = &variant.id;
            if plan.find(id).is_ok_and(|it| it.id != *id || identity(it) != identity(&variant)) {
                return Err(wrong("game", format!("another game of the plan has the id `{id}`")));
            }
            let time = time
                .map_or(Ok(usual), |time| Budget::parse_time(&time))
                .map_err(|cause| wrong("time", cause))?;
            let seeds = seeds.unwrap_or(vec![0]);
            if seeds.is_empty() || !seeds.is_sorted_by(|a, b| a < b) {
                return Err(wrong("seeds", "expected one seed or more, in rising order".into()));
            }
            if plan.campaigns.iter().any(|it| it.variant.id == *id && seeds.contains(&it.seed)) {
                return Err(wrong("game", format!("`{id}` is listed twice with one seed")));
            }
            let planned = |seed| Planned {
                variant: variant.clone(),
                source: game.trim().into(),
                time,
                seed,
                note: note.clone(),
            };
            plan.campaigns.extend(seeds.into_iter().map(planned));
        }
        for (key, own) in [("findings", &findings), ("recommended", &recommended)] {
            if let Some(index) = own.iter().position(|claim| claim.tests.is_empty()) {
                let cause = "this needs a test, or it can never be confirmed";
                return Err(wrong(format!("{key}[{index}].tests"), cause.into()));
            }
        }
        let settled = |key, claims| plan.settled(key, claims).map_err(|it| document.blame(it));
        (plan.outline.claims, plan.outline.findings, plan.outline.recommended) = (
            settled("claims", claims)?,
            settled("findings", findings)?,
            settled("recommended", recommended)?,
        );
        for (index, path) in fairer.iter().enumerate() {
            let found = plan
                .read_fairer(folder, path)
                .map_err(|cause| wrong(format!("fairer[{index}]"), cause))?;
            plan.outline.fairer.push(found);
        }
        Ok(plan)
    }

    /// The claims under `key`, with their tests settled.
    fn settled(&self, key: &str, mut claims: Vec<Claim>) -> Result<Vec<Claim>, KeyError> {
        for (index, claim) in claims.iter_mut().enumerate() {
            for (place, test) in claim.tests.iter_mut().enumerate() {
                self.settle(test).map_err(|cause| {
                    KeyError::new(format!("{key}[{index}].tests[{place}].of"), cause)
                })?;
            }
        }
        Ok(claims)
    }

    /// A `balance.json` of one of the plan's games.
    fn read_fairer(&self, folder: &Path, path: &Path) -> Result<Fairer, String> {
        let file = folder.join(path);
        let read = || -> Result<Fairer, Error> {
            read_versioned(&file, &read_bytes(&file, 1)?, dasapada_report::FORMAT)
        };
        let mut found = read().map_err(|error| error.for_good().to_string())?;
        self.find(&found.game)?;
        found.folder = path.parent().unwrap_or(path).display().to_string();
        Ok(found)
    }

    /// The game that `name` means, in any letter case.
    pub(super) fn find(&self, name: &str) -> Result<&Variant, String> {
        let variants = || self.campaigns.iter().map(|planned| &planned.variant);
        variants().find(|it| it.id.to_lowercase() == name.trim().to_lowercase()).ok_or_else(|| {
            let ids: Vec<_> = variants().map(|it| &it.id).collect();
            format!("`{name}` is not among the plan's campaigns{}", did_you_mean(name, &ids))
        })
    }

    /// Checks that a test can be made, and spells its games as they do themselves.
    fn settle(&self, test: &mut Test) -> Result<(), String> {
        for name in [&mut test.of].into_iter().chain(&mut test.over) {
            let variant = self.find(name)?;
            name.clone_from(&variant.id);
            let spec = variant.rules.spec();
            let has_value =
                |letter: &&char| spec.valued().iter().any(|kind| spec[kind].letter == **letter);
            if let Quantity::Values(letters) = &test.figure
                && let Some(letter) = letters.iter().flatten().find(|letter| !has_value(letter))
            {
                return Err(format!("`{name}` has no piece {letter} that can be valued"));
            }
        }
        match (test.above, test.below) {
            (None, None) => Err("the test needs `above`, `below` or both".into()),
            (above, below) if above.unwrap_or(f64::MIN) < below.unwrap_or(f64::MAX) => Ok(()),
            _ => Err("the test's `above` must be less than its `below`".into()),
        }
    }
}

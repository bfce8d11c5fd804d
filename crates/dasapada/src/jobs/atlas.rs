//! Many campaigns on one page.

use std::path::PathBuf;

use dasapada_campaign::{AtlasJob, Plan};

use crate::built_in::CATALOG;
use crate::{Error, Resources};

/// A plan's campaigns, with verdicts on its claims. `docs/reports.md` describes the files.
///
/// ```
/// use dasapada::{Atlas, Resources};
///
/// # let scratch = tempfile::tempdir()?;
/// # let (plan, folder) = (scratch.path().join("plan.toml"), scratch.path().join("atlas"));
/// std::fs::write(&plan, "time = '1s'\ncampaigns = [{ game = 'chess' }, { game = 'draughts' }]")?;
/// let atlas = Atlas { plan, folder, only: Some(vec!["draughts".into()]), ..Atlas::default() };
/// let progress = atlas.start(&Resources::default())?;
/// assert_eq!((progress.measured, progress.planned), (1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// The `.toml` file that lists the campaigns and the claims. Results are kept beside it.
    pub plan: PathBuf,
    /// Holds the campaigns and the index.
    pub folder: PathBuf,
    /// The ids of the games to run, if not all of them. With none, only the pages are written.
    pub only: Option<Vec<String>>,
    /// The commit that this program was built from, to be recorded with new results.
    pub commit: Option<String>,
}

/// Where an atlas stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtlasProgress {
    /// The campaigns that have a result.
    pub measured: usize,
    /// All the plan's campaigns.
    pub planned: usize,
    /// The file `index.html`.
    pub index: PathBuf,
}

impl Atlas {
    /// Runs the campaigns that have no result, and writes the pages after each.
    ///
    /// # Errors
    /// If the plan is wrong, or as for [`Run::start`](crate::Run::start).
    pub fn start(&self, resources: &Resources) -> Result<AtlasProgress, Error> {
        let Self { plan, folder, only, commit } = self.clone();
        let job = AtlasJob { plan: Plan::read(&plan, &CATALOG)?, folder, only, commit };
        let rows = resources.run(|resources| job.run(resources))?.rows;
        let measured = rows.iter().filter(|row| row.digest.is_some()).count();
        Ok(AtlasProgress { measured, planned: rows.len(), index: job.index() })
    }
}

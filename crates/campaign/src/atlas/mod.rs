//! Running a plan's campaigns, and writing the atlas from their results.

mod plan;

use std::path::{Path, PathBuf};

use dasapada_report::FORMAT;
use dasapada_report::atlas::{Atlas, Digest, Origin, Row};
use dasapada_rules::read_bytes;

use crate::campaign::identity;
use crate::disk::{self, Disk};
use crate::error::At;
use crate::json::read_versioned;
use crate::progress::with_later_jobs;
use crate::publishing::REPORT_HTML;
use crate::{Budget, Campaign, Error, Means, Watcher};
pub use plan::Plan;
use plan::Planned;

const INDEX: &str = "index.html";
const PAGE: &str = "atlas.md";

/// One go at a plan.
pub struct Survey {
    pub plan: Plan,
    /// Holds the campaigns and the index.
    pub folder: PathBuf,
    /// The games to run, if not all of them.
    pub only: Option<Vec<String>>,
    /// To be recorded with new results.
    pub commit: Option<String>,
    pub means: Means,
}

impl Planned {
    /// Of its folder and its result.
    fn name(&self) -> String {
        format!("{}.{}", self.variant.id, self.seed)
    }

    fn rules(&self) -> String {
        format!("{:08x}", identity(&self.variant))
    }
}

impl Survey {
    pub fn index(&self) -> PathBuf {
        self.folder.join(INDEX)
    }

    fn result_file(&self, planned: &Planned) -> PathBuf {
        self.plan.results.join(planned.name() + ".json")
    }

    /// The stored result, unless it is of other rules or of less time than is planned now.
    fn result(&self, planned: &Planned) -> Result<Option<Digest>, Error> {
        let path = self.result_file(planned);
        if !path.exists() {
            return Ok(None);
        }
        let digest: Digest =
            read_versioned(&path, &read_bytes(&path, 1)?, FORMAT).map_err(Error::for_good)?;
        if (&digest.game, digest.seed) != (&planned.variant.id, planned.seed) {
            return Err(Error::at(
                &path,
                format!("this is of `{}` with seed {}", digest.game, digest.seed),
            ));
        }
        let Origin { rules, budget_seconds, .. } = &digest.origin;
        let is_current = *rules == planned.rules() && *budget_seconds >= planned.time.as_secs_f64();
        Ok(is_current.then_some(digest))
    }

    /// Runs the campaigns that have no result, in the plan's order, and writes the atlas after each.
    pub fn run(&self, watcher: Watcher) -> Result<Atlas, Error> {
        let named = |names: &Vec<String>| {
            names
                .iter()
                .map(|name| Ok(&self.plan.find(name)?.id))
                .collect::<Result<Vec<_>, String>>()
        };
        let only = self.only.as_ref().map(named).transpose().at(Path::new("--only"))?;
        let disk = Disk::lock(&self.folder)?;
        let mut atlas = self.publish(&disk)?;
        let unmeasured =
            self.plan.campaigns.iter().zip(&atlas.rows).filter(|(_, row)| row.digest.is_none());
        let mut due: Vec<_> = unmeasured.map(|(planned, _)| planned).collect();
        due.retain(|it| only.as_ref().is_none_or(|only| only.contains(&&it.variant.id)));
        for (index, planned) in due.iter().enumerate() {
            let later = Budget::Time(due[index + 1..].iter().map(|it| it.time).sum());
            self.measure(planned, &with_later_jobs(watcher, later, 1))?;
            atlas = self.publish(&disk)?;
        }
        Ok(atlas)
    }

    fn measure(&self, planned: &Planned, watcher: Watcher) -> Result<(), Error> {
        let (folder, budget) = (self.folder.join(planned.name()), Budget::Time(planned.time));
        let means = self.means.each_of(self.plan.campaigns.len());
        let campaign =
            Campaign::start(&folder, &planned.variant, Some(planned.seed), None)?.ready(means)?;
        let report = campaign.run(budget, watcher)?;
        let origin = Origin {
            budget_seconds: planned.time.as_secs_f64(),
            rules: planned.rules(),
            commit: self.commit.clone(),
        };
        let path = self.result_file(planned);
        disk::replace(&path, Digest::new(&report, origin).to_json().as_bytes())?;
        campaign.note(&path, "is measured");
        Ok(())
    }

    fn publish(&self, disk: &Disk) -> Result<Atlas, Error> {
        let row = |planned: &Planned| {
            let report = format!("{}/{REPORT_HTML}", planned.name());
            Ok(Row {
                name: planned.variant.id.clone(),
                seed: planned.seed,
                note: planned.note.clone(),
                digest: self.result(planned)?,
                report: self.folder.join(&report).exists().then_some(report),
            })
        };
        let Plan { title, about, page, campaigns, claims, .. } = &self.plan;
        let rows = campaigns.iter().map(row).collect::<Result<_, Error>>()?;
        let atlas =
            Atlas { title: title.clone(), about: about.clone(), rows, claims: claims.clone() };
        disk.publish_page(INDEX, &atlas.render())?;
        let page = page.clone().unwrap_or_else(|| self.folder.join(PAGE));
        if page.exists() && !Atlas::is_markdown(&read_bytes(&page, 64)?) {
            return Err(Error::at(
                &page,
                "this is no atlas, and would be overwritten; give the plan another `page`",
            ));
        }
        disk::replace(&page, atlas.to_markdown().as_bytes())?;
        Ok(atlas)
    }
}

//! Running a plan's campaigns, and writing the atlas from their results.

mod plan;
mod results;

use std::path::{Path, PathBuf};

use dasapada_report::atlas::{Atlas, Digest, Origin, Row};
use dasapada_rules::read_bytes;

use crate::budget::Budget;
use crate::error::Error;
use crate::files::disk::Disk;
use crate::files::{NewFile, Outputs};
use crate::monitor::Monitor;
use crate::resources::Resources;
use crate::run::{prepare, run};
use crate::store::{Store, is_campaign, page_in};
pub use plan::Plan;
use plan::Planned;
pub use results::rules_mark;

const INDEX: &str = "index.html";
const PAGE: &str = "atlas.md";

/// One go at a plan.
pub struct AtlasJob {
    pub plan: Plan,
    /// Holds the campaigns and the index.
    pub folder: PathBuf,
    /// The games to run, if not all of them.
    pub only: Option<Vec<String>>,
    /// To be recorded with new results.
    pub commit: Option<String>,
}

impl AtlasJob {
    pub fn index(&self) -> PathBuf {
        self.folder.join(INDEX)
    }

    /// The name of a campaign's folder. Another game of the same id may have the usual one.
    fn campaign_name(&self, planned: &Planned) -> String {
        let [usual, own] = planned.names();
        let is_other_game =
            |found: Store| !found.variant.definition.same_rules(&planned.variant.definition);
        let is_taken = Store::read(&self.folder.join(&usual)).is_ok_and(is_other_game);
        if is_taken || is_campaign(&self.folder.join(&own)) { own } else { usual }
    }

    /// Runs the campaigns that have no result, in the plan's order, and writes the atlas after each.
    pub fn run(&self, resources: &Resources) -> Result<Atlas, Error> {
        let named = |names: &Vec<String>| {
            names
                .iter()
                .map(|name| Ok(&self.plan.find(name)?.id))
                .collect::<Result<Vec<_>, String>>()
        };
        let only = self
            .only
            .as_ref()
            .map(named)
            .transpose()
            .map_err(|cause| Error::Argument("only", cause))?;
        let disk = Disk::lock(&self.folder)?;
        let mut atlas = self.publish(&disk, &resources.monitor)?;
        let unmeasured =
            self.plan.campaigns.iter().zip(&atlas.rows).filter(|(_, row)| row.digest.is_none());
        let mut due: Vec<_> = unmeasured.map(|(planned, _)| planned).collect();
        due.retain(|it| only.as_ref().is_none_or(|only| only.contains(&&it.variant.id)));
        for (index, planned) in due.iter().enumerate() {
            let later = due[index + 1..].iter().map(|it| it.time).sum();
            self.measure(
                planned,
                &resources.each_of(self.plan.campaigns.len()).followed_by(later),
            )?;
            atlas = self.publish(&disk, &resources.monitor)?;
        }
        Ok(atlas)
    }

    fn measure(&self, planned: &Planned, resources: &Resources) -> Result<(), Error> {
        let (folder, budget) =
            (self.folder.join(self.campaign_name(planned)), Budget::Time(planned.time));
        let store = Store::start(&folder, &planned.variant, Some(planned.seed), None)?;
        let mut campaign = prepare(store, resources)?;
        campaign.add_seeds(None, None, budget)?;
        let report = run(&campaign, budget, None, resources)?;
        let origin = Origin {
            budget_seconds: planned.time.as_secs_f64(),
            rules: planned.rules(),
            commit: self.commit.clone(),
            definition: Some(planned.source.clone()),
        };
        let path = planned.store_result(&self.plan.results, &Digest::new(&report, origin))?;
        resources.monitor.note(&path, "is measured");
        Ok(())
    }

    fn publish(&self, disk: &Disk, monitor: &Monitor) -> Result<Atlas, Error> {
        let row = |planned: &Planned| {
            let report = page_in(Path::new(&self.campaign_name(planned)));
            Ok(Row {
                name: planned.variant.id.clone(),
                seed: planned.seed,
                note: planned.note.clone(),
                digest: planned.result(&self.plan.results)?,
                report: self.folder.join(&report).exists().then(|| report.display().to_string()),
            })
        };
        let Plan { outline, page, campaigns, .. } = &self.plan;
        let rows = campaigns.iter().map(row).collect::<Result<_, Error>>()?;
        let atlas = Atlas { rows, ..outline.clone() };
        let page = page.clone().unwrap_or_else(|| self.folder.join(PAGE));
        if page.exists() && !Atlas::is_markdown(&read_bytes(&page, 64)?) {
            return Err(Error::at(
                &page,
                "this is no atlas, and would be overwritten; give the plan another `page`",
            ));
        }
        Outputs::claim(disk, INDEX, &[])?.publish(Vec::new(), atlas.render(), monitor)?;
        NewFile::replace(&page, atlas.to_markdown().as_bytes())?;
        Ok(atlas)
    }
}

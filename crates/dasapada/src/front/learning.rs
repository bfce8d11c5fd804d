//! A campaign as it stands, while it may be at work.

use dasapada_campaign::{Budget, Campaign, Monitor, Store, report_so_far};
use dasapada_report::atlas::{Digest, Origin};
use serde_json::{Value, json};

use crate::Error;

/// Each learner's generations, the seconds that all have had, and those that they were given.
pub fn learning(campaign: &crate::Campaign) -> Result<Value, Error> {
    let all = Campaign::read(campaign.folder())?;
    let learners = all.seeds().iter().map(Store::generations).collect::<Result<Vec<_>, _>>()?;
    let spent = all.seeds().iter().map(Store::seconds).sum::<Result<f64, _>>()?;
    let planned = if let Some(Budget::Time(time)) = all.first().budget()? {
        Some(time.as_secs_f64())
    } else {
        None
    };
    Ok(json!({ "learners": learners, "spent": spent, "planned": planned }))
}

/// The main figures of the games that have been measured, in the form of an atlas's result.
pub fn figures_so_far(campaign: &crate::Campaign) -> Result<Value, Error> {
    let report = report_so_far(&Campaign::read(campaign.folder())?, &Monitor::default())?;
    let origin =
        Origin { budget_seconds: 0.0, rules: String::new(), commit: None, definition: None };
    Ok(json!(Digest::new(&report, origin)))
}

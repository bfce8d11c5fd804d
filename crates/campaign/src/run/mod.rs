//! The main job: learn, measure and report, within a budget.

mod precision;
mod spend;

use bytesize::ByteSize;
use dasapada_report::{Report, Target};

use crate::analysis::analyse;
use crate::budget::Budget;
use crate::cluster::Legs;
use crate::error::Error;
use crate::measure::pick_search;
use crate::resources::Resources;
use crate::store::{Campaign, Store};
use crate::train::train_on_stored_games;
pub use precision::refine;
pub(crate) use spend::spend;

/// Readies a campaign to go on learning: repairs it, and brings it within the bound on the disk.
pub fn prepare(store: Store, resources: &Resources) -> Result<Campaign, Error> {
    let campaign = Campaign::repaired(store, &resources.monitor)?;
    let bound = resources.each_of(campaign.seeds().len()).max_disk;
    campaign.seeds().iter().try_for_each(|seed| seed.prune(bound))?;
    Ok(campaign)
}

/// Learns and measures until the folder as a whole has had `budget`, and then until the intervals
/// are as narrow as `precision`. Writes the report.
pub fn run(
    campaign: &Campaign,
    budget: Budget,
    precision: Option<Target>,
    resources: &Resources,
) -> Result<Report, Error> {
    spend_on_all(&[campaign], budget, resources)?;
    conclude(campaign, precision, resources)
}

/// Writes the report, once the intervals are as narrow as `precision`.
pub fn conclude(
    campaign: &Campaign,
    precision: Option<Target>,
    resources: &Resources,
) -> Result<Report, Error> {
    let Some(target) = precision else {
        let report = analyse(campaign, Target::default(), &resources.monitor)?.report;
        return campaign.first().write_report(&report, &resources.monitor).map(|()| report);
    };
    refine(campaign, target, None, resources)
}

/// One seed, with its share of its campaign's budget and resources.
type Share<'a> = (&'a Store, Budget, Resources);

fn shares<'a>(campaign: &'a Campaign, budget: Budget, resources: &Resources) -> Vec<Share<'a>> {
    let seeds = campaign.seeds();
    seeds
        .iter()
        .map(|seed| (seed, budget.each_of(seeds.len()), resources.each_of(seeds.len())))
        .collect()
}

/// Gives each campaign `budget` and `resources`, which its seeds share.
pub(crate) fn spend_on_all(
    campaigns: &[&Campaign],
    budget: Budget,
    resources: &Resources,
) -> Result<(), Error> {
    let (mut all, mut unequal) = (Vec::new(), Vec::new());
    for campaign in campaigns {
        campaign.first().claim_report()?;
        campaign.first().record_budget(budget)?;
        all.extend(shares(campaign, budget, resources));
    }
    spend_on_each(&all, resources)?;
    for campaign in campaigns {
        let budget = levelling_budget(campaign)?;
        unequal.extend(budget.into_iter().flat_map(|budget| shares(campaign, budget, resources)));
    }
    spend_on_each(&unequal, resources)?;
    for (seed, _, resources) in &all {
        if let excess @ 1.. = seed.excess(resources.max_disk)? {
            let text = format!(
                "is {} over its share of the bound on the disk, as measured games and what learning needs are kept",
                ByteSize(excess).display().si()
            );
            resources.monitor.note(seed.folder(), text);
        }
    }
    Ok(())
}

/// The seeds take turns, unless other machines can have one each.
fn spend_on_each(seeds: &[Share], resources: &Resources) -> Result<(), Error> {
    let Some(legs) = resources.relay.as_deref().and_then(Legs::of) else {
        return (1..).zip(seeds).try_for_each(|(done, (seed, budget, resources))| {
            let later = budget.time() * (seeds.len() - done) as u32;
            spend(seed, *budget, &resources.followed_by(later))
        });
    };
    legs.for_each(seeds, |(seed, budget, resources)| {
        train_on_stored_games(seed, resources)?;
        loop {
            resources.monitor.check()?;
            let is_spent = legs.run_one(seed, *budget, resources.device)?;
            resources.after_storing(seed)?;
            let measured = seed.latest_measurement()?;
            let text = format!(
                "has {} training and {} measured games",
                measured.generation.games, measured.games
            );
            resources.monitor.note(seed.folder(), text);
            if is_spent {
                return pick_search(seed, &resources.monitor);
            }
        }
    })
}

/// If the seeds' latest measurements can't be pooled, the budget that makes their training equal.
fn levelling_budget(campaign: &Campaign) -> Result<Option<Budget>, Error> {
    let (pooled, mut is_level) = (campaign.pooled()?, true);
    let (mut training, mut measured) = (0, 0);
    for (index, seed) in campaign.seeds().iter().enumerate() {
        let latest = seed.measurements()?.pop().map(|it| it.generation.number);
        is_level &= pooled.get(index).is_some_and(|(_, it)| Some(it.generation.number) == latest);
        training = training.max(seed.last_trained()?.games);
        measured = measured.max(seed.most_measured()?);
    }
    Ok((!is_level).then_some(Budget::Counts { training, measured }))
}

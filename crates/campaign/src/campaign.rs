//! A campaign's folder, and the main job.

use std::path::Path;
use std::time::Instant;

use dasapada_report::{Report, Target};
use dasapada_rules::random::digest;
use dasapada_rules::{Variant, read_bytes, with_game};

use crate::budget::{Clock, Limit, Measured, deadlines};
use crate::disk::Disk;
use crate::error::At;
use crate::json::{checksum, from_checked_json};
use crate::manifest::{LEDGER, MANIFEST, Manifest};
use crate::measurements::Basis;
use crate::measuring::Occasion;
use crate::progress::{Meter, with_later_jobs};
use crate::{Budget, Error, Means, Remedy, Settings, Stage, Watcher, is_campaign};

pub(crate) const DAMAGED: &str = "damaged";
pub(crate) const GENERATIONS: &str = "generations";
/// Holds a leg's folders, which all arrive by one rename, until each is in its place.
pub(crate) const INCOMING: &str = ".incoming";
pub(crate) const MEASURED: &str = "measured";
pub(crate) const SEEDS: &str = "seeds";
pub(crate) const UNTRAINED: &str = "untrained";

/// An open campaign. Unless it is only read, no other process can work in its folder meanwhile.
pub struct Campaign {
    pub(crate) disk: Disk,
    pub variant: Variant,
    pub seed: u64,
    pub settings: Settings,
    pub(crate) fingerprint: String,
    pub(crate) means: Means,
    /// From this time on, storing something ends the work with [`Error::Paused`].
    pub(crate) pause_at: Option<Instant>,
}

/// Tells variants apart by their id and rules, so that their notes may change.
pub(crate) fn identity(variant: &Variant) -> u32 {
    digest(digest(0, &variant.id), &variant.definition.bare().to_toml()) as u32
}

impl Campaign {
    /// Opens a campaign that exists.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let found = Self::read(folder)?;
        let campaign = Self { disk: Disk::lock(folder)?, ..found };
        campaign.store_manifest().map(|()| campaign)
    }

    /// Opens a campaign for its networks and games alone, which another process may be adding to.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if !is_campaign(folder) {
            let cause = format!("not a campaign folder, as it has no {MANIFEST}");
            return Err(Error::refused(folder, cause, Remedy::Start));
        }
        let manifest = from_checked_json(&path, &read_bytes(&path, 16)?).map_err(Error::for_good);
        let Manifest { game, built_in, seed, fingerprint, settings, definition } = manifest?;
        settings.check().at(&path)?;
        let variant =
            Variant::from_toml(&game, &format!("{} (definition)", path.display()), &definition)?;
        let variant = Variant { is_built_in: built_in, ..variant };
        let (disk, means) = (Disk::read_only(folder), Means::default());
        Ok(Self { disk, variant, seed, settings, fingerprint, means, pause_at: None })
    }

    /// Opens the campaign for `variant` in `folder`, or starts one. A seed or settings that aren't
    /// given are those of the folder, or else the defaults.
    pub fn start(
        folder: &Path,
        variant: &Variant,
        seed: Option<u64>,
        settings: Option<Settings>,
    ) -> Result<Self, Error> {
        let refuse = |cause: String| Err(Error::refused(folder, cause, Remedy::OtherFolder));

        let ours = [GENERATIONS, MEASURED, UNTRAINED, SEEDS, INCOMING, LEDGER];
        if let Some(name) = ours.iter().find(|name| folder.join(name).exists())
            && !is_campaign(folder)
        {
            return refuse(format!(
                "it holds `{name}` but no {MANIFEST}, and that would be overwritten"
            ));
        }
        // Of two runs that start together, only the one with the lock may find the folder new.
        let disk = Disk::lock(folder)?;
        let campaign = if is_campaign(folder) {
            let found = Self { disk, ..Self::read(folder)? };
            if found.variant.id != variant.id {
                return refuse(format!(
                    "this campaign is for `{}`, not `{}`",
                    found.variant.id, variant.id
                ));
            } else if !found.variant.definition.same_rules(&variant.definition) {
                let cause = format!(
                    "this campaign is for another definition of `{}`, and the rules differ",
                    variant.id
                );
                return Err(Error::refused(
                    folder,
                    cause,
                    Remedy::OtherFolderOrResume(folder.into()),
                ));
            } else if seed.is_some_and(|seed| seed != found.seed) {
                return refuse(format!("this campaign has seed {}", found.seed));
            } else if settings.as_ref().is_some_and(|settings| !settings.extend(&found.settings)) {
                return refuse(format!("this campaign has other settings, which {MANIFEST} lists"));
            }
            let settings = settings.unwrap_or_else(|| found.settings.clone());
            // Names, notes or further budgets may differ, and the report should show the new ones.
            Self { variant: variant.clone(), settings, ..found }
        } else {
            let (seed, settings) = (seed.unwrap_or(0), settings.unwrap_or_default());
            let origin = format!("{seed} {} {}", identity(variant), settings.to_toml());
            Self {
                disk,
                variant: variant.clone(),
                seed,
                settings,
                fingerprint: checksum(origin.as_bytes()),
                means: Means::default(),
                pause_at: None,
            }
        };
        if !is_campaign(folder) {
            campaign.claim_outputs()?;
        }
        campaign.store_manifest().map(|()| campaign)
    }

    /// The time that this seed's stored work took.
    pub(crate) fn seconds(&self) -> Result<f64, Error> {
        let learning = self.generations()?.last().map_or(0.0, |generation| generation.seconds);
        Ok(learning + self.parts()?.iter().map(|part| part.seconds).sum::<f64>())
    }

    pub(crate) fn clock(&self) -> Result<Clock, Error> {
        Ok(Clock::after(self.seconds()?))
    }

    /// Learns, measures and reports, until the folder as a whole has had `budget`.
    pub fn run(&self, budget: Budget, watcher: Watcher) -> Result<Report, Error> {
        self.run_to(budget, None, watcher)
    }

    /// The same, and then measures on until the intervals are as narrow as `precision`.
    pub fn run_to(
        &self,
        budget: Budget,
        precision: Option<Target>,
        watcher: Watcher,
    ) -> Result<Report, Error> {
        spend_on_all(&[self], budget, watcher)?;
        self.conclude(precision, watcher)
    }

    /// Writes the report, once the intervals are as narrow as `precision`.
    pub(crate) fn conclude(
        &self,
        precision: Option<Target>,
        watcher: Watcher,
    ) -> Result<Report, Error> {
        match precision {
            Some(target) => self.refine(target, None, watcher),
            None => self.report(),
        }
    }

    /// Learns and measures, until this one seed has had `budget`.
    pub(crate) fn spend(&self, budget: Budget, watcher: Watcher) -> Result<(), Error> {
        let (clock, share) = (self.clock()?, self.settings.measure.share);
        let counted = |training: u64, measured: u64| {
            ([training, measured].map(Limit::Games), measured as f64 / training as f64, None)
        };
        let ([learning, measuring], afterwards, planned) = match budget {
            Budget::Games(games) => counted(games, (games as f64 * share / (1.0 - share)) as u64),
            Budget::Counts { training, measured } => counted(training, measured),
            Budget::Time(total) => {
                let (total, parts, measurements) =
                    (total.as_secs_f64(), self.parts()?, self.measurements()?);
                let (latest, largest) =
                    (measurements.last(), measurements.iter().max_by_key(|it| it.games));
                let last = self.generations()?.last().map(|last| last.number);
                if clock.now() > total
                    && largest.is_some_and(|it| it.gaps().is_empty())
                    && latest.map(|it| it.generation.number) != last
                {
                    // A longer run was stopped while it learned, and the earlier report stands.
                    return Ok(());
                }
                let measuring: f64 = parts.iter().map(|part| part.seconds).sum();
                let measured = latest.zip(largest).map(|(latest, largest)| Measured {
                    at: latest.generation.seconds + measuring,
                    took: largest.seconds(),
                });
                let mut limits = deadlines(total, share, measured);
                if parts
                    .last()
                    .and_then(|part| part.planned_seconds)
                    .is_some_and(|planned| planned >= total)
                {
                    // A run with this much time has finished learning already.
                    limits[0] = 0.0;
                }
                (limits.map(Limit::Seconds), total - limits[0], Some(total))
            }
        };
        let occasion = Occasion { seconds: planned, is_look: false, least: self.most_measured()? };
        with_game!(&self.variant.rules, game => {
            self.train_on_stored_games(game, watcher)?;
            let played = self.latest(game)?.games;
            self.learn(game, &Meter::new(Stage::Learning, clock, played, learning, watcher).followed_by(afterwards))?;
            self.play_measured_games(game, clock, measuring, occasion, watcher)
        })
    }

    /// If the seeds' latest measurements can't be pooled, the budget that makes their training equal.
    fn levelling_budget(&self, others: &[Self]) -> Result<Option<Budget>, Error> {
        let seeds: Vec<_> = self.with(others).collect();
        if Basis::of(&seeds)?.is_latest {
            return Ok(None);
        }
        let (mut training, mut measured) = (0, 0);
        for seed in seeds {
            training = training.max(seed.trained_generations()?.1.games);
            measured = measured.max(seed.most_measured()?);
        }
        Ok(Some(Budget::Counts { training, measured }))
    }
}

/// Gives each campaign `budget`, which its seeds share. They take turns, unless other machines can
/// have one each.
pub(crate) fn spend_on_all(
    campaigns: &[&Campaign],
    budget: Budget,
    watcher: Watcher,
) -> Result<(), Error> {
    let others = campaigns.iter().map(|it| it.other_seeds()).collect::<Result<Vec<_>, _>>()?;
    let (mut seeds, mut unequal) = (Vec::new(), Vec::new());
    for (campaign, others) in campaigns.iter().zip(&others) {
        campaign.claim_outputs()?;
        campaign.record(|ledger| ledger.budget = Some(budget))?;
        seeds.extend(campaign.with(others).map(|seed| (seed, budget.each_of(1 + others.len()))));
    }
    spend_on_each(&seeds, watcher)?;
    for (campaign, others) in campaigns.iter().zip(&others) {
        if let Some(budget) = campaign.levelling_budget(others)? {
            unequal.extend(campaign.with(others).map(|seed| (seed, budget)));
        }
    }
    spend_on_each(&unequal, watcher)?;
    seeds.iter().try_for_each(|(seed, _)| seed.note_excess())
}

fn spend_on_each(seeds: &[(&Campaign, Budget)], watcher: Watcher) -> Result<(), Error> {
    match seeds.first().and_then(|(seed, _)| seed.means.relay.as_deref()?.for_campaigns()) {
        Some(legs) => legs.run(seeds),
        None => (1..).zip(seeds).try_for_each(|(done, &(seed, each))| {
            seed.spend(each, &with_later_jobs(watcher, each, seeds.len() - done))
        }),
    }
}

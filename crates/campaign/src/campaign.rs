//! A campaign's folder, and the main job.

use std::path::Path;
use std::time::Instant;

use dasapada_report::{Report, Target};
use dasapada_rules::random::digest;
use dasapada_rules::{Variant, read_bytes, with_game};
use serde::{Deserialize, Serialize};

use crate::budget::{Clock, Limit, deadlines};
use crate::disk::Disk;
use crate::error::At;
use crate::json::{from_json, to_json};
use crate::measuring::Occasion;
use crate::progress::{Meter, with_later_jobs};
use crate::publishing::{REPORT_HTML, REPORT_JSON};
use crate::{Budget, Error, Means, Settings, Stage, Watcher};

pub(crate) const MANIFEST: &str = "campaign.json";

pub(crate) const DAMAGED: &str = "damaged";
pub(crate) const GENERATIONS: &str = "generations";
pub(crate) const MEASURED: &str = "measured";
pub(crate) const SEEDS: &str = "seeds";
pub(crate) const UNTRAINED: &str = "untrained";

/// What a folder belongs to.
#[derive(Serialize, Deserialize)]
struct Manifest {
    game: String,
    #[serde(default)]
    built_in: bool,
    seed: u64,
    /// Tells this campaign's work from another's. It is worked out once, when the folder is made.
    #[serde(default)]
    fingerprint: String,
    settings: Settings,
    /// The resolved definition as TOML, so that the folder outlives changes to its parents.
    definition: String,
}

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

pub fn is_campaign(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

/// Tells variants apart by their id and rules, so that their notes may change.
pub(crate) fn identity(variant: &Variant) -> u32 {
    digest(digest(0, &variant.id), &variant.definition.bare().to_toml()) as u32
}

impl Campaign {
    /// Opens a campaign that exists.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let found = Self::read(folder)?;
        Ok(Self { disk: Disk::lock(folder)?, ..found })
    }

    /// Opens a campaign for its networks and games alone, which another process may be adding to.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if !is_campaign(folder) {
            return Err(Error::at(
                folder,
                format!("not a campaign folder, as it has no {MANIFEST}; `dasapada run` makes one"),
            ));
        }
        let manifest = from_json(&path, &read_bytes(&path, 16)?).map_err(Error::for_good);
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
        let refuse = |cause: String| {
            Err(Error::at(folder, format!("{cause}; choose another folder with --out")))
        };

        let ours = [REPORT_JSON, REPORT_HTML, GENERATIONS, MEASURED, UNTRAINED, SEEDS];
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
                return refuse(format!(
                    "this campaign is for another definition of `{}`, and the rules differ",
                    variant.id
                ));
            } else if seed.is_some_and(|seed| seed != found.seed) {
                return refuse(format!("this campaign has seed {}", found.seed));
            } else if settings.as_ref().is_some_and(|settings| !settings.extend(&found.settings)) {
                return refuse(format!("this campaign has other settings, which {MANIFEST} lists"));
            }
            let settings = settings.unwrap_or_else(|| found.settings.clone());
            if (&found.variant.definition, found.variant.is_built_in, &found.settings)
                == (&variant.definition, variant.is_built_in, &settings)
            {
                return Ok(found);
            }
            // Only names, notes or further budgets differ, and the report should show the new ones.
            Self { variant: variant.clone(), settings, ..found }
        } else {
            let seed = seed.unwrap_or(0);
            Self {
                disk,
                variant: variant.clone(),
                seed,
                settings: settings.unwrap_or_default(),
                fingerprint: format!("{:016x}", digest(seed, &identity(variant).to_string())),
                means: Means::default(),
                pause_at: None,
            }
        };
        let manifest = Manifest {
            game: variant.id.clone(),
            built_in: variant.is_built_in,
            seed: campaign.seed,
            fingerprint: campaign.fingerprint.clone(),
            settings: campaign.settings.clone(),
            definition: variant.definition.to_toml(),
        };
        campaign.disk.publish_file(MANIFEST, &to_json(&manifest))?;
        Ok(campaign)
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
                let (total, parts, generations) =
                    (total.as_secs_f64(), self.parts()?, self.generations()?);
                let measured_at = parts.last().map(|last| {
                    let measured =
                        generations.iter().find(|generation| generation.number == last.generation);
                    measured.map_or(0.0, |generation| generation.seconds)
                        + parts.iter().map(|part| part.seconds).sum::<f64>()
                });
                let mut limits = deadlines(total, share, measured_at);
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
        let occasion = Occasion { seconds: planned, is_look: false };
        with_game!(&self.variant.rules, game => {
            self.train_on_stored_games(game, watcher)?;
            let played = self.latest(game)?.games;
            self.learn(game, &Meter::new(Stage::Learning, clock, played, learning, watcher).followed_by(afterwards))?;
            self.play_measured_games(game, clock, measuring, occasion, watcher)
        })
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
    let mut seeds = Vec::new();
    for (campaign, others) in campaigns.iter().zip(&others) {
        seeds.extend(campaign.with(others).map(|seed| (seed, budget.each_of(1 + others.len()))));
    }
    match seeds.first().and_then(|(seed, _)| seed.means.relay.as_deref()?.for_campaigns()) {
        Some(legs) => legs.run(&seeds)?,
        None => (1..).zip(&seeds).try_for_each(|(done, &(seed, each))| {
            seed.spend(each, &with_later_jobs(watcher, each, seeds.len() - done))
        })?,
    }
    seeds.iter().try_for_each(|(seed, _)| seed.note_excess())
}

//! Campaigns for several variants, and the page that compares them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dasapada_report::{Comparison, Target};
use dasapada_rules::Variant;

use crate::budget::Budget;
use crate::error::{At, Error};
use crate::files::Outputs;
use crate::files::disk::Disk;
use crate::resources::Resources;
use crate::run::{conclude, prepare, spend_on_all};
use crate::settings::Preset;
use crate::store::{Campaign, Store, identity};

const PAGE: &str = "compare.html";
const FIGURES: &str = "compare.json";

pub enum Candidate {
    /// A game to be learned.
    Game(Arc<Variant>),
    /// A campaign's folder, which is taken as it stands.
    Campaign(PathBuf),
}

/// How the games of a comparison are learned.
pub struct CompareJob {
    pub folder: PathBuf,
    /// Time is for all the games together, and games are for each.
    pub budget: Budget,
    pub precision: Option<Target>,
    pub seed: u64,
    pub seeds: Option<usize>,
    pub preset: Option<Preset>,
}

impl CompareJob {
    pub fn page(&self) -> PathBuf {
        self.folder.join(PAGE)
    }

    /// Runs or resumes a campaign for each game, and writes the comparison's files.
    pub fn run(
        &self,
        candidates: &[Candidate],
        resources: &Resources,
    ) -> Result<Comparison, Error> {
        let places = candidates
            .iter()
            .map(|candidate| self.place(candidate))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(second) =
            (1..places.len()).find(|&index| places[..index].contains(&places[index]))
        {
            return Err(Error::at(
                &self.folder,
                format!("variant {} is the same as an earlier one", second + 1),
            ));
        }
        let disk = Disk::lock(&self.folder)?;
        let claim_outputs = || Outputs::claim(&disk, PAGE, &[FIGURES]);
        claim_outputs()?;
        let is_game = |candidate: &&Candidate| matches!(candidate, Candidate::Game(_));
        let games = candidates.iter().filter(is_game).count();
        let (each, share) = (self.budget.each_of(games), resources.each_of(games));
        // All are opened first, so that a fault in the last is found before the others take their time.
        let open = |(candidate, place): (&Candidate, &PathBuf)| match candidate {
            Candidate::Campaign(folder) => {
                let store = Store::open(folder)?;
                store.claim_report()?;
                Campaign::new(store)
            }
            Candidate::Game(variant) => {
                // Seeds of their own keep the variants' errors independent.
                let (seed, preset) =
                    (self.seed.wrapping_add(identity(variant).into()), self.preset.as_ref());
                let settings = preset.map(|preset| preset.settings.clone());
                let store = Store::start(&self.folder.join(place), variant, Some(seed), settings)?;
                let mut campaign = prepare(store, &share)?;
                campaign.add_seeds(self.seeds, preset.and_then(|preset| preset.seeds), each)?;
                Ok(campaign)
            }
        };
        let campaigns = candidates.iter().zip(&places).map(open).collect::<Result<Vec<_>, _>>()?;
        let learners = candidates.iter().zip(&campaigns).filter(|(it, _)| is_game(it));
        spend_on_all(&learners.map(|(_, campaign)| campaign).collect::<Vec<_>>(), each, &share)?;
        let mut reports = Vec::new();
        for ((candidate, campaign), place) in candidates.iter().zip(&campaigns).zip(places) {
            // A campaign that is taken as it stands is never pruned.
            let max_disk = share.max_disk.filter(|_| is_game(&candidate));
            let report =
                conclude(campaign, self.precision, &Resources { max_disk, ..share.clone() })?;
            reports.push((self.seen_from_here(&place)?.display().to_string(), report));
        }
        let comparison = Comparison::new(&reports);
        let figures = vec![(FIGURES.into(), comparison.to_json().into_bytes())];
        claim_outputs()?.publish(figures, comparison.render(), &resources.monitor)?;
        Ok(comparison)
    }

    /// A game's folder within the comparison's, or the full path of a campaign.
    fn place(&self, candidate: &Candidate) -> Result<PathBuf, Error> {
        match candidate {
            Candidate::Campaign(folder) => folder.canonicalize().at(folder),
            Candidate::Game(variant) => {
                let name: String = variant
                    .id
                    .chars()
                    .take(40)
                    .map(|c| if c.is_alphanumeric() { c } else { '-' })
                    .collect();
                Ok(format!("{name}-{:08x}", identity(variant)).into())
            }
        }
    }

    /// A path from the comparison's folder, so that links survive a move of both.
    fn seen_from_here(&self, place: &Path) -> Result<PathBuf, Error> {
        let here = self.folder.canonicalize().at(&self.folder)?;
        let common = here
            .ancestors()
            .enumerate()
            .find_map(|(up, base)| Some((up, place.strip_prefix(base).ok()?)));
        Ok(common.map_or(place.into(), |(up, rest)| {
            std::iter::repeat_n("..", up).collect::<PathBuf>().join(rest)
        }))
    }
}

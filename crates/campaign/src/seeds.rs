//! Further learners, each from a seed of its own, whose games a report pools.

use crate::campaign::SEEDS;
use crate::{Budget, Campaign, Error, disk};

pub const MAX_SEEDS: usize = 64;

/// With this many seconds or more, a new campaign gets this many seeds unless it is told otherwise.
const AMPLE: (u64, usize) = (7200, 4);

impl Campaign {
    /// The campaigns of the seeds after the first.
    pub(crate) fn other_seeds(&self) -> Result<Vec<Self>, Error> {
        let folders = disk::numbered(&self.disk.root.join(SEEDS))?;
        let means = self.means.each_of(1 + folders.len());
        let open = |number| Ok(Self { means: means.clone(), ..self.seed_number(number)? });
        folders.iter().map(|&(number, _)| open(number)).collect()
    }

    pub(crate) fn with<'a>(&'a self, others: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        std::iter::once(self).chain(others)
    }

    /// Its seed is far from any that a person would type for another campaign.
    fn seed_number(&self, number: u64) -> Result<Self, Error> {
        let folder = self.disk.root.join(SEEDS).join(number.to_string());
        let seed = self.seed.wrapping_add(number << 32);
        Self::start(&folder, &self.variant, Some(seed), Some(self.settings.clone()))
    }

    /// Gives the campaign the seeds that are `asked` for. Failing that, a new one gets those that
    /// its preset `suggests`, or that `budget` allows.
    pub fn plant(
        &self,
        asked: Option<usize>,
        suggests: Option<usize>,
        budget: Budget,
    ) -> Result<(), Error> {
        let present = 1 + disk::numbered(&self.disk.root.join(SEEDS))?.len();
        let is_ample = matches!(budget, Budget::Time(time) if time.as_secs() >= AMPLE.0);
        // A run may have been killed with only some of them planted.
        let usual = suggests.or(is_ample.then_some(AMPLE.1)).filter(|&usual| usual > present);
        let trained = self.generations()?.last().map(|last| last.games);
        let wanted = asked.or(usual.filter(|_| trained.is_none())).unwrap_or(present);
        if wanted < present {
            return Err(Error::at(
                &self.disk.root,
                format!("this campaign has {present} seeds already"),
            ));
        }
        // A weak learner beside a strong one would spoil the figures of both.
        let (spent, trained) = (self.seconds()?, trained.unwrap_or(0));
        let short = match budget.each_of(wanted) {
            Budget::Time(each) => (each.as_secs_f64() + 1.0 < 0.9 * spent)
                .then(|| format!("--time {}", dasapada_report::duration(spent * wanted as f64))),
            Budget::Games(training) | Budget::Counts { training, .. } => {
                (training < trained).then(|| format!("--games {trained}"))
            }
        };
        if let Some(enough) = short.filter(|_| wanted > present) {
            return Err(Error::at(
                &self.disk.root,
                format!("new seeds must learn as much as the first has, which takes {enough}"),
            ));
        }
        (1..wanted as u64).try_for_each(|number| self.seed_number(number).map(drop))
    }
}

//! Further learners, each from a seed of its own, whose games a report pools.

use std::path::PathBuf;
use std::time::Duration;

use crate::campaign::SEEDS;
use crate::{Budget, Campaign, Error, Remedy, disk};

pub const MAX_SEEDS: usize = 64;

/// With this many seconds or more, a new campaign gets this many seeds unless it is told otherwise.
const AMPLE: (u64, usize) = (7200, 4);

impl Campaign {
    /// How many seeds there are, the first and any whose folders are missing included.
    pub(crate) fn seeds(&self) -> Result<usize, Error> {
        let folders = disk::numbered(&self.disk.root.join(SEEDS))?.into_iter();
        let last = folders.map(|(number, _)| number as usize).rfind(|&number| number < MAX_SEEDS);
        Ok(1 + self.ledger()?.further_seeds.max(last.unwrap_or(0)))
    }

    fn seed_folder(&self, number: usize) -> PathBuf {
        self.disk.root.join(SEEDS).join(number.to_string())
    }

    /// The campaigns of the seeds after the first.
    pub(crate) fn other_seeds(&self) -> Result<Vec<Self>, Error> {
        let seeds = self.seeds()?;
        let open = |number| match self.seed_folder(number) {
            folder if !folder.exists() => Err(Error::damaged(&folder, "is missing")),
            folder if !self.disk.is_locked() => Self::read(&folder),
            _ => Ok(self.seed_number(number)?.using(self.means.each_of(seeds))),
        };
        (1..seeds).map(open).collect()
    }

    /// Starts afresh the seeds whose folders are missing.
    pub(crate) fn replant(&self) -> Result<(), Error> {
        for number in (1..self.seeds()?).filter(|&number| !self.seed_folder(number).exists()) {
            self.note(&self.seed_folder(number), "is missing, so this seed starts afresh");
            self.seed_number(number)?;
        }
        Ok(())
    }

    pub(crate) fn with<'a>(&'a self, others: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        std::iter::once(self).chain(others)
    }

    /// Its seed is far from any that a person would type for another campaign.
    fn seed_number(&self, number: usize) -> Result<Self, Error> {
        let seed = self.seed.wrapping_add((number as u64) << 32);
        Self::start(
            &self.seed_folder(number),
            &self.variant,
            Some(seed),
            Some(self.settings.clone()),
        )
    }

    /// Gives the campaign the seeds that are `asked` for. Failing that, a new one gets those that
    /// its preset `suggests`, or that `budget` allows.
    pub fn plant(
        &self,
        asked: Option<usize>,
        suggests: Option<usize>,
        budget: Budget,
    ) -> Result<(), Error> {
        let present = self.seeds()?;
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
                .then(|| Budget::Time(Duration::from_secs_f64((spent * wanted as f64).ceil()))),
            Budget::Games(training) | Budget::Counts { training, .. } => {
                (training < trained).then_some(Budget::Games(trained))
            }
        };
        if let Some(enough) = short.filter(|_| wanted > present) {
            let cause = "new seeds must learn as much as the first has";
            return Err(Error::refused(&self.disk.root, cause, Remedy::Budget(enough)));
        }
        (1..wanted).try_for_each(|number| self.seed_number(number).map(drop))?;
        self.record(|ledger| ledger.further_seeds = wanted - 1)
    }
}

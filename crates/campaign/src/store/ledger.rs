//! `ledger.json`, which says what a folder should hold, and what has been decided of its networks.

use std::collections::BTreeMap;

use dasapada_engine::Search;
use dasapada_rules::read_bytes;
use serde::{Deserialize, Serialize};

use super::layout::LEDGER;
use super::{Generation, Store};
use crate::budget::Budget;
use crate::error::Error;
use crate::files::json::{from_checked_json, to_checked_json};

/// Lets work that has gone missing be told from work that was never done. It is written after the
/// work that it counts, so the folder may hold more, but never less.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// The campaign's fingerprint.
    campaign: String,
    /// What the last run was given.
    pub budget: Option<Budget>,
    pub further_seeds: usize,
    /// The games that were measured while each generation was the last.
    pub measured: BTreeMap<u32, u64>,
    #[serde(default)]
    pub pick: Option<Pick>,
    /// By the generation that they measure.
    #[serde(default)]
    pub plans: BTreeMap<u32, Plan>,
    #[serde(default)]
    pub solver: Option<Attempt>,
}

/// Alpha-beta overtakes MCTS at about this many nodes a move.
const ALPHA_BETA_FROM: u32 = 768;
/// What one of its nodes costs, in simulations.
const NODE_COST: f64 = 2.0 / 3.0;

/// How strongly one generation is measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The best search at a large budget.
    pub search: Search,
    /// For a move of the strongest games: simulations, or for alpha-beta nodes.
    pub headline: u32,
    /// The simulations for a move of most games from uneven material.
    pub values: u32,
}

impl Plan {
    /// The search for a game of the headline's kind with this budget for a move.
    pub fn search_at(&self, budget: u32) -> Search {
        if budget >= ALPHA_BETA_FROM { self.search } else { Search::Mcts }
    }

    /// What such a move costs, in simulations.
    pub fn cost_at(&self, budget: u32) -> f64 {
        f64::from(budget) * if self.search_at(budget) == Search::Mcts { 1.0 } else { NODE_COST }
    }
}

/// The solver's latest go at the initial position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// Its budget.
    pub positions: u64,
    /// Those that it had time for.
    pub visited: u64,
    pub proof: Option<Proof>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Proof {
    /// The first side's.
    pub score: f32,
    pub line: Vec<String>,
}

/// The search that one generation's network plays best with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub generation: u32,
    pub search: Search,
    pub matches: Vec<Challenge>,
}

/// A match between two searches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Challenge {
    pub holder: Search,
    pub challenger: Search,
    pub games: u64,
    /// The challenger's.
    pub score: f64,
}

impl Store {
    pub(super) fn ledger(&self) -> Result<Ledger, Error> {
        let path = self.path(LEDGER);
        if !path.exists() {
            return Ok(Ledger { campaign: self.fingerprint.clone(), ..Ledger::default() });
        }
        match from_checked_json::<Ledger>(&path, &read_bytes(&path, 1)?)? {
            ledger if ledger.campaign == self.fingerprint => Ok(ledger),
            _ => Err(Error::damaged(&path, "this is of another campaign")),
        }
    }

    pub(super) fn record(&self, change: impl FnOnce(&mut Ledger)) -> Result<(), Error> {
        let before = self.ledger()?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            Ok(())
        } else {
            self.disk.publish_file(LEDGER, &to_checked_json(&after))
        }
    }

    pub(crate) fn record_budget(&self, budget: Budget) -> Result<(), Error> {
        self.record(|ledger| ledger.budget = Some(budget))
    }

    pub(crate) fn pick(&self) -> Result<Option<Pick>, Error> {
        Ok(self.ledger()?.pick)
    }

    pub(crate) fn record_pick(&self, pick: Pick) -> Result<(), Error> {
        self.record(|ledger| ledger.pick = Some(pick))
    }

    pub(crate) fn plan(&self, generation: &Generation) -> Result<Option<Plan>, Error> {
        Ok(self.ledger()?.plans.get(&generation.number).copied())
    }

    pub(crate) fn record_plan(&self, generation: &Generation, plan: Plan) -> Result<(), Error> {
        self.record(|ledger| ledger.plans.extend([(generation.number, plan)]))
    }

    pub(crate) fn attempt(&self) -> Result<Option<Attempt>, Error> {
        Ok(self.ledger()?.solver)
    }

    pub(crate) fn record_attempt(&self, attempt: Option<Attempt>) -> Result<(), Error> {
        self.record(|ledger| ledger.solver = attempt.or(ledger.solver.take()))
    }

    /// The search to play with on a clock: the latest pick, or else the one that is usually best.
    pub fn best_search(&self) -> Result<Search, Error> {
        Ok(self.pick()?.map_or(Search::AlphaBeta, |pick| pick.search))
    }

    /// The budget of the last run. A folder that doesn't say is taken to have had its budget.
    pub fn budget(&self) -> Result<Option<Budget>, Error> {
        let spent = (self.measurements()?.pop())
            .map(|last| Budget::Counts { training: last.generation.games, measured: last.games });
        Ok(self.ledger()?.budget.or(spent))
    }
}

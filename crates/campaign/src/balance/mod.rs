//! Searching for the smallest change that makes a game fair. `docs/measuring.md` has the method.

mod belief;
mod edit;
mod guard;
mod neighbours;
mod pool;
mod screen;
mod search;
mod state;
#[cfg(test)]
mod tests;
mod tweaks;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use dasapada_measure::Estimate;
use dasapada_report::{FAIR, FORMAT, Proposal, Proposals, Rejected, SearchResult, Showing};
use dasapada_rules::document::FileError;
use dasapada_rules::{Seating, Variant};

use crate::analysis::describe;
use crate::error::Error;
use crate::files::Outputs;
use crate::files::disk::{Disk, Files};
use crate::resources::Resources;
use crate::store::{are_akin, identity};
pub use edit::Sweep;
use guard::Guard;
use pool::{Candidate, Pool};
use search::{MOST_CONFIRMED, Search, changed};
use state::{State, Terms};

const PAGE: &str = "balance.html";
const FIGURES: &str = "balance.json";
/// The page lists so many rejected changes at most.
const MOST_REJECTED: usize = 12;

pub struct BalanceJob {
    pub game: Arc<Variant>,
    pub folder: PathBuf,
    pub time: Duration,
    pub seed: u64,
    /// Sides, and pieces by name or letter.
    pub keep: Vec<String>,
    pub sweeps: Vec<Sweep>,
}

fn proposal_file(number: usize) -> String {
    format!("proposals/{number}.toml")
}

impl BalanceJob {
    pub fn page(&self) -> PathBuf {
        self.folder.join(PAGE)
    }

    /// Runs or resumes the search, and writes its files.
    pub fn run(&self, resources: &Resources) -> Result<Proposals, Error> {
        let guard = self.check()?;
        let disk = Disk::lock(&self.folder)?;
        let names: Vec<_> =
            (1..=MOST_CONFIRMED).map(proposal_file).chain([FIGURES.into()]).collect();
        let claim_outputs =
            || Outputs::claim(&disk, PAGE, &names.iter().map(String::as_str).collect::<Vec<_>>());
        claim_outputs()?;
        let terms = Terms {
            game: identity(&self.game),
            seed: self.seed,
            keep: guard.kept(),
            sweeps: self.sweeps.clone(),
        };
        let state = State::load(&disk, terms, self.time.as_secs_f64())?;
        let mut search = Search { job: self, disk: &disk, guard: &guard, resources, state };
        search.run()?;
        let pool = search.state.pool.as_ref().expect("the original has been measured");
        let (found, mut files) = self.findings(pool, &search.state.confirmed, guard.kept());
        files.push((FIGURES.into(), found.to_json().into_bytes()));
        claim_outputs()?.publish(files, found.render(), &resources.monitor)?;
        Ok(found)
    }

    fn check(&self) -> Result<Guard<'_>, Error> {
        if self.game.rules.spec().seats.seating != Seating::DUEL {
            let cause = "only a game of two players can be balanced";
            return Err(Error::at(self.game.id.as_ref(), cause));
        }
        let guard = Guard::new(&self.game, &self.keep)?;
        let swept = self.sweeps.iter().map(|sweep| Ok((sweep, sweep.apply(&self.game)?)));
        let swept: Vec<_> = swept
            .collect::<Result<_, FileError>>()
            .map_err(|error| Error::Argument("sweep", error.to_string()))?;
        for (sweep, game) in &swept {
            let mut of_key = swept.iter().filter(|(other, _)| other.key == sweep.key);
            let cause = if of_key.all(|(_, it)| it.definition.same_rules(&self.game.definition)) {
                "changes no rule"
            } else if !are_akin(&self.game, game) {
                "makes it a game of another family"
            } else if !guard.allows(game) {
                "changes what is kept, or makes the armies alike"
            } else {
                continue;
            };
            return Err(Error::Argument(
                "sweep",
                format!("{}={}: this {cause}", sweep.key, sweep.value),
            ));
        }
        Ok(guard)
    }

    /// With each proposal's definition.
    fn findings(&self, pool: &Pool, confirmed: &[usize], keep: Vec<String>) -> (Proposals, Files) {
        let sound = confirmed.iter().map(|&index| &pool.0[index]).filter(|it| it.flaw.is_none());
        let mut sound: Vec<_> = sound
            .filter_map(|it| Some((changed(&self.game, &it.edits)?, &it.trials.last()?.showing)))
            .collect();
        // The order in which they were chosen rests on stronger learners, and gives way only to a clear result.
        let rank = |it: &Showing| {
            let gap = |it: Estimate| (it.low - FAIR.end()).max(FAIR.start() - it.high).max(0.0);
            if it.is_fair() { -1.0 } else { it.score.map_or(1.0, gap) }
        };
        sound.sort_by(|a, b| rank(a.1).total_cmp(&rank(b.1)));
        let (mut proposals, mut files) = (Vec::new(), Vec::new());
        for (number, ((game, changes), showing)) in (1..).zip(sound) {
            files.push((proposal_file(number), game.definition.to_toml().into_bytes()));
            proposals.push(Proposal {
                file: proposal_file(number),
                changes,
                showing: showing.clone(),
                fair: false,
                rules: describe(&game),
            });
        }
        let mut flawed: Vec<_> = pool.0.iter().filter(|it| it.flaw.is_some()).collect();
        flawed.sort_by_key(|it| (it.trials.is_empty(), it.edits.len()));
        let rejected = |it: &Candidate| {
            Some(Rejected {
                changes: changed(&self.game, &it.edits)?.1,
                flaw: it.flaw?,
                score: it.trials.last().and_then(|trial| trial.showing.score),
            })
        };
        let original = pool.original();
        let found = Proposals {
            format: FORMAT,
            game: self.game.id.clone(),
            name: self.game.definition.name.clone(),
            players: self.game.rules.spec().seats.players(),
            finding: SearchResult::NothingHelps,
            verdict: Vec::new(),
            original: original.score,
            original_campaign: original.clone(),
            proposals,
            rejected: flawed.into_iter().take(MOST_REJECTED).filter_map(rejected).collect(),
            screened: pool.0[1..].iter().filter(|it| it.tally.games > 0).count(),
            screening_games: pool.games(),
            keep,
            seed: self.seed,
            rules: describe(&self.game),
        };
        (found.concluded(), files)
    }
}

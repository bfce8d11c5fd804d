//! The steps of a search: measure the original, screen and try changes in rounds, and confirm the best.

use std::time::{Duration, Instant};

use dasapada_report::{Flaw, Showing};
use dasapada_rules::Variant;
use dasapada_rules::random::digest;

use super::BalanceJob;
use super::belief::Trial;
use super::edit::Edit;
use super::guard::Guard;
use super::neighbours::neighbours;
use super::pool::{BATCH, Candidate, Pool, ROOT, Step};
use super::screen::Screen;
use super::state::{Errand, State};
use crate::budget::Budget;
use crate::error::Error;
use crate::files::disk::Disk;
use crate::monitor::{Progress, Stage};
use crate::resources::Resources;
use crate::run::{prepare, run};
use crate::store::{Campaign, Inheritance, Question, Store};

pub(super) const ORIGINAL: &str = "original";
/// The original's share of the time, at first and if that leaves doubt.
const ORIGINAL_SHARES: [f64; 2] = [0.1, 0.3];
/// A lead of this size leaves no doubt that a search is wanted.
const FAR: f64 = 0.25;
/// The shares of all screening and all trials. The rest is for confirming.
const SCREENING: f64 = 0.22;
const TRIALS: f64 = 0.4;
/// Each round screens, and then has one trial. These are their weights in screening.
const ROUNDS: [f64; 7] = [5.0, 1.0, 5.0, 1.0, 1.0, 1.0, 1.0];
/// From this round on, a trial's networks screen. The original's know only one side's wins.
const HANDOVER: usize = 2;
/// So many of them try an idea that has had no trial. The others may return to any game.
const NEW_IDEAS: usize = 4;
const MOST_TRIALS: usize = 3;
/// But they too prefer a new idea to one whose trial had a lead of this size.
const ASTRAY: f64 = 0.1;
/// How the confirming campaigns divide their time.
const CONFIRMING: [f64; 2] = [0.65, 0.35];
pub(super) const MOST_CONFIRMED: usize = CONFIRMING.len();
/// A campaign has so many learners, if each then has so many seconds, and else one.
const LEARNERS: usize = 4;
const TRIAL_LEARNERS: usize = 2;
const LEARNER_SECONDS: f64 = 4.0;
/// The survey of single changes may take this share of the first round.
const SURVEY: f64 = 0.5;
const SAVE_EVERY: Duration = Duration::from_secs(3);

/// `game` after `edits`, with each in words. It says that the changes are not its inventor's.
pub(super) fn changed(game: &Variant, edits: &[Edit]) -> Option<(Variant, Vec<String>)> {
    let (mut changed, mut changes) = (game.clone(), Vec::new());
    for edit in edits {
        let (next, words) = edit.apply(&changed)?;
        changed = next;
        changes.push(words);
    }
    if !edits.is_empty() {
        let (name, definition) = (&game.definition.name, &mut changed.definition);
        definition.name = format!("{name}, changed");
        definition.assumptions.push(format!(
            "Dasapada proposed these changes to {name}, and its inventor did not. {}",
            changes.join(" ")
        ));
        (definition.claims, definition.guesses, definition.notation.game_type) = Default::default();
        (changed.id, changed.is_built_in) = (format!("{}-changed", game.id), false);
    }
    Some((changed, changes))
}

pub(super) struct Search<'a> {
    pub job: &'a BalanceJob,
    pub disk: &'a Disk,
    pub guard: &'a Guard<'a>,
    pub resources: &'a Resources,
    pub state: State,
}

impl Search<'_> {
    fn time(&self) -> f64 {
        self.state.planned
    }

    fn left(&self) -> f64 {
        (self.time() - self.state.spent).max(0.0)
    }

    fn pool(&mut self) -> &mut Pool {
        self.state.pool.as_mut().expect("the original has been measured")
    }

    /// Does whatever is left to do.
    pub fn run(&mut self) -> Result<(), Error> {
        if self.state.pool.is_none() {
            self.measure_original()?;
        }
        if self.state.is_done {
            return Ok(());
        }
        // The shares are of what the original left.
        let scale =
            (self.time() - self.state.original_seconds).max(0.0) / (1.0 - ORIGINAL_SHARES[0]);
        while let Some(weight) = ROUNDS.get(self.state.rounds) {
            if self.state.errand.is_none() {
                self.with_screen(|search, screen| {
                    search
                        .screen(screen, scale * SCREENING * weight / ROUNDS.iter().sum::<f64>())?;
                    search.choose(screen, scale * TRIALS / ROUNDS.len() as f64, true)
                })?;
            }
            self.do_errand(true)?;
            (self.state.rounds, self.state.screening) = (self.state.rounds + 1, 0.0);
            if self.state.rounds == HANDOVER && self.state.screener != self.state.strongest.0 {
                self.state.screener = self.state.strongest.0.clone();
                self.pool().fade();
            }
            self.state.save(self.disk)?;
        }
        while self.state.confirmed.len() < MOST_CONFIRMED {
            if self.state.errand.is_none() {
                let later = &CONFIRMING[self.state.confirmed.len()..];
                let usual = scale * (1.0 - ORIGINAL_SHARES[0] - SCREENING - TRIALS) * later[0];
                let share = self.left() * later[0] / later.iter().sum::<f64>();
                self.with_screen(|search, screen| {
                    search.choose(screen, share.clamp(usual / 2.0, usual), false)
                })?;
            }
            let Some(candidate) = self.do_errand(false)? else { break };
            self.state.confirmed.push(candidate);
            self.state.save(self.disk)?;
        }
        self.state.is_done = true;
        self.state.save(self.disk)
    }

    fn with_screen(
        &mut self,
        work: impl FnOnce(&mut Self, &Screen) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let [original, screener] =
            [ORIGINAL, &self.state.screener].map(|it| Campaign::read(&self.disk.root.join(it)));
        // About half of the original's time went on learning.
        let factor = SCREENING * self.time() / (self.state.original_seconds / 2.0);
        work(self, &Screen::new(&screener?, &original?, factor, &self.resources.monitor)?)
    }

    fn measure_original(&mut self) -> Result<(), Error> {
        let (job, started) = (self.job, Instant::now());
        self.resources.monitor.tell(format!("learning {} as it is", job.game.definition.name));
        let mut shares = ORIGINAL_SHARES.into_iter().peekable();
        while let Some(share) = shares.next() {
            let seconds = self.state.original_seconds.max(share * self.time());
            self.state.original_seconds = seconds;
            self.state.save(self.disk)?;
            let showing = self.campaign(&job.game, ORIGINAL.into(), (job.seed, seconds), None)?;
            let is_far = showing.looks_unfair()
                && (showing.lead() > Some(FAR)
                    || showing.score.is_some_and(|it| !it.contains(0.5)));
            if showing.is_fair() || showing.is_unfair() || is_far || shares.peek().is_none() {
                self.state.is_done = !showing.looks_unfair();
                self.state.spent = seconds.max(started.elapsed().as_secs_f64());
                let seconds = seconds / showing.learners as f64;
                (self.state.strongest, self.state.screener) =
                    ((ORIGINAL.into(), seconds), ORIGINAL.into());
                let mut pool = Pool::new(Trial { showing, seconds });
                pool.expand(ROOT, neighbours(&job.game, &job.sweeps));
                self.state.pool = Some(pool);
                break;
            }
        }
        self.state.save(self.disk)
    }

    /// Runs or resumes a campaign that asks about the balance alone.
    fn campaign(
        &self,
        game: &Variant,
        folder: String,
        (seed, seconds): (u64, f64),
        from: Option<&Inheritance>,
    ) -> Result<Showing, Error> {
        let later = Duration::from_secs_f64((self.left() - seconds).max(0.0));
        let (resources, budget) =
            (self.resources.followed_by(later), Budget::Time(Duration::from_secs_f64(seconds)));
        let store = Store::start_from(&self.disk.root.join(&folder), game, Some(seed), None, from)?;
        let mut campaign = prepare(store, &resources)?;
        campaign.ask(Some(Question::Balance))?;
        let learners = if from.is_some() { TRIAL_LEARNERS } else { LEARNERS };
        // New learners must be able to catch up with the one of a shorter run.
        let each = seconds / learners as f64;
        let has_room = each >= LEARNER_SECONDS.max(campaign.first().seconds()?);
        let most = campaign.first().parent.as_ref().map_or(learners, |parent| parent.learners);
        let wanted = if has_room { learners.min(most) } else { 1 };
        campaign.add_seeds(Some(wanted.max(campaign.seeds().len())), None, budget)?;
        Ok(Showing::of(&run(&campaign, budget, None, &resources)?, folder))
    }

    /// A candidate's game with its changes in words, unless it turns out to be barred.
    fn game(&mut self, candidate: usize) -> Option<(Variant, Vec<String>)> {
        let (job, guard) = (self.job, self.guard);
        let it = &mut self.pool().0[candidate];
        let game = changed(&job.game, &it.edits).filter(|(game, _)| guard.allows(game));
        it.is_barred = game.is_none();
        game
    }

    /// Screens until this round has had so many `seconds`.
    fn screen(&mut self, screen: &Screen, seconds: f64) -> Result<(), Error> {
        let (job, earlier, spent) = (self.job, self.state.screening, self.state.spent);
        let (started, mut saved) = (Instant::now(), Instant::now());
        let deadline = started + Duration::from_secs_f64((seconds - earlier).max(0.0));
        while self.state.screening < seconds {
            let may_survey = self.state.rounds == 0 && self.state.screening < SURVEY * seconds;
            let batch = self.state.batches;
            let Some(step) = self.pool().next_step(batch, may_survey) else { break };
            let (Step::Play(candidate) | Step::Expand(candidate)) = step;
            let Some((game, _)) = self.game(candidate) else { continue };
            if let Step::Expand(_) = step {
                self.pool().expand(candidate, neighbours(&game, &job.sweeps));
            } else {
                let (seed, it) = (
                    digest(job.seed, &format!("screen {candidate}")),
                    &mut self.pool().0[candidate],
                );
                screen.play(&game, seed, BATCH, deadline, &mut it.tally)?;
                it.flaw = it.flaw.or(it.tally.flaw().filter(|_| candidate != ROOT));
            }
            let elapsed = started.elapsed().as_secs_f64();
            (self.state.batches, self.state.screening, self.state.spent) =
                (self.state.batches + 1, earlier + elapsed, spent + elapsed);
            let (games, left) = (self.pool().games(), Duration::from_secs_f64(self.left()));
            self.resources.monitor.progress(Progress {
                stage: Stage::Playing,
                games,
                done: (self.state.screening / seconds).min(1.0),
                left,
            });
            if saved.elapsed() > SAVE_EVERY {
                saved = Instant::now();
                self.state.save(self.disk)?;
            }
        }
        Ok(())
    }

    /// The first trials go to new ideas, and so does confirming once one game is known to be fair.
    fn next_errand(&self, is_trial: bool) -> Option<usize> {
        let (pool, confirmed) = (self.state.pool.as_ref()?, &self.state.confirmed);
        let wants_new = is_trial && self.state.rounds < NEW_IDEAS;
        let is_spent = |index: &usize| match pool.0[*index].trials.last() {
            Some(last) if is_trial => wants_new || last.showing.lead() > Some(ASTRAY),
            Some(last) => confirmed.contains(index) && last.showing.is_fair(),
            None => false,
        };
        let spent: Vec<_> =
            (0..pool.0.len()).filter(is_spent).map(|index| pool.idea(index)).collect();
        let is_open = |index, it: &Candidate| {
            !confirmed.contains(&index)
                && (!is_trial || it.trials.len() < if wants_new { 1 } else { MOST_TRIALS })
        };
        pool.best(|index, it| is_open(index, it) && !spent.contains(&pool.idea(index)))
            .or_else(|| pool.best(is_open))
    }

    /// Makes the best candidate that the solver can't decide the next errand. Solving counts against
    /// its `seconds`, and may use them up.
    fn choose(&mut self, screen: &Screen, seconds: f64, is_trial: bool) -> Result<(), Error> {
        let started = Instant::now();
        let deadline = started + Duration::from_secs_f64(seconds / 2.0);
        while let Some(candidate) = self.next_errand(is_trial) {
            let Some((game, _)) = self.game(candidate) else { continue };
            let flaw = screen.solve(&game, deadline)?;
            self.pool().0[candidate].flaw = flaw;
            if flaw.is_none() {
                self.state.errands += 1;
                let seconds = seconds - started.elapsed().as_secs_f64().min(seconds / 2.0);
                self.state.errand = Some(Errand { candidate, number: self.state.errands, seconds });
            }
            if flaw.is_none() || started.elapsed().as_secs_f64() > seconds {
                break;
            }
        }
        self.state.spent += started.elapsed().as_secs_f64();
        self.state.save(self.disk)
    }

    /// Does the errand, if there is one. A trial goes on from the strongest learners so far, since a lead
    /// changes with strength. Any other starts from nothing.
    fn do_errand(&mut self, is_trial: bool) -> Result<Option<usize>, Error> {
        let Some(Errand { candidate, number, seconds }) = self.state.errand.clone() else {
            return Ok(None);
        };
        let (started, (game, changes)) = (
            Instant::now(),
            self.game(candidate).ok_or_else(|| {
                Error::at(&self.disk.root, "this search has a change that no longer applies")
            })?,
        );
        let (place, doing) =
            if is_trial { ("trials", "trying") } else { ("confirmed", "confirming") };
        self.resources.monitor.tell(format!("{doing}: {}", changes.join(" ")));
        let (parent, earlier) = &self.state.strongest;
        let inherit = || Campaign::read(&self.disk.root.join(parent))?.inheritance(&game);
        let from = is_trial.then(inherit).transpose()?;
        let seed = digest(self.job.seed, &format!("errand {number}")) >> 32;
        let showing =
            self.campaign(&game, format!("{place}/{number}"), (seed, seconds), from.as_ref())?;
        let learned = seconds / showing.learners as f64 + if is_trial { *earlier } else { 0.0 };
        if is_trial && showing.flaw().is_none() {
            self.state.strongest = (showing.folder.clone(), learned);
        }
        let pool = self.pool();
        let is_no_fairer = !is_trial && showing.lead() >= pool.original().lead();
        pool.0[candidate].flaw = showing.flaw().or(is_no_fairer.then_some(Flaw::NoFairer));
        pool.0[candidate].trials.push(Trial { showing, seconds: learned });
        (self.state.errand, self.state.spent) =
            (None, self.state.spent + seconds.max(started.elapsed().as_secs_f64()));
        Ok(Some(candidate))
    }
}

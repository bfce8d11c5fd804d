//! The changed games that are in the running, what is known of each, and which to look at next.
//!
//! All figures are the log odds of the first side's score, in which changes roughly add up. A change is
//! expected to do what the others of its class did, so most combinations need never be played.

use std::collections::{BTreeMap, BTreeSet};

use dasapada_report::{Flaw, MOST_DRAWS, MOST_UNFINISHED, Showing};
use serde::{Deserialize, Serialize};

use super::belief::{Belief, Evidence, Trial, in_trained_play};
use super::edit::Edit;
use super::neighbours::Change;

/// The game as it is.
pub(super) const ROOT: usize = 0;
const MOST_CHANGES: usize = 5;
/// Standard deviations: of what a class of changes does, and of one change within its class.
const CLASS_SPREAD: f64 = 1.0;
const CHANGE_SPREAD: f64 = 0.25;
/// A change of size 1 must bring a game this much nearer to even, which is about 1.5 points.
const SIZE_COST: f64 = 0.06;
/// In screening, it makes a game this much less interesting.
const SIZE_DISCOUNT: f64 = 0.4;
/// A game is screened up to so many times.
const ENOUGH_GAMES: u64 = 384;
/// Those of one look, and the variance of their log odds in an even game.
pub(super) const BATCH: u64 = 16;
const LOOK_VARIANCE: f64 = 4.0 / BATCH as f64;
/// With fewer games than this, a good score is likely to be luck.
const FEWEST_GAMES: u64 = 48;
/// The games of earlier networks count as so many at most.
const FADED_GAMES: u64 = 8;
/// A game that has had a trial, as the original has, gets so many if the others leave time.
const TRIED_GAMES: u64 = 160;
/// One candidate is changed further after every so many looks, until the pool has so many.
const EXPAND_EVERY: u64 = 16;
const MOST_CANDIDATES: usize = 12_000;

/// One look of screening, with its candidate.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Play(usize),
    Expand(usize),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub games: u64,
    /// The first side's. A game without a result counts as a draw.
    pub points: f64,
    pub draws: u64,
    pub unfinished: u64,
    pub plies: u64,
    /// Further games, which count no more.
    pub faded: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Candidate {
    /// The game that it changes, which comes before it.
    parent: usize,
    class: String,
    pub edits: Vec<Edit>,
    size: f64,
    pub tally: Tally,
    is_expanded: bool,
    /// It is no game, or breaks the guard.
    pub is_barred: bool,
    pub flaw: Option<Flaw>,
    /// Of learners that trained on it.
    pub trials: Vec<Trial>,
}

impl Tally {
    fn belief(&self) -> Option<Belief> {
        (self.games > 0)
            .then(|| Belief::of_score(self.points / self.games as f64, self.games as f64))
    }

    /// One that chance would seldom feign.
    pub fn flaw(&self) -> Option<Flaw> {
        let exceeds = |count: u64, share: f64| {
            count as f64
                > share * self.games as f64
                    + 2.0 * (share * (1.0 - share) * self.games as f64).sqrt()
        };
        let unfinished = exceeds(self.unfinished, MOST_UNFINISHED).then_some(Flaw::Unfinished);
        unfinished.or(exceeds(self.draws, MOST_DRAWS).then_some(Flaw::MostlyDraws))
    }
}

impl Candidate {
    fn is_open(&self) -> bool {
        !self.is_barred && self.flaw.is_none() && !self.edits.is_empty()
    }

    fn includes(&self, other: &Self) -> bool {
        other.edits.iter().all(|edit| self.edits.contains(edit))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pool(pub Vec<Candidate>);

fn least(rated: impl Iterator<Item = (usize, f64)>) -> Option<usize> {
    rated.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

impl Pool {
    pub fn new(original: Trial) -> Self {
        Self(vec![Candidate { trials: vec![original], ..Candidate::default() }])
    }

    /// Of the game as it is.
    pub fn original(&self) -> &Showing {
        &self.0[ROOT].trials[0].showing
    }

    /// All that have been played in screening.
    pub fn games(&self) -> u64 {
        self.0.iter().map(|it| it.tally.games + it.tally.faded).sum()
    }

    /// Makes what screening has found no more than a hint, as better networks take over.
    pub fn fade(&mut self) {
        for Candidate { tally, .. } in self.0.iter_mut().filter(|it| it.tally.games > FADED_GAMES) {
            let (games, share) = (FADED_GAMES, FADED_GAMES as f64 / tally.games as f64);
            let (plies, faded) =
                (tally.plies * games / tally.games, tally.faded + tally.games - games);
            *tally = Tally {
                games,
                points: share * tally.points,
                draws: 0,
                unfinished: 0,
                plies,
                faded,
            };
        }
    }

    /// Adds the games that are one of `changes` away from candidate `parent`, and not yet here.
    pub fn expand(&mut self, parent: usize, changes: Vec<Change>) {
        let known: BTreeSet<_> =
            self.0.iter().map(|it| BTreeSet::from_iter(it.edits.clone())).collect();
        let earlier = self.0[parent].edits.clone();
        self.0[parent].is_expanded = true;
        for Change { edit, class, size } in
            changes.into_iter().filter(|new| earlier.iter().all(|it| new.edit.may_follow(it)))
        {
            let edits = [&earlier[..], &[edit]].concat();
            if !known.contains(&BTreeSet::from_iter(edits.clone())) {
                self.0.push(Candidate {
                    parent,
                    class,
                    edits,
                    size: self.0[parent].size + size,
                    ..Candidate::default()
                });
            }
        }
    }

    /// What each would score in screening.
    fn screened(&self) -> Vec<Belief> {
        let (unknown, mut effects) = (Belief::around(0.0, CLASS_SPREAD), BTreeMap::new());
        for it in &self.0[1..] {
            if let Some((own, parent)) = it.tally.belief().zip(self.0[it.parent].tally.belief()) {
                let effect = effects.entry(&it.class).or_insert(unknown);
                *effect = effect.and(own.plus(parent.times(-1.0)).widened(CHANGE_SPREAD));
            }
        }
        let mut beliefs = vec![self.0[ROOT].tally.belief().unwrap_or(unknown)];
        for it in &self.0[1..] {
            let prior = beliefs[it.parent]
                .plus(*effects.get(&it.class).unwrap_or(&unknown))
                .widened(CHANGE_SPREAD);
            beliefs.push(it.tally.belief().map_or(prior, |own| prior.and(own)));
        }
        beliefs
    }

    /// What each would score in trained play.
    fn beliefs(&self) -> Vec<Belief> {
        self.corrected(&self.screened())
    }

    fn corrected(&self, screened: &[Belief]) -> Vec<Belief> {
        let all = self.0.iter().zip(screened.iter().copied());
        in_trained_play(
            &all.map(|(it, screened)| Evidence { edits: &it.edits, screened, trials: &it.trials })
                .collect::<Vec<_>>(),
        )
    }

    /// Changes that leave games drawn or endless make any game look even, so they rule out all that have them.
    fn open(&self, beliefs: Vec<Belief>) -> impl Iterator<Item = (usize, &Candidate, Belief)> {
        let is_dead =
            |it: &&Candidate| matches!(it.flaw, Some(Flaw::MostlyDraws | Flaw::Unfinished));
        let dead: Vec<_> = self.0.iter().filter(is_dead).collect();
        let all = self.0.iter().zip(beliefs).enumerate();
        all.map(|(index, (it, belief))| (index, it, belief))
            .filter(move |(_, it, _)| it.is_open() && !dead.iter().any(|dead| it.includes(dead)))
    }

    /// A single change of a class that has not been played. The sorts of change take turns.
    fn next_to_survey(&self) -> Option<usize> {
        let sort = |it: &'_ Candidate| it.class.split(' ').next().map(String::from);
        let played = || self.0.iter().filter(|it| it.tally.games > 0);
        let classes: BTreeSet<_> = played().map(|it| &it.class).collect();
        let new =
            self.0.iter().enumerate().filter(|(_, it)| {
                it.is_open() && it.edits.len() == 1 && !classes.contains(&it.class)
            });
        let turn = |it: &Candidate| match it.edits[0] {
            Edit::Sweep(_) => 0,
            _ => played().filter(|other| sort(other) == sort(it)).count(),
        };
        // A hash mixes the sides and the squares.
        let order = |it: &Candidate| dasapada_rules::random::digest(0, &format!("{:?}", it.edits));
        new.min_by_key(|(_, it)| (turn(it), order(it))).map(|it| it.0)
    }

    /// The one that is the likeliest to be fair, for its size and for what one more look could tell. So a
    /// wild guess comes before yet more games of a near miss.
    fn next_to_screen(&self) -> Option<usize> {
        let screened = self.screened();
        let open =
            self.open(self.corrected(&screened)).filter(|(_, it, _)| it.tally.games < ENOUGH_GAMES);
        least(open.map(|(index, it, belief)| {
            let doubt = screened[index].variance;
            let news = doubt * doubt / (doubt + LOOK_VARIANCE) / belief.variance;
            (index, -belief.promise() - news.ln() / 2.0 - SIZE_DISCOUNT.ln() * it.size)
        }))
    }

    /// The one whose further changes are the likeliest to help. Where one side wins every game, the
    /// other at least lasts longer in some.
    fn next_to_expand(&self) -> Option<usize> {
        let open = self.open(self.beliefs()).filter(|(_, it, _)| {
            !it.is_expanded && it.edits.len() < MOST_CHANGES && it.tally.games > 0
        });
        least(open.map(|(index, it, belief)| {
            let length = (1.0 + it.tally.plies as f64 / it.tally.games as f64).ln();
            (index, belief.miss() + 0.3 * it.size - 0.1 * length)
        }))
    }

    /// What to do in look number `batch` of screening.
    pub fn next_step(&self, batch: u64, may_survey: bool) -> Option<Step> {
        let counted: u64 = self.0.iter().map(|it| it.tally.games).sum();
        // A trial corrects other games only as far as its own has been screened.
        let is_behind = |it: &Candidate| {
            !it.trials.is_empty()
                && !it.is_barred
                && it.tally.games < (counted / 16).clamp(1, TRIED_GAMES)
        };
        if let Some(tried) = self.0.iter().position(is_behind) {
            return Some(Step::Play(tried));
        }
        if let Some(new) = may_survey.then(|| self.next_to_survey()).flatten() {
            return Some(Step::Play(new));
        }
        let next = self.next_to_screen();
        let is_due = batch % EXPAND_EVERY == EXPAND_EVERY - 1 || next.is_none();
        let parent = (is_due && self.0.len() < MOST_CANDIDATES).then(|| self.next_to_expand());
        parent.flatten().map(Step::Expand).or(next.map(Step::Play))
    }

    /// The classes of a candidate's changes. Two that share them are much the same idea.
    pub fn idea(&self, candidate: usize) -> Vec<&str> {
        let line = std::iter::successors(Some(candidate), |&index| Some(self.0[index].parent));
        let mut classes: Vec<_> =
            line.take_while(|&index| index != ROOT).map(|index| &*self.0[index].class).collect();
        classes.sort_unstable();
        classes
    }

    /// The nearest to even for its size, of those that `is_wanted` and that seem fairer than the original.
    pub fn best(&self, is_wanted: impl Fn(usize, &Candidate) -> bool) -> Option<usize> {
        let beliefs = self.beliefs();
        let original = beliefs[ROOT].mean.abs();
        let open = self.open(beliefs).filter(|&(index, it, belief)| {
            is_wanted(index, it) && it.tally.games > 0 && belief.mean.abs() < original
        });
        least(open.map(|(index, it, belief)| {
            let doubt = if it.tally.games < FEWEST_GAMES { CHANGE_SPREAD } else { 0.0 };
            (index, belief.miss() + doubt + SIZE_COST * it.size)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::balance::belief::tests::trial;

    fn score(log_odds: f64) -> f64 {
        1.0 / (1.0 + (-log_odds).exp())
    }

    /// Screens a game with a lead of `lead`, whose changes on file `n` each add `effects[n]`.
    fn search(lead: f64, effects: &[f64]) -> Pool {
        let change = |file, rank| Change {
            class: format!("remove {file}"),
            edit: Edit::Put([file, rank], None),
            size: 1.0,
        };
        let changes = || {
            (0..effects.len()).flat_map(|file| (0..4).map(move |rank| change(file, rank))).collect()
        };
        let mut pool = Pool::new(trial(score(lead), 1.0));
        pool.expand(ROOT, changes());
        for batch in 0..300 {
            if let Some(parent) = pool.next_to_expand().filter(|_| batch % 20 == 19) {
                pool.expand(parent, changes());
            }
            let next = if batch < 8 {
                ROOT
            } else {
                pool.next_to_survey().or(pool.next_to_screen()).unwrap()
            };
            let it = &mut pool.0[next];
            let effect =
                |edit: &Edit| if let Edit::Put([file, _], _) = edit { effects[*file] } else { 0.0 };
            it.tally.points += 32.0 * score(lead + it.edits.iter().map(effect).sum::<f64>());
            it.tally.games += 32;
        }
        pool
    }

    fn classes(pool: &Pool) -> Vec<usize> {
        let best = &pool.0[pool.best(|_, _| true).unwrap()];
        let mut files: Vec<_> = best
            .edits
            .iter()
            .map(|edit| if let Edit::Put([file, _], _) = edit { *file } else { 99 })
            .collect();
        files.sort_unstable();
        files
    }

    #[test]
    fn one_change_is_preferred_and_several_are_combined_where_none_is_enough() {
        assert_eq!(classes(&search(1.0, &[0.5, -0.5, -1.05, -3.0])), [2]);
        assert_eq!(classes(&search(2.0, &[0.9, -0.3, -0.85, -4.0, -0.85])).len(), 3);
    }

    #[test]
    fn a_change_that_leaves_games_without_a_winner_does_not_return_with_others() {
        let [dull, idle] = [0, 1].map(|file| Edit::Put([file, 0], None));
        let change =
            |edit: &Edit| Change { class: format!("{edit:?}"), edit: edit.clone(), size: 1.0 };
        let mut pool = Pool::new(trial(0.9, 1.0));
        pool.expand(ROOT, vec![change(&dull), change(&idle)]);
        pool.expand(2, vec![change(&dull)]);
        for (it, points) in pool.0.iter_mut().zip([90.0, 50.0, 80.0, 50.0]) {
            it.tally = Tally { games: 100, points, ..Tally::default() };
        }
        for (flaw, best) in [(Flaw::ForcedWin, 3), (Flaw::MostlyDraws, 2), (Flaw::Unfinished, 2)] {
            pool.0[1].flaw = Some(flaw);
            assert_eq!([pool.best(|_, _| true), pool.next_to_screen()], [Some(best); 2]);
        }
    }

    #[test]
    fn faded_games_keep_their_score_and_their_count_but_not_their_weight() {
        let mut pool = search(1.0, &[-0.5, -1.0, -1.5]);
        let (games, before) = (pool.games(), pool.screened()[ROOT]);
        pool.fade();
        let after = pool.screened()[ROOT];
        assert!(
            pool.games() == games
                && (after.mean - before.mean).abs() < 0.2
                && after.variance > 9.0 * before.variance
        );
    }

    #[test]
    fn a_trial_corrects_the_screening_of_every_game() {
        let mut pool = search(1.0, &[-0.5, -1.0, -1.5]);
        let first = pool.best(|_, _| true).unwrap();
        assert_eq!(classes(&pool), [1]);
        pool.0[first].trials.push(trial(score(0.9), 1.0));
        let next = pool.best(|_, _| true).unwrap();
        assert!(pool.screened()[next].mean < -0.2);
    }
}

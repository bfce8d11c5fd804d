//! The figures that the verdict rests on: each side's best learners in the strongest play, or a proof.

use std::collections::{BTreeMap, BTreeSet};

use dasapada_engine::Search;
use dasapada_measure::{Estimate, Meeting, Need, between_the_best, mean_across, mean_of_ranges};
use dasapada_records::Purpose;
use dasapada_report::{Balance, Headline, Pairing, Strength, Target};
use dasapada_rules::{BoardGame, Scores, Seat};

use super::summary::Summary;
use super::{Games, balance};
use crate::store::{Plan, Proof};

/// The games that the learners played against each other.
pub(super) struct CrossPlay<'a> {
    sides: usize,
    plan: Option<Plan>,
    /// By the budget for a move.
    played: BTreeMap<u32, Vec<&'a Summary>>,
    /// Those of them that count.
    counted: BTreeMap<u32, Vec<&'a Summary>>,
    /// Whether they are of one learner, whose late networks stood in for others.
    is_alone: bool,
}

/// Drops the games that a learner played against itself before it had rivals, which would tilt the mix.
fn drop_lone_games(games: &mut Vec<&Summary>) {
    let mut counts = BTreeMap::<_, usize>::new();
    games
        .iter()
        .for_each(|game| *counts.entry([0, 1].map(|side| game.learners[side])).or_default() += 1);
    let mut excess = BTreeMap::new();
    for (&[host, _], &own) in counts.iter().filter(|([host, guest], _)| host == guest) {
        let others = counts.iter().filter(|&(&[first, second], _)| first == host && second != host);
        excess.insert(
            [host; 2],
            own.saturating_sub(others.map(|(_, &count)| count + 1).max().unwrap_or(0)),
        );
    }
    games.retain(|game| {
        let left = excess.get_mut(&game.learners[..2]).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_none()
    });
}

impl<'a> CrossPlay<'a> {
    pub fn new(games: &'a mut Games, sides: usize, plan: Option<Plan>) -> (Self, &'a Games) {
        let is_alone = games.0.iter().flat_map(|game| &game.learners).all(|&learner| learner == 0);
        for game in games.0.iter_mut().filter(|game| is_alone && game.purpose == Purpose::Headline)
        {
            game.learners.clone_from(&game.networks);
        }
        let (games, mut played) = (&*games, BTreeMap::<_, Vec<_>>::new());
        games
            .of(Purpose::Headline)
            .into_iter()
            .for_each(|game| played.entry(game.sims).or_default().push(game));
        if sides == 2 && !is_alone {
            played.values_mut().for_each(drop_lone_games);
            played.retain(|_, games| !games.is_empty());
        }
        let mut all = Self { sides, plan, counted: played.clone(), played, is_alone };
        if sides == 2 && !is_alone {
            all.counted =
                all.played.keys().map(|&budget| (budget, all.of_the_best(budget))).collect();
        }
        (all, games)
    }

    /// The games at one budget between each side's best learners.
    fn of_the_best(&self, budget: u32) -> Vec<&'a Summary> {
        // A side that can't end a game has not won it.
        let score = |game: &&'a Summary| (game.meeting(2), game.score(0).unwrap_or(0.5));
        let elsewhere =
            self.played.iter().filter(|&(&other, _)| other != budget).flat_map(|(_, games)| games);
        let games = &self.played[&budget];
        let [here, elsewhere]: [Vec<_>; 2] =
            [games.iter().map(score).collect(), elsewhere.map(score).collect()];
        between_the_best(&here, &elsewhere).into_iter().map(|index| games[index]).collect()
    }

    /// The games that count, at the strongest budget.
    pub fn strongest(&self) -> &[&'a Summary] {
        self.counted.values().next_back().map_or(&[], |games| games)
    }

    pub fn search_of(&self, game: &Summary) -> Search {
        let plan = self.plan.filter(|_| game.purpose == Purpose::Headline);
        plan.map_or(Search::Mcts, |plan| plan.search_at(game.sims))
    }

    /// The headline, and what its scores need to meet `target`. `quick` stands in for games that an
    /// earlier release didn't play.
    pub fn headline(
        &self,
        game: &impl BoardGame,
        quick: &Balance,
        learners: usize,
        proof: Option<&Proof>,
        target: Target,
    ) -> (Headline, Need) {
        let strength = |(&budget, games): (&u32, &Vec<&Summary>)| Strength {
            balance: balance::row(game, budget, games),
            search: self.search_of(self.played[&budget][0]).to_string(),
        };
        let by_strength: Vec<_> = self.counted.iter().map(strength).collect();
        // The same learners play at every budget, so how they differ is no part of a change's error.
        let among_these = |(row, games): (&Strength, &Vec<&Summary>)| {
            let range = |it: &&Summary| {
                (Meeting { learners: &[], line: it.fingerprint }, it.score_range(0).1)
            };
            let ranges: Vec<_> = games.iter().map(range).collect();
            let score =
                mean_of_ranges(&ranges, |results| mean_across(results, game.payoff().is_some()));
            Balance { scores: vec![score], ..row.balance.clone() }
        };
        let rows: Vec<_> = by_strength.iter().zip(self.counted.values()).map(among_these).collect();
        let result = |row| balance::result(game.payoff(), row);
        let last_step = rows
            .last_chunk()
            .and_then(|[below, top]| Some(result(top)?.minus(result(below)?).estimate));
        let stand_in = || Strength { balance: quick.clone(), search: Search::Mcts.to_string() };
        let mut strongest = by_strength.last().cloned().unwrap_or_else(stand_in);
        if let Some(proof) = proof {
            settle(game, &mut strongest.balance, proof.score);
        }
        let need = if proof.is_some() {
            Need::Nothing
        } else {
            balance::need(game, self.strongest(), target)
        };
        let best = |side: usize| {
            let learner =
                |game: &&Summary| if self.is_alone { 0 } else { game.learners[side] as u32 };
            self.strongest().iter().map(learner).collect::<BTreeSet<_>>().into_iter().collect()
        };
        let headline = Headline {
            strongest,
            learners,
            proven: proof.is_some(),
            trend: balance::trend(game.payoff(), &rows),
            last_step,
            still_moving: last_step.is_some_and(|step| !step.contains(0.0)),
            by_strength,
            best_learners: (0..self.sides).map(best).collect(),
            pairings: self.pairings(),
        };
        (headline, need)
    }

    fn pairings(&self) -> Vec<Pairing> {
        let mut by_pairing = BTreeMap::<_, Vec<_>>::new();
        let strongest =
            self.played.values().next_back().filter(|_| self.sides == 2 && !self.is_alone);
        for &game in strongest.into_iter().flatten() {
            by_pairing.entry([0, 1].map(|side| game.learners[side] as u32)).or_default().push(game);
        }
        let pairing = |(learners, games): (_, Vec<_>)| Pairing {
            learners,
            games: games.len(),
            score: balance::share(&games, 2, false, |game| game.score(0)),
        };
        by_pairing.into_iter().map(pairing).collect()
    }
}

/// Puts the first side's proven `score` in place of what was measured.
fn settle(game: &impl BoardGame, row: &mut Balance, score: f32) {
    let exactly = |figure: f32| Some(Estimate::exactly((f64::from(figure) * 1e4).round() / 1e4));
    let scores = Scores::split(Seat::WHITE, score);
    let scores = scores.of(game.seating()).iter();
    row.scores = scores.clone().map(|&score| exactly(score)).collect();
    row.wins = scores.map(|&score| exactly((score > 0.5).into())).collect();
    row.draws = exactly((score == 0.5).into());
}

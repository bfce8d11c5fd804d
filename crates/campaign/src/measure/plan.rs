//! Choosing how strongly to measure: the deepest search that leaves enough games.
//!
//! A close game needs many games. A lopsided one needs few, and so does one whose result depends on who
//! plays it, as only deeper search will settle that.
//! Some pilot games tell which it is. They are no part of any figure.

use std::collections::BTreeMap;

use dasapada_engine::Search;
use dasapada_net::Encode;
use dasapada_rules::with_game;
use dasapada_search::alphabeta;
use dasapada_selfplay::{Arena, Played, play_numbered};

use super::cross_play::CrossPlay;
use super::networks::Lineup;
use super::pick::pick_search;
use super::schedule::{Mix, Questions};
use crate::budget::REMEASURING;
use crate::effort;
use crate::error::Error;
use crate::monitor::Monitor;
use crate::store::{Campaign, Plan, Question, Store};

/// The margin that the headline of a close game is planned for.
const CLOSE_MARGIN: f64 = 0.02;
/// For a lopsided one it is the lead over this.
const LEAD_IN_MARGINS: f64 = 2.5;
/// Pairings differ if they vary so many times as much as chance makes them, which it seldom does.
const CLEAR_DIFFERENCE: f64 = 2.5;
/// The games for the headline, over all learners.
const HEADLINE_GAMES: [f64; 2] = [160.0, 2000.0];
const VALUE_GAMES: f64 = 12_000.0;
/// The headline has at least so many times the weakest budget.
const LEAST_FACTOR: u32 = 2;
/// It has so many times that budget before it has more than so many games. Where only the balance is
/// asked about, that is enough for alpha-beta, which can see a lead quite otherwise than a short MCTS.
const DEPTH_FIRST: (u32, f64) = (8, 500.0);
const DEPTH_FIRST_ALONE: (u32, f64) = (24, 250.0);
const MOST_BUDGET: u32 = 1 << 17;
/// The pilot plays rounds of so many games, up to the most, while it has used less than its share.
const PILOT_ROUND: u64 = 16;
const PILOT_ROUNDS: u64 = 6;
const PILOT_SHARE: f64 = 0.03;

/// The plan for each seed's last generation. Seeds with the same training share one.
pub(crate) fn plans(campaign: &Campaign, monitor: &Monitor) -> Result<Vec<Plan>, Error> {
    let plan = |(number, store): (usize, &Store)| {
        let last = store.last_trained()?;
        let mut known = store.plan(&last)?;
        for (other, generation) in
            if known.is_none() { campaign.peers(number)? } else { Vec::new() }
        {
            known = known.or(campaign.seeds()[other].plan(&generation)?);
        }
        let plan = match known {
            Some(plan) => plan,
            None => {
                with_game!(&store.variant.rules, game => make(game, campaign, number, monitor))?
            }
        };
        store.record_plan(&last, plan).map(|()| plan)
    };
    let plans = campaign.seeds().iter().enumerate().map(plan).collect::<Result<_, _>>()?;
    pick_search(campaign.first(), campaign.seeds().len(), monitor).map(|()| plans)
}

/// What games at full strength are like.
struct Outlook {
    plies: f64,
    /// How many the headline needs.
    games: f64,
}

/// The budgets that are powers of two or half as much again, from the largest down to `least`.
fn budgets(least: u32) -> impl Iterator<Item = u32> {
    let all = (1..=MOST_BUDGET.ilog2()).rev().flat_map(|power| [4 << power >> 2, 3 << power >> 2]);
    all.take_while(move |&budget| budget > least).chain([least])
}

fn make<G: Encode>(
    game: &G,
    campaign: &Campaign,
    number: usize,
    monitor: &Monitor,
) -> Result<Plan, Error> {
    let (store, learners) = (&campaign.seeds()[number], campaign.seeds().len());
    let (last, settings, questions) =
        (store.last_trained()?, &store.settings, Questions::of(game, campaign.only));
    pick_search(store, learners, monitor)?;
    let search = if alphabeta::suits(game) { store.best_search()? } else { Search::Mcts };
    let weakest = settings.measure.sims[0];
    let least = Plan { search, headline: LEAST_FACTOR * weakest, values: weakest };
    let mix = |plan: &Plan| Mix::new(&settings.measure, plan, &questions);
    let most_for_values = |headline| {
        if campaign.only == Some(Question::Values) { f64::MAX } else { least.cost_at(headline) }
    };
    let (factor, few_games) =
        if campaign.only == Some(Question::Balance) { DEPTH_FIRST_ALONE } else { DEPTH_FIRST };
    let within = |effort: f64, &Outlook { plies, games }: &Outlook| {
        let [headline, values] = mix(&least).main_shares().map(|share| share * effort / plies);
        let affords = |games: f64| {
            let budget = budgets(least.headline).find(|&it| least.cost_at(it) * games <= headline);
            budget.unwrap_or(least.headline)
        };
        let headline = affords(games).max(affords(few_games).min(factor * weakest));
        let fits =
            |&sims: &u32| f64::from(sims) <= most_for_values(headline).min(values / VALUE_GAMES);
        Plan { search, headline, values: budgets(weakest).find(fits).unwrap_or(weakest) }
    };

    let mut effort = effort::measuring(settings, &last, learners);
    let plies = effort::measured_plies(&last);
    let guess = Outlook { plies, games: HEADLINE_GAMES[1] };
    let field = campaign.field(number, within(effort, &guess))?;
    let lineup = Lineup::load(game, store, &field)?;
    let players = CrossPlay::new(&lineup, &field, settings, field.plan.headline).all_round();
    let (arena, mut pilot) = (Arena::new(game, store.seed), Vec::new());
    let round_cost = |plies| PILOT_ROUND as f64 * plies * field.plan.cost_at(field.plan.headline);
    let mut outlook = guess;
    for round in 0..PILOT_ROUNDS {
        if (round + 1) as f64 * round_cost(outlook.plies) > PILOT_SHARE * effort {
            break;
        }
        let turns = round * PILOT_ROUND..(round + 1) * PILOT_ROUND;
        pilot.extend(play_numbered(
            turns,
            |_| !monitor.is_cancelled(),
            |turn| players.play(&arena, !turn, turn, None),
        ));
        monitor.check()?;
        outlook = Outlook::of(game, &pilot);
    }

    // New networks must be measured with as many games as the earlier ones, in the time that is added.
    let mut plan = within(effort, &outlook);
    if let Some(earlier) = store.measurements()?.into_iter().max_by_key(|it| it.games) {
        let learned = |generation| effort::learning(settings, generation, learners);
        let added =
            (learned(&last) - learned(&earlier.generation)) * REMEASURING / (1.0 - REMEASURING);
        let moves = (earlier.games * learners as u64) as f64 * outlook.plies;
        let as_before = mix(&store.plan(&earlier.generation)?.unwrap_or(least)).mean_cost();
        let most = if added > 0.0 { as_before.max(added.min(effort) / moves) } else { f64::MAX };
        while plan != least && mix(&plan).mean_cost() > most {
            effort *= 0.8;
            plan = within(effort, &outlook);
        }
    }
    Ok(plan)
}

impl Outlook {
    fn of<G: Encode>(game: &G, pilot: &[Played]) -> Self {
        let mean = |figure: &dyn Fn(&Played) -> f64| {
            pilot.iter().map(figure).sum::<f64>() / pilot.len() as f64
        };
        let (plies, par) =
            (mean(&|it| it.record.moves.len() as f64), 1.0 / game.seating().sides() as f64);
        let score = |it: &Played| it.record.scores.as_ref().map_or(par, |scores| scores[0].into());
        let centre = mean(&score);
        let deviation = mean(&|it| (score(it) - centre).powi(2)).sqrt();
        // A lead that chance could well have given counts for nothing.
        let lead = (centre - par).abs() - deviation / (pilot.len() as f64).sqrt();
        let mut pairings = BTreeMap::<_, Vec<_>>::new();
        for it in pilot {
            pairings.entry((&it.record.learners, &it.record.networks)).or_default().push(score(it));
        }
        let spread = clear_spread(&pairings.into_values().collect::<Vec<_>>());
        let games = match game.payoff() {
            Some(_) => HEADLINE_GAMES[1],
            None => {
                (1.96 * deviation / CLOSE_MARGIN.max(lead.max(spread) / LEAD_IN_MARGINS)).powi(2)
            }
        };
        Self { plies: plies.max(1.0), games: games.clamp(HEADLINE_GAMES[0], HEADLINE_GAMES[1]) }
    }
}

/// The standard deviation between groups of scores, or 0 unless it is clear, by analysis of variance.
fn clear_spread(groups: &[Vec<f64>]) -> f64 {
    let squares = |scores: &[f64]| {
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>()
    };
    let (all, count) = (groups.concat(), groups.len() as f64);
    let (games, inside) = (all.len() as f64, groups.iter().map(|it| squares(it)).sum::<f64>());
    let (between, within) = ((squares(&all) - inside) / (count - 1.0), inside / (games - count));
    let is_clear = count > 1.0 && games >= 4.0 * count && between > CLEAR_DIFFERENCE * within;
    if is_clear { ((between - within) * count / games).sqrt() } else { 0.0 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_clear_spread_between_pairings_counts() {
        let spread = |wins: [usize; 4]| {
            super::clear_spread(&wins.map(|wins| (0..6).map(|game| (game < wins).into()).collect()))
        };
        assert_eq!(spread([2, 3, 4, 3]), 0.0);
        assert!((0.5..0.6).contains(&spread([0, 6, 6, 0])));
    }

    #[test]
    fn budgets_fall_in_small_steps_to_the_least() {
        let all: Vec<_> = super::budgets(100).collect();
        assert_eq!(
            (all[0], &all[all.len() - 5..]),
            (super::MOST_BUDGET, &[384, 256, 192, 128, 100][..])
        );
    }
}

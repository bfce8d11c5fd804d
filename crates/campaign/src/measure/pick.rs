//! Picking the search that a campaign's network plays best with, by short matches.
//!
//! Their budgets are counts, so the pick repeats as the rest of a campaign does.

use dasapada_engine::{Agent, Search};
use dasapada_net::Encode;
use dasapada_rules::with_game;
use dasapada_search::alphabeta;
use dasapada_selfplay::{Arena, play_numbered};

use crate::error::Error;
use crate::monitor::Monitor;
use crate::snapshot::Snapshot;
use crate::store::{Challenge, Pick, Store};

/// The first holds the title, and the others challenge in turn.
const CANDIDATES: [Search; 3] = [Search::AlphaBeta, Search::Cautious, Search::Mcts];
/// The matches may take this share of the simulations that learning took, or half of it if that was
/// shared between learners.
const SHARE: f64 = 0.04;
/// These take about the same time.
const SIMS: u32 = 400;
const NODES: u32 = 600;
/// A match is played in rounds of so many pairs of games, and has one round or more, up to the most.
const ROUND_PAIRS: u64 = 4;
const MOST_ROUNDS: u64 = 32;
/// A challenger must lead by so many standard errors.
const CLEAR_LEAD: f64 = 2.0;
/// MCTS must also score this much. Alpha-beta gains about that on it with ten times the nodes, and
/// any real clock gives more.
const MCTS_SCORE: f64 = 0.8;

/// Picks for the last generation, unless that is done, or its learning was too short to pay for it.
pub(super) fn pick_search(store: &Store, learners: usize, monitor: &Monitor) -> Result<(), Error> {
    with_game!(&store.variant.rules, game => pick_for(game, store, learners, monitor))
}

fn pick_for<G: Encode>(
    game: &G,
    store: &Store,
    learners: usize,
    monitor: &Monitor,
) -> Result<(), Error> {
    let last = store.last_trained()?;
    let learned = last.games as f64 * (learners as f64 / 2.0).max(1.0);
    let in_training_games = SHARE * learned * f64::from(store.settings.search.sims);
    let games = in_training_games / f64::from(SIMS) / (CANDIDATES.len() - 1) as f64;
    let rounds = (games as u64 / (2 * ROUND_PAIRS)).min(MOST_ROUNDS);
    if rounds == 0
        || !alphabeta::suits(game)
        || store.pick()?.is_some_and(|pick| pick.generation == last.number)
    {
        return Ok(());
    }
    let (arena, network) = (Arena::new(game, store.seed), Snapshot::load(store, game, &last)?);
    let agent = |search| {
        let budget = if search == Search::Mcts { SIMS } else { NODES };
        Agent { search, ..network.agent(store.settings.search.with_sims(budget)) }
    };
    let mut pick = Pick { generation: last.number, search: CANDIDATES[0], matches: Vec::new() };
    for &challenger in &CANDIDATES[1..] {
        let (holder, mut pairs) = (pick.search, Vec::new());
        let play = |number| {
            let (agents, side) = ([challenger, holder].map(agent), number as usize % 2);
            let played =
                arena.match_game(number, number / 2, agents, side, &store.settings.selfplay);
            played.record.scores.map_or(0.5, |scores| f64::from(scores[side]))
        };
        for round in 0..rounds {
            let numbers = 2 * ROUND_PAIRS * round..2 * ROUND_PAIRS * (round + 1);
            let scores = play_numbered(numbers, |_| !monitor.is_cancelled(), play);
            monitor.check()?;
            pairs.extend(scores.chunks(2).map(|pair| pair.iter().sum::<f64>() / 2.0));
            if lead(&pairs) <= -CLEAR_LEAD {
                break;
            }
        }
        let (games, score) =
            (2 * pairs.len() as u64, pairs.iter().sum::<f64>() / pairs.len() as f64);
        pick.matches.push(Challenge { holder, challenger, games, score });
        if lead(&pairs) >= CLEAR_LEAD && (challenger != Search::Mcts || score >= MCTS_SCORE) {
            pick.search = challenger;
        }
    }
    store.record_pick(pick)
}

/// How far these scores of pairs of games are above a half, in the standard errors of an even match.
fn lead(pairs: &[f64]) -> f64 {
    let leads = pairs.iter().map(|score| score - 0.5);
    leads.clone().sum::<f64>()
        / leads.map(|lead| lead * lead).sum::<f64>().sqrt().max(f64::MIN_POSITIVE)
}

#[cfg(test)]
mod tests {
    use super::{CLEAR_LEAD, lead};

    #[test]
    fn only_a_lead_that_chance_would_seldom_give_is_clear() {
        assert!(lead(&[1.0; 4]) >= CLEAR_LEAD && lead(&[0.0; 4]) <= -CLEAR_LEAD);
        assert!(lead(&[1.0, 1.0, 1.0, 0.5]) < CLEAR_LEAD);
        assert_eq!([lead(&[0.5; 8]), lead(&[1.0, 0.0, 0.75, 0.25])], [0.0; 2]);
    }
}

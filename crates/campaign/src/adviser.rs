//! A campaign's network as a player that is asked for one move at a time.

use std::time::{Duration, Instant};

use dasapada_net::{Encode, NetEvaluator};
use dasapada_rules::{Actor, Line};
use dasapada_search::{Searcher, find_mate};
use dasapada_selfplay::Arena;

use crate::learner::Snapshot;
use crate::{Campaign, Error};

/// The simulations between two looks at the clock.
const SLICE: u64 = 32;
/// A search of unknown length has the constants of one this long.
const LONG: u32 = 10_000;
/// The simulations before a search for a mate, so that there is a sound move if that is stopped.
const SIMS_BEFORE_MATE: u64 = 1024;
/// Where a search ends that has no limit but a depth or a mate.
const MOST_SIMS: u64 = 300_000;
const MOST_MATE_NODES: u64 = 50_000_000;
/// The bytes of a search tree, unless the user sets another size.
pub const DEFAULT_MEMORY: usize = 128 << 20;

/// The last network of a campaign.
pub struct Mind<'g, G: Encode> {
    arena: Arena<'g, G>,
    snapshot: Snapshot,
    search: dasapada_search::Settings,
}

/// When a search ends, and which moves it considers.
pub struct Limits<M> {
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// The length of the principal variation.
    pub depth: Option<u32>,
    /// Look for the quickest win in so many moves.
    pub mate: Option<u32>,
    /// Some of the legal moves, in place of all.
    pub moves: Option<Vec<M>>,
}

/// What a search has found so far.
pub struct Advice<M> {
    /// The best move, and then the play that is expected.
    pub pv: Vec<M>,
    /// What the mover can expect, from 0 to 1.
    pub score: f32,
    /// If that is proven, the plies to the end of the game.
    pub plies_left: Option<u32>,
    pub nodes: u64,
    /// The share of its memory that the tree takes.
    pub fullness: Option<f32>,
}

/// A search that keeps its tree from move to move.
pub struct Adviser<'a, G: Encode>(Searcher<'a, G, NetEvaluator<'a, G>>);

impl Campaign {
    pub fn mind<'g, G: Encode>(&self, game: &'g G) -> Result<Mind<'g, G>, Error> {
        let snapshot = Snapshot::load(self, game, &self.trained_generations()?.1)?;
        Ok(Mind { arena: Arena::new(game, self.seed), snapshot, search: self.settings.search })
    }
}

impl<G: Encode> Mind<'_, G> {
    /// How many games it has learned from.
    pub fn experience(&self) -> u64 {
        self.snapshot.games
    }

    /// `sims` is the usual length of its searches, if that is known.
    pub fn adviser(&self, sims: Option<u32>) -> Adviser<'_, G> {
        Adviser(
            self.arena.searcher(&self.snapshot.agent(self.search.with_sims(sims.unwrap_or(LONG)))),
        )
    }
}

impl<G: Encode> Adviser<'_, G> {
    /// Forgets the tree, and keeps the next within `bytes`.
    pub fn set_memory(&mut self, bytes: usize) {
        self.0.set_memory(bytes);
    }

    pub fn forget(&mut self) {
        self.0.forget();
    }

    /// Searches within `limits`, for as long as `go_on` accepts what has been found. It stops
    /// sooner if the result is proven. `None` if no player has a move.
    ///
    /// Elsewhere a draw must often be claimed, so there is advice after one too.
    pub fn advise(
        &mut self,
        line: &Line<G>,
        limits: &Limits<G::Move>,
        go_on: &mut dyn FnMut(&Advice<G::Move>) -> bool,
    ) -> Option<Advice<G::Move>> {
        let (game, searcher, started) = (line.game(), &mut self.0, Instant::now());
        let Actor::Player(mover) = game.actor(line.position()) else { return None };
        let moves = limits.moves.clone().unwrap_or_else(|| line.moves_past_draws());
        moves.first()?;
        let afresh = Line::new(game, line.position().clone());
        let Some(line) = [line, &afresh].into_iter().find(|line| line.outcome().is_none()) else {
            let pv = vec![searcher.best_without_search(line.position(), &moves, mover)?];
            return Some(Advice { pv, score: 0.5, plies_left: None, nodes: 1, fullness: None });
        };
        searcher.set_root(line, limits.moves.as_deref());

        let most_nodes = limits.nodes.unwrap_or(u64::MAX);
        let mut goes_on = |advice: &Advice<G::Move>| {
            advice.nodes < most_nodes
                && limits.time.is_none_or(|time| started.elapsed() < time)
                && go_on(advice)
        };
        // A depth or a mate may never be reached, so alone they don't keep a search going for ever.
        let is_capped = limits.nodes.is_none()
            && limits.time.is_none()
            && limits.depth.or(limits.mate).is_some();
        let (mut mate, mut nodes, mut sims) = (limits.mate, 0, 0);
        loop {
            let slice = SLICE.min(most_nodes.saturating_sub(nodes)) as u32;
            let choice = searcher.think_on(|run| run < slice);
            let (score, solved, run) = (choice.values.scores()[mover], choice.solved, choice.sims);
            (nodes, sims) = (nodes + u64::from(run), sims + u64::from(run));
            let mut advice = Advice {
                pv: searcher.principal_variation(),
                score,
                plies_left: solved.then(|| searcher.plies_left()),
                nodes,
                fullness: searcher.fullness(),
            };
            if let Some(mate) =
                mate.take_if(|_| solved || sims >= SIMS_BEFORE_MATE.min(most_nodes / 2))
            {
                let plies = mate.saturating_mul(2).saturating_sub(1);
                let (found, visited) = find_mate(line, &moves, plies, &mut |visited| {
                    advice.nodes = nodes + visited;
                    goes_on(&advice) && !(is_capped && visited >= MOST_MATE_NODES)
                });
                nodes += visited;
                advice.nodes = nodes;
                if let Some(pv) = found {
                    return Some(Advice {
                        plies_left: Some(pv.len() as u32),
                        pv,
                        score: 1.0,
                        ..advice
                    });
                }
            }
            let is_deep = limits.depth.is_some_and(|depth| advice.pv.len() >= depth as usize);
            let is_spent = run < slice || (is_capped && sims >= MOST_SIMS);
            if solved || is_deep || is_spent || !goes_on(&advice) {
                return Some(advice);
            }
        }
    }
}

//! A network with Monte Carlo tree search (MCTS) as a player.

use std::time::{Duration, Instant};

use dasapada_net::{Encode, NetEvaluator};
use dasapada_rules::random::Random;
use dasapada_rules::{Actor, GameState};
use dasapada_search::{Choice, Searcher};

use super::{Agent, mate};
use crate::{Analysis, EngineError, History, Limits, Player};

/// From this many simulations on, PUCT at the root plays better than Gumbel search.
const LONG_SEARCH: u32 = 200;
/// The simulations between two reports of an analysis.
const SLICE: u64 = 32;
/// Where a search ends that has no limit but a depth or a mate.
const MOST_SIMS: u64 = 300_000;

/// A long search keeps its tree from move to move.
pub(crate) struct Mcts<'a, G: Encode> {
    searcher: Searcher<'a, G, NetEvaluator<'a, G>>,
    sims: u32,
    /// The time for a move, which replaces `sims`.
    time: Option<Duration>,
    experience: u64,
}

impl<'a, G: Encode> Mcts<'a, G> {
    pub fn new(game: &'a G, evaluator: NetEvaluator<'a, G>, agent: &Agent) -> Self {
        let &Agent { settings, time, experience, memory, .. } = agent;
        let mut searcher = Searcher::new(game, evaluator, settings);
        memory.into_iter().for_each(|bytes| searcher.set_memory(bytes));
        Self { searcher, sims: settings.sims, time, experience }
    }
}

impl<G: Encode> Player<G> for Mcts<'_, G> {
    fn new_game(&mut self) -> Result<(), EngineError> {
        self.searcher.forget();
        Ok(())
    }

    /// Gumbel search suits a small budget, and is the one that noise can vary.
    fn choose(
        &mut self,
        history: &History<G>,
        noise: f32,
        random: &mut Random,
    ) -> Result<Choice<'_, G::Move>, EngineError> {
        let (line, budget) = (history.line(), self.sims);
        Ok(match self.time.map(|time| Instant::now() + time) {
            Some(end) => self.searcher.think(line, |sims| sims % 16 > 0 || Instant::now() < end),
            None if noise == 0.0 && budget >= LONG_SEARCH => {
                self.searcher.think(line, |sims| sims < budget)
            }
            None => self.searcher.search(line, noise, random),
        })
    }

    fn analyse(
        &mut self,
        history: &History<G>,
        limits: &Limits<G::Move>,
        go_on: &mut dyn FnMut(&Analysis<G::Move>) -> bool,
    ) -> Result<Option<Analysis<G::Move>>, EngineError> {
        let (line, searcher, started) = (history.line(), &mut self.searcher, Instant::now());
        let game = line.game();
        let Actor::Player(mover) = game.actor(line.position()) else { return Ok(None) };
        let moves = limits.moves.clone().unwrap_or_else(|| line.moves_past_draws());
        if moves.is_empty() {
            return Ok(None);
        }
        let afresh = GameState::new(game, line.position().clone());
        let Some(line) = [line, &afresh].into_iter().find(|line| line.outcome().is_none()) else {
            return Ok(searcher
                .best_without_search(line.position(), &moves, mover)
                .map(Analysis::of));
        };
        searcher.set_root(line, limits.moves.as_deref());

        let most_nodes = limits.nodes.unwrap_or(u64::MAX);
        let mut goes_on = |analysis: &Analysis<G::Move>| {
            analysis.nodes < most_nodes
                && limits.time.is_none_or(|time| started.elapsed() < time)
                && go_on(analysis)
        };
        let (mut mate, mut nodes, mut sims) = (limits.mate, 0, 0);
        loop {
            let slice = SLICE.min(most_nodes.saturating_sub(nodes)) as u32;
            let Choice { solved, sims: run, .. } = searcher.think_on(|run| run < slice);
            let left = most_nodes.saturating_sub(nodes + u64::from(run));
            let (lines, more) =
                searcher.variations(limits.lines, mover, left.try_into().unwrap_or(u32::MAX));
            (nodes, sims) = (nodes + u64::from(run + more), sims + u64::from(run + more));
            let mut analysis =
                Analysis { lines, nodes, deepest: None, fullness: searcher.fullness() };
            if mate.take_if(|_| solved || sims >= mate::NODES_BEFORE.min(most_nodes / 2)).is_some()
            {
                if mate::seek(line, &moves, limits, &mut analysis, &mut goes_on) {
                    return Ok(Some(analysis));
                }
                nodes = analysis.nodes;
            }
            let is_deep = limits.depth.is_some_and(|depth| analysis.lines[0].depth >= depth);
            let is_spent = run < slice || (limits.are_open() && sims >= MOST_SIMS);
            if solved || is_deep || is_spent || !goes_on(&analysis) {
                return Ok(Some(analysis));
            }
        }
    }

    fn experience(&self) -> u64 {
        self.experience
    }

    fn sims(&self) -> Option<u32> {
        self.time.is_none().then_some(self.sims)
    }
}

//! A network with alpha-beta search as a player.
//!
//! Further threads search the same position, and help only through the table that they share
//! (Lazy SMP).

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use dasapada_net::{Encode, NetEvaluator};
use dasapada_rules::random::Random;
use dasapada_rules::{GameState, Scores};
use dasapada_search::Choice;
use dasapada_search::alphabeta::{AlphaBeta, MAX_DEPTH, Pruning, Table};

use super::{Agent, mate};
use crate::{Analysis, EngineError, History, Limits, Player};

/// Unless its size is given, the table has so many bytes for each node of a move, within these bounds.
const BYTES_A_NODE: usize = 128;
const TABLE_BYTES: [usize; 2] = [1 << 16, 1 << 26];
/// However little time there is, a search has so many nodes.
const LEAST_NODES: u64 = 64;
/// The nodes between two reports within an iteration.
const SLICE: u64 = 256;
/// Where a search ends that found no mate, and has no other limit.
const NODES_AFTER_MATE: u64 = 500_000;
/// Pruning may hide a quicker win, so the search of a proven result goes this much deeper than its end.
const PLIES_PAST_THE_END: u32 = 8;

type Searcher<'a, G> = AlphaBeta<'a, G, NetEvaluator<'a, G>>;

pub(crate) struct AlphaBetaPlayer<'a, G: Encode> {
    main: Searcher<'a, G>,
    helpers: Vec<Searcher<'a, G>>,
    table: Arc<Table>,
    /// Whether the table is still empty, which spares clearing it.
    is_fresh: bool,
    nodes: u64,
    /// The time for a move, which replaces `nodes`.
    time: Option<Duration>,
    experience: u64,
}

impl<'a, G: Encode> AlphaBetaPlayer<'a, G> {
    pub fn new(
        game: &'a G,
        evaluator: impl Fn() -> NetEvaluator<'a, G>,
        pruning: Pruning,
        agent: &Agent,
    ) -> Self {
        let &Agent { settings, tunables, time, experience, memory, threads, .. } = agent;
        let fitting = (settings.sims as usize)
            .saturating_mul(BYTES_A_NODE)
            .clamp(TABLE_BYTES[0], TABLE_BYTES[1]);
        let table = Arc::new(Table::new(memory.unwrap_or(fitting)));
        let searcher = |_| AlphaBeta::new(game, evaluator(), pruning, *tunables, table.clone());
        let (main, helpers) = (searcher(0), (1..threads).map(searcher).collect());
        Self { main, helpers, table, is_fresh: true, nodes: settings.sims.into(), time, experience }
    }
}

/// Searches until `is_stopped`, and adds its nodes to `total`.
fn help<G: Encode>(
    searcher: &mut Searcher<G>,
    state: &GameState<G>,
    moves: &[G::Move],
    total: &AtomicU64,
    is_stopped: &AtomicBool,
) {
    let mut counted = 0;
    let mut go_on = |nodes| {
        if nodes >= counted + SLICE {
            total.fetch_add(nodes - std::mem::replace(&mut counted, nodes), Relaxed);
        }
        !is_stopped.load(Relaxed)
    };
    searcher.set_root(state, moves, u64::MAX);
    (1..=MAX_DEPTH).all(|depth| searcher.deepen(state.position(), depth, 1, &mut go_on));
}

/// The main thread's search. `helped` has the nodes of the others.
fn lead<G: Encode>(
    (searcher, table): (&mut Searcher<G>, &Table),
    state: &GameState<G>,
    moves: &[G::Move],
    limits: &Limits<G::Move>,
    helped: &AtomicU64,
    go_on: &mut dyn FnMut(&Analysis<G::Move>) -> bool,
) -> Analysis<G::Move> {
    let (started, mut most_nodes) = (Instant::now(), limits.nodes.unwrap_or(u64::MAX));
    let is_in_time =
        |nodes| nodes < LEAST_NODES || limits.time.is_none_or(|time| started.elapsed() < time);
    let report = |searcher: &Searcher<G>| Analysis {
        lines: searcher.variations().take(limits.lines).collect(),
        nodes: searcher.nodes() + helped.load(Relaxed),
        deepest: Some(searcher.deepest()),
        fullness: Some(table.fullness()),
    };
    searcher.set_root(state, moves, most_nodes);
    let (mut analysis, mut mate) = (report(searcher), limits.mate);
    let last = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    for depth in 1..=last {
        let is_whole = searcher.deepen(state.position(), depth, limits.lines, &mut |own| {
            analysis.nodes = own + helped.load(Relaxed);
            analysis.nodes < most_nodes
                && is_in_time(own)
                && (own == 0 || own % SLICE > 0 || go_on(&analysis))
        });
        let latest = report(searcher);
        // Lines from two iterations can't be compared.
        analysis = if is_whole || limits.lines == 1 {
            latest
        } else {
            Analysis { lines: analysis.lines, ..latest }
        };
        let is_settled = limits.depth.is_none()
            && analysis.lines.iter().all(|line| {
                line.plies_left.is_some_and(|plies| depth >= plies + PLIES_PAST_THE_END)
            });
        let has_move =
            is_settled || depth == last || analysis.nodes >= mate::NODES_BEFORE.min(most_nodes / 4);
        if is_whole && mate.take_if(|_| has_move).is_some() {
            let (before, mut is_wanted) = (analysis.nodes, true);
            let is_found = mate::seek(state, moves, limits, &mut analysis, &mut |so_far| {
                is_wanted = so_far.nodes < most_nodes && is_in_time(so_far.nodes) && go_on(so_far);
                is_wanted
            });
            if is_found || !is_wanted {
                break;
            }
            helped.fetch_add(analysis.nodes - before, Relaxed);
            if limits.are_open() && limits.depth.is_none() {
                most_nodes = analysis.nodes + NODES_AFTER_MATE;
            }
        }
        if !is_whole || is_settled || depth == last || !go_on(&analysis) {
            break;
        }
    }
    analysis
}

impl<G: Encode> Player<G> for AlphaBetaPlayer<'_, G> {
    fn new_game(&mut self) -> Result<(), EngineError> {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.table.clear();
            self.helpers.iter_mut().chain([&mut self.main]).for_each(AlphaBeta::forget);
        }
        Ok(())
    }

    /// Noise doesn't vary this search.
    fn choose(
        &mut self,
        history: &History<G>,
        _: f32,
        _: &mut Random,
    ) -> Result<Choice<'_, G::Move>, EngineError> {
        let limits = Limits::new(self.time.is_none().then_some(self.nodes), self.time);
        let analysis =
            self.analyse(history, &limits, &mut |_| true)?.expect("a game in play has a move");
        let (best, mover) =
            (&analysis.lines[0], history.line().game().viewer(history.line().position()));
        Ok(Choice {
            mv: analysis.best_move(),
            values: Scores::split(mover, best.score).into(),
            solved: best.plies_left.is_some(),
            policy: &[],
            sims: analysis.nodes.try_into().unwrap_or(u32::MAX),
        })
    }

    fn analyse(
        &mut self,
        history: &History<G>,
        limits: &Limits<G::Move>,
        go_on: &mut dyn FnMut(&Analysis<G::Move>) -> bool,
    ) -> Result<Option<Analysis<G::Move>>, EngineError> {
        let state = history.line();
        let moves = &limits.moves.clone().unwrap_or_else(|| state.moves_past_draws());
        if moves.is_empty() {
            return Ok(None);
        }
        self.is_fresh = false;
        self.table.grow_older();
        let (helped, is_stopped) = (&AtomicU64::new(0), &AtomicBool::new(false));
        Ok(Some(std::thread::scope(|scope| {
            for helper in &mut self.helpers {
                // A thread that the system refuses only makes the search slower.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || help(helper, state, moves, helped, is_stopped));
            }
            let analysis = lead((&mut self.main, &self.table), state, moves, limits, helped, go_on);
            is_stopped.store(true, Relaxed);
            analysis
        })))
    }

    fn experience(&self) -> u64 {
        self.experience
    }
}

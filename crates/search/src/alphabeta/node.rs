//! The search of one node.

use std::sync::Arc;

use dasapada_rules::{Actor, HORIZON, Searchable, Seat};

use super::correction::Corrections;
use super::estimate::Estimate;
use super::history::History;
use super::ordering::{Candidate, Moves};
use super::root::RootMove;
use super::score::{self, INFINITE, MAX_PLY, WIN, counted_from, is_proven};
use super::table::{Bound, Entry};
use super::{Pruning, Table, Tunables};
use crate::Evaluator;

/// The nodes between two calls of `go_on`.
const POLL: u64 = 16;

/// Hears how many nodes have been searched, and says whether to go on.
pub(super) type GoOn<'a> = &'a mut dyn FnMut(u64) -> bool;

/// One thread's search. Once its buffers have grown, it allocates nothing below the root.
pub struct AlphaBeta<'g, G: Searchable, E: Evaluator<G>> {
    pub(super) game: &'g G,
    pub(super) evaluator: E,
    pub(super) tunables: Tunables,
    pub(super) pruning: Pruning,
    pub(super) table: Arc<Table>,
    pub(super) history: History,
    pub(super) corrections: Corrections,
    /// By side: the logit that the best quiet move has lately had.
    pub(super) quiet_logits: [Option<f32>; 2],
    /// By ply.
    pub(super) frames: Vec<Frame<G::Move, E::Memo>>,
    /// The keys of the game so far, and from `root` on those of the line that is being searched.
    pub(super) keys: Vec<u64>,
    pub(super) root: usize,
    pub(super) root_moves: Vec<RootMove<G::Move>>,
    pub(super) root_depth: i32,
    /// The earliest ply whose position was repeated below the current node.
    repeated: usize,
    pub(super) nodes: u64,
    pub(super) most_nodes: u64,
    pub(super) deepest: usize,
    pub(super) is_stopped: bool,
}

/// What is known of one node on the current line.
pub(super) struct Frame<M, Memo> {
    pub moves: Moves<M>,
    pub memo: Memo,
    /// Whether `memo` is of this node.
    pub has_memo: bool,
    /// To move.
    pub side: usize,
    /// Its estimated score, unless the position is forcing.
    pub estimate: Option<i32>,
    /// Of the move that is being searched, or 0 for a null move.
    pub landing: u32,
    /// Of the move that last raised alpha, outside quiescence.
    pub is_best_tactical: bool,
    pub pv: Vec<M>,
}

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether the node is expected to fail high.
    pub is_cut: bool,
}

impl Task {
    #[inline]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// What a score that was found for this task says of the true one.
    #[inline]
    pub fn bound(self, score: i32) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score > self.alpha => Bound::Exact,
            _ => Bound::Upper,
        }
    }
}

/// What the search of a node has come to.
pub(super) struct Found {
    pub score: i32,
    /// The place of the move that raised alpha, if one did.
    pub best: Option<usize>,
    /// A score that no move was searched for is only an estimate, and is not stored as a bound.
    pub is_searched: bool,
}

impl Found {
    pub fn estimated(score: i32) -> Self {
        Self { score, best: None, is_searched: false }
    }
}

/// A position that is still in play, and that the table doesn't settle.
pub(super) struct Node<'p, P> {
    pub position: &'p P,
    pub ply: usize,
    pub side: usize,
    pub table_key: u64,
    pub entry: Option<Entry>,
    pub estimate: Estimate,
    /// The estimate, or the table's score where that is known to be nearer the truth.
    pub guess: i32,
    pub is_forcing: bool,
}

impl<'g, G: Searchable, E: Evaluator<G>> AlphaBeta<'g, G, E> {
    /// The game must [suit](super::suits) this search.
    pub fn new(
        game: &'g G,
        evaluator: E,
        pruning: Pruning,
        tunables: Tunables,
        table: Arc<Table>,
    ) -> Self {
        let frame = |_| Frame {
            moves: Moves::default(),
            memo: E::Memo::default(),
            has_memo: false,
            side: 0,
            estimate: None,
            landing: 0,
            is_best_tactical: false,
            pv: Vec::new(),
        };
        Self {
            game,
            evaluator,
            tunables,
            pruning,
            table,
            history: History::new(),
            corrections: Corrections::new(),
            quiet_logits: [None; 2],
            frames: (0..=MAX_PLY).map(frame).collect(),
            keys: Vec::new(),
            root: 0,
            root_moves: Vec::new(),
            root_depth: 0,
            repeated: usize::MAX,
            nodes: 0,
            most_nodes: 0,
            deepest: 0,
            is_stopped: false,
        }
    }

    #[inline]
    pub(super) fn mover(&self, position: &G::Position) -> Seat {
        match self.game.actor(position) {
            Actor::Player(mover) => mover,
            Actor::Chance => panic!("alpha-beta search needs a game without chance"),
        }
    }

    #[inline]
    pub(super) fn side(&self, position: &G::Position) -> usize {
        self.mover(position).index() % 2
    }

    /// The score of `next` for `side`, which may be to move again there.
    #[inline]
    pub(super) fn child(
        &mut self,
        side: usize,
        next: &G::Position,
        task: Task,
        go_on: GoOn,
    ) -> i32 {
        if self.side(next) == side {
            return self.search(next, task, go_on);
        }
        let turned = Task {
            alpha: -task.beta,
            beta: -task.alpha,
            is_cut: !task.is_cut && !task.is_pv(),
            ..task
        };
        -self.search(next, turned, go_on)
    }

    /// The score for the side to move, which means nothing once the search is stopped.
    fn search(&mut self, position: &G::Position, mut task: Task, go_on: GoOn) -> i32 {
        self.is_stopped = self.is_stopped
            || self.nodes >= self.most_nodes
            || (self.nodes.is_multiple_of(POLL) && !go_on(self.nodes));
        if self.is_stopped {
            return 0;
        }
        let (ply, key, mover) =
            (self.keys.len() - self.root, self.game.key(position), self.mover(position));
        let table_key = key ^ self.game.counters(position, HORIZON);
        self.table.prefetch(table_key);
        (self.nodes, self.deepest) = (self.nodes + 1, self.deepest.max(ply));
        self.frames[ply].pv.clear();
        self.frames[ply].has_memo = false;
        if let Some(outcome) = self.game.outcome(position, &self.keys) {
            return score::from_result(outcome.scores[mover], ply);
        }
        // What could be repeated once can be repeated until the rules call a draw.
        if let Some(earlier) = self.keys[self.root..].iter().position(|&other| other == key)
            && self.game.repetition_draws(position)
            && self.frames[earlier..ply].iter().all(|frame| frame.landing != 0)
        {
            self.repeated = self.repeated.min(earlier);
            return 0;
        }
        if ply == MAX_PLY {
            return self.evaluate(position, ply).score;
        }
        // No game can end sooner than with the next ply.
        let quickest = WIN - ply as i32 - 1;
        if task.alpha >= quickest || task.beta <= -quickest {
            return if task.alpha >= quickest { quickest } else { -quickest };
        }

        let entry = self
            .table
            .get(table_key)
            .map(|it| Entry { score: counted_from(it.score, -(ply as i32)), ..it });
        if let Some(entry) = entry
            && !task.is_pv()
            && entry.depth >= task.depth
            && entry.bounds(entry.score >= task.beta)
            // Such a proof may hold only on the path by which it was found.
            && !(is_proven(entry.score) && self.game.repetition_can_win())
        {
            return entry.score;
        }
        // The rest of a turn is as free as a whole one, although the rules call it forcing.
        let side = mover.index() % 2;
        let is_forcing = self.frames[ply - 1].side != side && self.game.is_forcing(position);
        let own = entry.map_or_else(|| self.evaluate(position, ply), |entry| entry.estimate);
        let estimate = self.believed(position, own, ply, side);
        let better = entry
            .filter(|entry| entry.bounds(entry.score > estimate.score) && !is_proven(entry.score));
        let guess = better.map_or(estimate.score, |entry| entry.score);
        (self.frames[ply].side, self.frames[ply].estimate) =
            (side, (!is_forcing).then_some(estimate.score));
        let node = Node { position, ply, side, table_key, entry, estimate, guess, is_forcing };

        // A node with no move from an earlier iteration is unlikely to matter.
        let is_new = entry.is_none_or(|entry| entry.best.is_none());
        if self.pruning >= Pruning::Policy
            && is_new
            && task.depth >= 4
            && (task.is_pv() || task.is_cut)
        {
            task.depth -= 1;
        }
        let repeated_before = std::mem::replace(&mut self.repeated, usize::MAX);
        self.keys.push(key);
        let Found { score, best, is_searched } = match task.depth {
            ..=0 => self.quiesce(&node, task, go_on),
            _ => match self.prune_node(&node, task, go_on) {
                Some(score) => Found::estimated(score),
                None => self.search_moves(&node, task, go_on),
            },
        };
        self.keys.pop();
        // A draw that rests on repeating a position above this one doesn't hold on other paths.
        let is_borrowed = score == 0 && self.repeated < ply;
        self.repeated = self.repeated.min(repeated_before);
        if !self.is_stopped {
            let bound = if !is_searched || is_borrowed { Bound::None } else { task.bound(score) };
            self.correct(&node, own.score, (score, bound), task.depth);
            let (score, depth) = (counted_from(score, ply as i32), task.depth.max(0));
            let depth = if bound == Bound::None { 0 } else { depth };
            self.table.put(node.table_key, Entry { score, bound, depth, estimate: own, best });
        }
        score
    }

    /// Searches the position after a move. Unless it is the node's first move, a null window and a
    /// reduced depth must show it to be better than alpha before it gets a full search.
    #[inline]
    pub(super) fn try_move(
        &mut self,
        side: usize,
        next: &G::Position,
        task: Task,
        reduction: Option<i32>,
        go_on: GoOn,
    ) -> i32 {
        let Some(reduction) = reduction else { return self.child(side, next, task, go_on) };
        let narrow = Task { beta: task.alpha + 1, ..task };
        if reduction > 0 {
            let depth = task.depth - reduction;
            let score = self.child(side, next, Task { depth, is_cut: false, ..narrow }, go_on);
            if score <= task.alpha {
                return score;
            }
        }
        let score = self.child(side, next, narrow, go_on);
        if score > task.alpha && task.is_pv() { self.child(side, next, task, go_on) } else { score }
    }

    /// Makes `mv` and its child's line the principal variation at `ply`.
    pub(super) fn extend_pv(&mut self, ply: usize, mv: G::Move) {
        let [frame, child, ..] = &mut self.frames[ply..] else {
            unreachable!("the last ply has no moves")
        };
        frame.pv.clear();
        frame.pv.push(mv);
        frame.pv.extend(&child.pv);
    }

    fn search_moves(&mut self, node: &Node<G::Position>, whole: Task, go_on: GoOn) -> Found {
        let &Node { position, ply, side, .. } = node;
        self.list_moves(position, ply, node.entry.and_then(|entry| entry.best));
        let is_improving = self.is_improving(node);
        let is_only_move =
            self.frames[ply].moves.legal.len() == 1 && (ply as i32) < 2 * self.root_depth;
        let (mut task, mut best, mut best_place) = (whole, -INFINITE, None);
        for number in 1.. {
            let widest = self.widest_gap(whole.depth, best, task.alpha);
            let Some(candidate) = self.next_move(position, ply, widest.unwrap_or(f32::INFINITY))
            else {
                break;
            };
            let Candidate { mv, place, gap, facts } = candidate;
            let reduction = self.reduction(whole, number, &candidate, is_improving);
            if widest.is_some() && !facts.is_tactical && !node.is_forcing {
                if self.is_late(whole.depth, number, is_improving) {
                    continue;
                }
                if let Some(hope) = self
                    .hope(node, whole.depth - 1 - reduction, gap)
                    .filter(|&hope| hope <= task.alpha)
                {
                    best = best.max(hope);
                    continue;
                }
            }
            self.note_try(ply, facts);
            let next = self.game.play(position, mv);
            let reduction =
                match reduction > 0 && self.side(&next) != side && self.game.is_forcing(&next) {
                    true => (reduction - self.tunables.reduction_forcing.round() as i32).max(0),
                    false => reduction,
                };
            let asked = Task { depth: whole.depth - i32::from(!is_only_move), ..task };
            let score = self.try_move(side, &next, asked, (number > 1).then_some(reduction), go_on);
            if self.is_stopped {
                break;
            }
            best = best.max(score);
            if score > task.alpha {
                (task.alpha, best_place) = (score, Some(place));
                self.frames[ply].is_best_tactical = facts.is_tactical;
                if whole.is_pv() {
                    self.extend_pv(ply, mv);
                }
                if score >= task.beta {
                    self.note_cutoff(ply, whole.depth);
                    break;
                }
            }
        }
        Found { score: best, best: best_place, is_searched: true }
    }
}

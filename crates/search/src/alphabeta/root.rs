//! The root: iterative deepening, aspiration windows, and several principal variations.

use std::cmp::Reverse;

use dasapada_rules::{GameState, HORIZON, Searchable};

use super::AlphaBeta;
use super::node::{GoOn, Task};
use super::ordering::Candidate;
use super::score::{INFINITE, WIN, expected, is_loss, is_proven, plies_left};
use crate::{Evaluator, Variation};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 120;
/// Shallower iterations have an open window, as their scores swing widely.
const ASPIRATION_DEPTH: i32 = 4;

/// A move at the root, with the latest that the search has found of it.
pub(super) struct RootMove<M> {
    /// It starts with the move.
    pv: Vec<M>,
    score: i32,
    /// The iteration that gave the score. It is 0 while the score is only the root's estimate.
    depth: u32,
    candidate: Candidate<M>,
}

impl<G: Searchable, E: Evaluator<G>> AlphaBeta<'_, G, E> {
    /// Forgets which moves have done well, and how estimates have erred. The table is its owner's to clear.
    pub fn forget(&mut self) {
        self.history.clear();
        self.corrections.clear();
        self.quiet_logits = [None; 2];
    }

    /// Prepares a search of at most so many nodes, among `moves`, which are one or more legal ones.
    pub fn set_root(&mut self, state: &GameState<G>, moves: &[G::Move], most_nodes: u64) {
        let position = state.position();
        self.keys.clear();
        self.keys.extend(state.history());
        self.root = self.keys.len();
        self.keys.push(self.game.key(position));
        (self.nodes, self.most_nodes, self.deepest, self.is_stopped) = (0, most_nodes, 0, false);
        let estimate = self.evaluate(position, 0).score;
        (self.frames[0].side, self.frames[0].estimate) = (self.side(position), Some(estimate));
        let known = self.table.get(self.game.key(position) ^ self.game.counters(position, HORIZON));
        self.list_moves(position, 0, known.and_then(|entry| entry.best));
        self.root_moves.clear();
        while let Some(next) = self.next_move(position, 0, f32::INFINITY) {
            if !moves.contains(&next.mv) {
                continue;
            }
            // However few its nodes, a search takes a win in one.
            let outcome = self.game.outcome(&self.game.play(position, next.mv), &self.keys);
            let wins = outcome.is_some_and(|outcome| outcome.scores[self.mover(position)] == 1.0);
            let (score, depth) = if wins { (WIN - 1, 1) } else { (estimate, 0) };
            self.root_moves.push(RootMove { pv: vec![next.mv], score, depth, candidate: next });
        }
        self.root_moves.sort_by_key(|found| Reverse(found.score));
    }

    /// One for each move at the root, the best first.
    pub fn variations(&self) -> impl Iterator<Item = Variation<G::Move>> {
        self.root_moves.iter().map(|&RootMove { ref pv, score, depth, .. }| Variation {
            moves: pv.clone(),
            score: expected(score),
            plies_left: plies_left(score),
            depth,
        })
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The plies of the longest line so far.
    pub fn deepest(&self) -> u32 {
        self.deepest as u32
    }

    /// One iteration, which finds the scores of the best so many `lines`. `position` is the root.
    /// `go_on` is often asked, with the nodes so far. Returns whether the iteration was finished; if
    /// not, what it had found still counts.
    pub fn deepen(
        &mut self,
        position: &G::Position,
        depth: u32,
        lines: usize,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> bool {
        self.root_depth = depth as i32;
        for line in 0..lines.min(self.root_moves.len()) {
            self.find_line(position, line, go_on);
            if self.is_stopped {
                return false;
            }
            self.root_moves[..=line].sort_by_key(|found| Reverse(found.score));
        }
        true
    }

    /// Brings the best of the moves from `first` on to that place.
    fn find_line(&mut self, position: &G::Position, first: usize, go_on: GoOn) {
        let (last, depth) = (self.root_moves[first].score, self.root_depth);
        let mut width = if depth < ASPIRATION_DEPTH || is_proven(last) {
            2 * INFINITE
        } else {
            self.tunables.aspiration as i32
        };
        let (mut alpha, mut beta) = (last - width, last + width);
        loop {
            let task = Task {
                depth,
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
                is_cut: false,
            };
            let score = self.search_root(position, first, task, is_loss(last), go_on);
            width += width / 2;
            match score {
                _ if self.is_stopped => return,
                _ if score <= task.alpha => alpha = score - width,
                _ if score >= task.beta => beta = score + width,
                _ => return,
            }
        }
    }

    fn search_root(
        &mut self,
        position: &G::Position,
        first: usize,
        whole: Task,
        was_lost: bool,
        go_on: GoOn,
    ) -> i32 {
        let (side, mut task, mut best) =
            (self.side(position), Task { depth: whole.depth - 1, ..whole }, -INFINITE);
        self.frames[0].moves.tried.clear();
        for index in first..self.root_moves.len() {
            let candidate @ Candidate { mv, gap, facts, .. } = self.root_moves[index].candidate;
            if self.widest_gap(whole.depth, best, task.alpha).is_some_and(|widest| gap > widest) {
                continue;
            }
            let reduction = (index > first).then(|| {
                self.reduction(
                    Task { alpha: task.alpha, ..whole },
                    index - first + 1,
                    &candidate,
                    true,
                )
            });
            self.note_try(0, facts);
            let next = self.game.play(position, mv);
            let score = self.try_move(side, &next, task, reduction, go_on);
            if self.is_stopped {
                // The moves before this one have just been found to lose, and this one may not.
                if is_loss(best) && !was_lost {
                    self.root_moves[first..=index].rotate_right(1);
                }
                break;
            }
            best = best.max(score);
            if score > task.alpha {
                self.extend_pv(0, mv);
                let mut pv = self.frames[0].pv.clone();
                pv.extend(if pv.len() == 1 { self.likely_reply(&next) } else { None });
                self.root_moves[index] = RootMove {
                    pv,
                    score,
                    depth: whole.depth as u32,
                    candidate: Candidate { gap: 0.0, ..candidate },
                };
                self.root_moves[first..=index].rotate_right(1);
                task.alpha = score;
                if score >= task.beta {
                    break;
                }
            }
        }
        best
    }

    /// The policy's choice after a move at the root, for a line that would else end there and leave
    /// nothing to ponder on.
    fn likely_reply(&mut self, next: &G::Position) -> Option<G::Move> {
        if self.game.outcome(next, &self.keys).is_some() {
            return None;
        }
        (self.frames[1].has_memo, self.frames[1].estimate) = (false, None);
        self.list_moves(next, 1, None);
        self.next_move(next, 1, f32::INFINITY).map(|reply| reply.mv)
    }
}

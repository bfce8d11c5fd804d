//! Which nodes and moves are searched less deeply, or not at all.

use dasapada_rules::Searchable;

use super::node::{GoOn, Node, Task};
use super::ordering::Candidate;
use super::score::{WIN, is_loss, is_proven};
use super::{AlphaBeta, Pruning};
use crate::Evaluator;

/// Above this depth, no move or node is pruned by its estimate alone.
const FUTILE_DEPTH: i32 = 8;
/// Once a win in so many plies is known, the search for a quicker one is small enough to reduce nothing.
const QUICK_WIN: i32 = 5;

impl<G: Searchable, E: Evaluator<G>> AlphaBeta<'_, G, E> {
    /// Whether the mover's estimate has risen since it last had one.
    pub(super) fn is_improving(&self, node: &Node<G::Position>) -> bool {
        let own =
            self.frames[..node.ply].iter().rev().take(4).filter(|frame| frame.side == node.side);
        !node.is_forcing
            && own
                .filter_map(|frame| frame.estimate)
                .next()
                .is_none_or(|old| node.estimate.score > old)
    }

    /// A score for a node that is so far above beta that its moves need no search.
    pub(super) fn prune_node(
        &mut self,
        node: &Node<G::Position>,
        task: Task,
        go_on: GoOn,
    ) -> Option<i32> {
        if self.pruning < Pruning::Value || task.is_pv() || node.is_forcing || is_proven(task.beta)
        {
            return None;
        }
        let (lead, tunables) = ((node.guess - task.beta) as f32, &self.tunables);
        let plies = task.depth as f32 - if self.is_improving(node) { 0.7 } else { 0.0 };
        let spreads =
            tunables.reverse_futility_spread + tunables.reverse_futility_spread_ply * plies;
        let margin = tunables.reverse_futility_base
            + tunables.reverse_futility_ply * plies
            + spreads * node.estimate.down();
        if task.depth <= FUTILE_DEPTH && lead >= margin.max(0.0) {
            return Some(task.beta + lead as i32 / 2);
        }
        if task.depth < 3 || lead < tunables.null_margin || self.frames[node.ply - 1].landing == 0 {
            return None;
        }
        let depth =
            (task.depth - (tunables.null_reduction + task.depth as f32 / 4.0) as i32).max(0);
        let passed = self.game.after_null_move(node.position)?;
        self.frames[node.ply].landing = 0;
        let score = self.child(node.side, &passed, Task { depth, is_cut: true, ..task }, go_on);
        (score >= task.beta).then_some(if is_proven(score) { task.beta } else { score })
    }

    /// The widest gap that is searched at `depth`, unless no move may be pruned. None may until the
    /// `best` so far is known not to lose, so a proven result is a true one. Nor may any once `alpha` is
    /// a win, as estimates say nothing of which moves win sooner.
    #[inline]
    pub(super) fn widest_gap(&self, depth: i32, best: i32, alpha: i32) -> Option<f32> {
        (self.pruning >= Pruning::Policy && !is_loss(best) && !is_loss(-alpha))
            .then_some(self.tunables.gap_base + self.tunables.gap_ply * depth as f32)
    }

    /// Whether a quiet move with this `number`, from 1, comes too late to be searched.
    #[inline]
    pub(super) fn is_late(&self, depth: i32, number: usize, is_improving: bool) -> bool {
        let most = self.tunables.late_base + self.tunables.late_growth * (depth * depth) as f32;
        (number - 1) as f32 > most * if is_improving { 1.0 } else { 0.7 }
    }

    /// The most that a quiet move is taken to reach with so much `depth` after it, if it may be
    /// pruned for that.
    #[inline]
    pub(super) fn hope(&self, node: &Node<G::Position>, depth: i32, gap: f32) -> Option<i32> {
        let tunables = &self.tunables;
        let applies =
            self.pruning >= Pruning::Value && depth < FUTILE_DEPTH && gap >= tunables.futility_gap;
        let spreads = tunables.futility_spread + tunables.futility_spread_ply * depth as f32;
        let margin = tunables.futility_base
            + tunables.futility_ply * depth as f32
            + spreads * node.estimate.up();
        applies.then_some(node.estimate.score + margin as i32)
    }

    /// The plies by which the search of the move with this `number`, from 1, is cut at first.
    pub(super) fn reduction(
        &self,
        task: Task,
        number: usize,
        candidate: &Candidate<G::Move>,
        is_improving: bool,
    ) -> i32 {
        if self.pruning < Pruning::Policy
            || number == 1
            || task.depth < 2
            || task.alpha >= WIN - QUICK_WIN
        {
            return 0;
        }
        let tunables = &self.tunables;
        let plies = tunables.reduction_base
            + tunables.reduction_late * (task.depth as f32).ln() * (number as f32).ln()
            + tunables.reduction_gap * candidate.gap
            + if task.is_cut { tunables.reduction_cut } else { 0.0 }
            - if task.is_pv() { tunables.reduction_pv } else { 0.0 }
            - if candidate.facts.is_tactical { tunables.reduction_tactical } else { 0.0 }
            + if is_improving { 0.0 } else { tunables.reduction_worsening };
        (plies as i32).clamp(0, task.depth - 1)
    }
}

//! The best lines in the tree of a long search.

use dasapada_rules::{Actor, Game, Seat};

use super::Searcher;
use super::tree::{Edge, Node, ROOT};
use crate::{Evaluator, Variation};

/// A line that is to be shown gets at least the best one's visits over this.
const LESSER_VISITS: u32 = 4;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// The best so many lines for `mover` that [`Self::think`] has found, as far as it has looked or
    /// up to a throw. PUCT would neglect all but the first, so this visits them more, with up to
    /// `most_sims`. It returns those simulations too.
    pub fn variations(
        &mut self,
        count: usize,
        mover: Seat,
        most_sims: u32,
    ) -> (Vec<Variation<G::Move>>, u32) {
        let best = *self.best_edge(ROOT, mover);
        let mut others: Vec<_> =
            self.tree.edges(ROOT).iter().filter(|edge| count > 1 && edge.mv != best.mv).collect();
        others.sort_by(|a, b| self.trust(ROOT, b, mover).total_cmp(&self.trust(ROOT, a, mover)));
        let others: Vec<_> =
            others.iter().take(count.saturating_sub(1)).map(|edge| edge.mv).collect();
        let mut lines = vec![self.variation(&best, mover)];
        // A better move may yet be found, unless the root is solved too.
        lines[0].plies_left =
            lines[0].plies_left.filter(|_| self.tree.nodes[ROOT].bounds.is_exact());
        let visits = self.tree.child(&best).map_or(0, |child| child.visits) / LESSER_VISITS;
        let mut sims = 0;
        for mv in others {
            let (edge, run) = self.visit(mv, visits, most_sims - sims);
            lines.push(self.variation(&edge, mover));
            sims += run;
        }
        lines[1..].sort_by(|a, b| b.score.total_cmp(&a.score));
        (lines, sims)
    }

    /// Gives one of the root's moves more than so many `visits`, unless it is solved.
    fn visit(&mut self, mv: G::Move, visits: u32, most_sims: u32) -> (Edge<G::Move>, u32) {
        let mut sims = 0;
        loop {
            self.tree.make_room();
            let root = &self.tree.nodes[ROOT];
            let (untried, mut edges) = (root.edges.start + root.tried, root.edges.clone());
            let index =
                edges.find(|&index| self.tree.edges[index].mv == mv).expect("it is a root move");
            let edge = self.tree.edges[index];
            let is_done = |child: &Node| child.visits > visits || child.bounds.is_exact();
            if self.tree.child(&edge).is_some_and(is_done) || sims > visits || sims == most_sims {
                return (edge, sims);
            }
            // The edges that have children come first.
            self.tree.edges.swap(index, index.min(untried));
            self.simulate(index.min(untried));
            sims += 1;
        }
    }

    fn variation(&self, first: &Edge<G::Move>, mover: Seat) -> Variation<G::Move> {
        let (mut moves, mut next) = (vec![first.mv], first.child);
        while let Some(node) =
            next.map(|node| node as usize).filter(|&node| !self.tree.edges(node).is_empty())
            && let Actor::Player(mover) = self.tree.nodes[node].actor
        {
            let edge = self.best_edge(node, mover);
            moves.push(edge.mv);
            next = edge.child;
        }
        let child = self.tree.child(first);
        Variation {
            score: child.unwrap_or(&self.tree.nodes[ROOT]).mean.scores()[mover],
            plies_left: child
                .filter(|child| child.bounds.is_exact())
                .map(|child| child.distance + 1),
            depth: moves.len() as u32,
            moves,
        }
    }
}

//! The root of a long search for the best move: PUCT as below it, on what is left of the last tree.

use dasapada_rules::{Actor, Game, Line, Player};

use crate::tree::{Edge, ROOT};
use crate::{Choice, Evaluator, Searcher};

/// A tree stops growing here, at about half a gigabyte.
const MOST_NODES: usize = 300_000;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Chooses a move, with simulations for as long as `go_on` accepts the number run so far. The
    /// choice has no policy.
    ///
    /// # Panics
    /// If the game is over, or the next ply is chance's.
    pub fn think(&mut self, line: &Line<G>, go_on: impl Fn(u32) -> bool) -> Choice<'_, G::Move> {
        let known = self.find(line);
        self.history.clear();
        self.history.extend(line.history());
        if let Some(root) = known {
            self.tree.reroot(root);
        } else {
            self.tree.clear();
            self.add_node(line.position().clone());
            self.expand(ROOT, self.settings.prior_temperature);
        }
        let Actor::Player(mover) = self.tree.nodes[ROOT].actor else {
            panic!("search needs a player with a move to make");
        };
        let mut sims = 0;
        while !self.tree.nodes[ROOT].bounds.is_exact()
            && (sims == 0 || (go_on(sims) && self.tree.nodes.len() < MOST_NODES))
        {
            let edge = self.select(ROOT, mover);
            self.simulate(edge);
            sims += 1;
        }
        let solved = self.tree.nodes[ROOT].bounds.is_exact();
        let proven = solved.then(|| self.tree.best_solved(ROOT, mover)).flatten();
        let edge = proven.map_or_else(|| self.most_visited(mover), |edge| &self.tree.edges[edge]);
        let values = self.tree.child(edge).unwrap_or(&self.tree.nodes[ROOT]).mean;
        Choice { mv: edge.mv, values, solved, policy: &[], sims }
    }

    /// The node for the end of `line`, if the last search was earlier on it and expanded that node.
    fn find(&self, line: &Line<G>) -> Option<usize> {
        let (first, later) = line.history().strip_prefix(&self.history[..])?.split_first()?;
        let mut node = (self.tree.nodes.first()?.key == *first).then_some(ROOT)?;
        for &key in later.iter().chain([&self.game.key(line.position())]) {
            let mut children = self.tree.edges(node).iter().filter_map(|edge| edge.child);
            node = children.find(|&child| self.tree.nodes[child as usize].key == key)? as usize;
        }
        let is_same = self.tree.positions[node] == *line.position();
        (is_same && !self.tree.edges(node).is_empty()).then_some(node)
    }

    /// The move with the most visits, of those that are not refuted.
    fn most_visited(&self, mover: Player) -> &Edge<G::Move> {
        let root = &self.tree.nodes[ROOT];
        let trust = |edge: &Edge<G::Move>| match self.tree.child(edge) {
            Some(child) if child.bounds.is_refuted(mover, &root.bounds) => f32::NEG_INFINITY,
            Some(child) => child.visits as f32,
            None => edge.prior - 1.0,
        };
        let edges = self.tree.edges(ROOT).iter();
        edges.max_by(|a, b| trust(a).total_cmp(&trust(b))).expect("a game in play has a move")
    }
}

//! The search tree, in arenas that are reused from move to move.

use std::ops::Range;

use dasapada_rules::{Actor, Game};

use crate::Values;
use crate::solver::Bounds;

pub(crate) const ROOT: usize = 0;

pub(crate) struct Node {
    pub actor: Actor,
    pub key: u64,
    /// What the evaluator said of the position.
    pub estimate: Values,
    pub visits: u32,
    pub total: Values,
    pub bounds: Bounds,
    /// For a solved node, the plies from it to the end of the game.
    pub distance: u32,
    /// Empty until the second visit. The first `tried` of them have children.
    pub edges: Range<usize>,
    pub tried: usize,
}

impl Node {
    /// The mean of the values seen, within what is proven.
    #[inline]
    pub fn value(&self) -> Values {
        let share = 1.0 / self.visits as f32;
        self.bounds.clamp(self.total.map(|total| total * share))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Edge<M> {
    pub mv: M,
    /// The prior, or for a chance ply the probability.
    pub prior: f32,
    pub child: Option<u32>,
}

pub(crate) struct Tree<G: Game, Memo> {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge<G::Move>>,
    /// By node. Kept apart, so that selection walks small nodes only.
    pub positions: Vec<G::Position>,
    /// By node. Never shrinks, so that memos are built once.
    pub memos: Vec<Memo>,
}

impl<G: Game, Memo> Tree<G, Memo> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), positions: Vec::new(), memos: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.positions.clear();
    }

    #[inline]
    pub fn edges(&self, node: usize) -> &[Edge<G::Move>] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    #[inline]
    pub fn child(&self, edge: &Edge<G::Move>) -> Option<&Node> {
        edge.child.map(|child| &self.nodes[child as usize])
    }
}

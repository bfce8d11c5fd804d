//! Keeping the tree of a long search within a given size.

use dasapada_rules::{Actor, Game};

use super::tree::{Edge, Node, ROOT, Tree};

/// Room for the edges of the expansion that fills the tree.
const LAST_EDGES: usize = 1024;

/// How many nodes and edges a tree may hold.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    nodes: usize,
    edges: usize,
}

impl<G: Game, Memo> Tree<G, Memo> {
    /// An empty tree that takes no more than `bytes`.
    pub fn within(bytes: usize) -> Self {
        let node = size_of::<(Node, G::Position, Memo, Option<u32>)>();
        // Edges get a third of the memory, in two buffers, because rerooting copies them.
        let (nodes, edges) = (bytes / 3 * 2 / node, bytes / 6 / size_of::<Edge<G::Move>>());
        let mut tree = Self { capacity: Some(Capacity { nodes, edges }), ..Self::new() };
        // A vector that grows holds its old and its new buffer at once, while reserved pages cost
        // nothing until they are used. If the system refuses, the vectors grow as usual.
        let _ = (
            tree.nodes.try_reserve_exact(nodes),
            tree.positions.try_reserve_exact(nodes),
            tree.memos.try_reserve_exact(nodes),
            tree.places.try_reserve_exact(nodes),
            tree.edges.try_reserve_exact(edges + LAST_EDGES),
            tree.spare_edges.try_reserve_exact(edges + LAST_EDGES),
        );
        tree
    }

    /// The share of the capacity that is in use, if there is a capacity.
    pub fn fullness(&self) -> Option<f32> {
        let Capacity { nodes, edges } = self.capacity?;
        Some((self.nodes.len() as f32 / nodes as f32).max(self.edges.len() as f32 / edges as f32))
    }

    /// If the tree is full, frees half of it or more, by turning the least visited nodes into
    /// leaves. They keep their values, and are expanded again if the search returns to them.
    pub fn make_room(&mut self) {
        let is_full = |it: &Capacity| self.nodes.len() >= it.nodes || self.edges.len() >= it.edges;
        let Some(capacity) = self.capacity.filter(is_full) else { return };
        // The children and the edges of all nodes, by the logarithm of the node's visits.
        let mut sizes = [(0, 0); u32::BITS as usize];
        for node in &self.nodes {
            let (children, edges) = &mut sizes[node.visits.ilog2() as usize];
            (*children, *edges) = (*children + node.tried, *edges + node.edges.len());
        }
        let (mut nodes, mut edges) = (0, 0);
        let first_cut = sizes.iter().rposition(|size| {
            (nodes, edges) = (nodes + size.0, edges + size.1);
            nodes > capacity.nodes / 2 || edges > capacity.edges / 2
        });
        for node in &mut self.nodes[ROOT + 1..] {
            if Some(node.visits.ilog2() as usize) <= first_cut {
                (node.edges, node.tried) = (0..0, 0);
                // A chance node shares its visits among its outcomes, so its count starts again.
                if node.actor == Actor::Chance {
                    node.visits = 1;
                }
            }
        }
        self.reroot(ROOT);
    }
}

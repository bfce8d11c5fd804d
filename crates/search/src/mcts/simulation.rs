//! One simulation: down the tree to a leaf, and back up.

use dasapada_rules::{Actor, Game, Seat};

use super::Searcher;
use super::bounds::Bounds;
use super::softmax::softmax;
use super::tree::{Edge, Node, ROOT};
use crate::{Evaluator, Values};

/// A simulation goes no deeper. Where play can go round for ever, a tree that is kept from move to move
/// would otherwise grow into one line, which every simulation walks from end to end.
const MOST_PLIES: usize = 128;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Runs one simulation that starts along one of the root's edges.
    pub(super) fn simulate(&mut self, mut edge: usize) {
        let depth = self.history.len();
        let mut node = ROOT;
        self.path.clear();
        let (mut values, mut proving) = loop {
            self.path.push(node);
            self.history.push(self.tree.nodes[node].key);
            let Some(child) = self.tree.edges[edge].child else {
                let (index, positions) = (self.tree.nodes.len(), &mut self.tree.positions);
                if positions.len() == index {
                    positions.extend_from_within(..1);
                }
                let (older, spare) = positions.split_at_mut(index);
                self.game.play_into(&older[node], self.tree.edges[edge].mv, &mut spare[0]);
                self.tree.edges[edge].child = Some(index as u32);
                self.tree.nodes[node].tried += 1;
                let leaf = self.add_node();
                break (leaf.estimate, leaf.bounds.is_exact());
            };
            node = child as usize;
            let reached = &mut self.tree.nodes[node];
            if reached.bounds.is_exact() {
                reached.visits += 1;
                break (reached.bounds.low, false);
            }
            if self.path.len() >= MOST_PLIES {
                reached.visits += 1;
                break (reached.mean, false);
            }
            if reached.edges.is_empty() {
                self.expand(node, self.settings.prior_temperature);
            }
            edge = match self.tree.nodes[node].actor {
                Actor::Player(mover) => self.select(node, mover),
                Actor::Chance => self.select_outcome(node),
            };
        };
        self.history.truncate(depth);
        for &node in self.path.iter().rev() {
            proving = proving && self.tree.tighten(node, self.game.seating());
            let node = &mut self.tree.nodes[node];
            values = node.bounds.clamp(values);
            node.visits += 1;
            let share = 1.0 / node.visits as f32;
            node.mean = node
                .bounds
                .clamp(node.mean.zip(values, |mean, value| mean + share * (value - mean)));
        }
    }

    /// Starts an empty tree. `self.history` leads up to `position`.
    pub(super) fn add_root(&mut self, position: &G::Position) -> &Node {
        match self.tree.positions.first_mut() {
            Some(root) => root.clone_from(position),
            None => self.tree.positions.push(position.clone()),
        }
        self.add_node()
    }

    /// Adds a leaf, visited once, whose position is in place. `self.history` leads up to it.
    #[inline]
    fn add_node(&mut self) -> &Node {
        let index = self.tree.nodes.len();
        let position = &self.tree.positions[index];
        if self.tree.memos.len() == index {
            self.tree.memos.push(E::Memo::default());
        }
        let (actor, key) = (self.game.actor(position), self.game.key(position));
        let (estimate, bounds) = match self.game.outcome(position, &self.history) {
            Some(outcome) => (outcome.scores.into(), Bounds::exactly(outcome.scores.into())),
            None => (self.evaluator.value(position, &mut self.tree.memos[index]), Bounds::OPEN),
        };
        self.tree.nodes.push(Node {
            actor,
            key,
            estimate,
            visits: 1,
            mean: estimate,
            bounds,
            distance: 0,
            edges: 0..0,
            tried: 0,
        });
        &self.tree.nodes[index]
    }

    /// Gives a node its edges, and leaves their logits in `self.logits`.
    pub(super) fn expand(&mut self, node: usize, temperature: f32) {
        let position = &self.tree.positions[node];
        self.moves.clear();
        self.logits.clear();
        self.game.moves(position, &mut self.moves);
        let sharpness = if self.tree.nodes[node].actor == Actor::Chance {
            self.logits
                .extend(self.moves.iter().map(|&outcome| self.game.weight(position, outcome).ln()));
            1.0
        } else {
            self.evaluator.policy(position, &self.tree.memos[node], &self.moves, &mut self.logits);
            1.0 / temperature
        };
        softmax(&self.logits, sharpness, &mut self.priors);
        let first = self.tree.edges.len();
        let edge = |(&mv, &prior)| Edge { mv, prior, child: None };
        self.tree.edges.extend(self.moves.iter().zip(&self.priors).map(edge));
        self.tree.nodes[node].edges = first..self.tree.edges.len();
    }

    /// PUCT. Untried moves differ only in their priors, so just the likeliest of them competes.
    pub(super) fn select(&mut self, node: usize, mover: Seat) -> usize {
        let parent = &self.tree.nodes[node];
        let untried = parent.edges.start + parent.tried;
        let scale = self.settings.exploration * (parent.visits as f32).sqrt();
        let mut best = (f32::NEG_INFINITY, parent.edges.start);
        for (index, edge) in
            (parent.edges.start..).zip(&self.tree.edges[parent.edges.start..untried])
        {
            if let Some(child) = self
                .tree
                .child(edge)
                .filter(|child| !child.bounds.is_refuted(mover, &parent.bounds))
            {
                let score = child.mean[mover] + scale * edge.prior / (1 + child.visits) as f32;
                if score > best.0 {
                    best = (score, index);
                }
            }
        }
        let priors = (untried..)
            .zip(&self.tree.edges[untried..parent.edges.end])
            .map(|(index, edge)| (edge.prior, index));
        let Some((prior, likeliest)) = priors.reduce(|a, b| if b.0 > a.0 { b } else { a }) else {
            return best.1;
        };
        if parent.mean[mover] - self.settings.first_play_reduction + scale * prior <= best.0 {
            return best.1;
        }
        self.tree.edges.swap(untried, likeliest);
        untried
    }

    /// The outcome furthest behind its share of the visits, so that their mean is the expectation.
    fn select_outcome(&self, node: usize) -> usize {
        let parent = &self.tree.nodes[node];
        let owed = |index: usize| {
            let edge = &self.tree.edges[index];
            edge.prior * parent.visits as f32
                - self.tree.child(edge).map_or(0.0, |child| child.visits as f32)
        };
        parent
            .edges
            .clone()
            .max_by(|&a, &b| owed(a).total_cmp(&owed(b)))
            .unwrap_or(parent.edges.start)
    }

    /// The evaluator's opinion of a position that is still in play, without search.
    pub fn evaluate(&mut self, position: &G::Position) -> Values {
        self.evaluator.value(position, &mut E::Memo::default())
    }
}

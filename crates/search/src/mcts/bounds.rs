//! Proven bounds on each player's value.

use dasapada_rules::{Actor, Game, MAX_PLAYERS, Seat, Seating};

use super::tree::{Node, Tree};
use crate::Values;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: Values,
    pub high: Values,
}

impl Bounds {
    pub const OPEN: Self =
        Self { low: Values([-1.0; MAX_PLAYERS]), high: Values([1.0; MAX_PLAYERS]) };

    pub fn exactly(values: Values) -> Self {
        Self { low: values, high: values }
    }

    #[inline]
    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn clamp(&self, values: Values) -> Values {
        values.zip(self.low, f32::max).zip(self.high, f32::min)
    }

    /// Whether a move with these bounds is proven worse for `mover` than another, or simply lost.
    #[inline]
    pub fn is_refuted(&self, mover: Seat, parent: &Self) -> bool {
        self.high[mover] < parent.low[mover] || self.high[mover] == -1.0
    }
}

impl<G: Game, Memo> Tree<G, Memo> {
    /// Derives a node's bounds from its children's, and says whether they changed.
    pub fn tighten(&mut self, node: usize, seating: Seating) -> bool {
        let (bounds, distance) = match self.nodes[node].actor {
            Actor::Player(mover) => self.best_case(node, mover, seating),
            Actor::Chance => self.expectation(node),
        };
        let node = &mut self.nodes[node];
        node.distance = distance;
        std::mem::replace(&mut node.bounds, bounds) != bounds
    }

    fn children(&self, node: usize) -> impl Iterator<Item = Option<&Node>> {
        self.edges(node).iter().map(|edge| self.child(edge))
    }

    fn expectation(&self, node: usize) -> (Bounds, u32) {
        let (mut sum, mut distance) = (Bounds::exactly(Values::default()), 0);
        // Dividing by the total keeps a certain result exact, whatever the rounding.
        let total: f32 = self.edges(node).iter().map(|edge| edge.prior).sum();
        for (edge, child) in self.edges(node).iter().zip(self.children(node)) {
            let bounds = child.map_or(Bounds::OPEN, |child| child.bounds);
            let add = |sum: f32, value: f32| sum + edge.prior * value;
            sum =
                Bounds { low: sum.low.zip(bounds.low, add), high: sum.high.zip(bounds.high, add) };
            distance = distance.max(child.map_or(0, |child| child.distance + 1));
        }
        (
            Bounds { low: sum.low.map(|low| low / total), high: sum.high.map(|high| high / total) },
            distance,
        )
    }

    fn best_case(&self, node: usize, mover: Seat, seating: Seating) -> (Bounds, u32) {
        let bounds =
            || self.children(node).map(|child| child.map_or(Bounds::OPEN, |child| child.bounds));
        let low = bounds().map(|bounds| bounds.low[mover]).fold(-1.0, f32::max);
        let high = bounds().map(|bounds| bounds.high[mover]).fold(-1.0, f32::max);
        if low == high
            && let Some(best) =
                self.best_solved(node, mover).and_then(|edge| self.child(&self.edges[edge]))
            && best.bounds.low[mover] == low
        {
            return (best.bounds, best.distance + 1);
        }
        // The others get whatever comes of a move that the mover might still choose.
        let mut span = Bounds { low: Bounds::OPEN.high, high: Bounds::OPEN.low };
        for viable in bounds().filter(|bounds| bounds.high[mover] >= low) {
            span = Bounds {
                low: span.low.zip(viable.low, f32::min),
                high: span.high.zip(viable.high, f32::max),
            };
        }
        for player in seating.seats() {
            let seat = player.index();
            if seating.side(player) == seating.side(mover) {
                (span.low.0[seat], span.high.0[seat]) = (low, high);
            } else if let Seating::TwoSides { .. } = seating {
                (span.low.0[seat], span.high.0[seat]) = (-high, -low);
            }
        }
        (span, 0)
    }

    /// The edge to the best solved child: of equals, the quickest to win or the slowest to lose.
    pub fn best_solved(&self, node: usize, mover: Seat) -> Option<usize> {
        let rank = |child: &Node| {
            let value = child.bounds.low[mover];
            (
                value,
                if value > 0.0 { -i64::from(child.distance) } else { i64::from(child.distance) },
            )
        };
        (self.nodes[node].edges.clone().zip(self.children(node)))
            .filter_map(|(edge, child)| {
                child.filter(|child| child.bounds.is_exact()).map(|child| (edge, rank(child)))
            })
            .max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map(|(edge, _)| edge)
    }
}

//! A network as search's evaluator.

use dasapada_rules::MAX_PLAYERS;
use dasapada_search::{Evaluator, Spread, Values};

use crate::simd::{Key, Line, Simd, Units};
use crate::{Bags, Changes, Encode, MoveSink, MoverValues, Network, Placement, WIDTH_STEP};

/// Evaluates one position at a time, and allocates nothing once its buffers have grown. What it says
/// of a position doesn't depend on those before it.
pub struct NetEvaluator<'a, G: Encode> {
    game: &'a G,
    encoder: &'a G::Encoder,
    network: &'a Network,
    simd: Simd,
    /// By viewer.
    accumulators: Vec<Accumulator>,
    changes: Changes,
    hidden: Bags,
    direct: Bags,
    keys: Vec<Key>,
}

/// The sums of the rows of a placement.
#[derive(Clone)]
struct Accumulator {
    placement: Placement,
    hidden: Vec<Units>,
    /// By head.
    material: [f32; MAX_PLAYERS],
}

/// Sums the rows of each move as they come.
struct MoveSums<'a> {
    table: &'a [Key],
    biases: &'a [f32],
    keys: &'a mut [Key],
    logits: &'a mut [f32],
    count: usize,
    bias: f32,
}

impl MoveSink for MoveSums<'_> {
    #[inline(always)]
    fn bias_if(&mut self, wanted: bool, row: usize) {
        self.bias += f32::from_bits(self.biases[row].to_bits() & u32::from(wanted).wrapping_neg());
    }

    #[inline(always)]
    fn close<const N: usize>(&mut self, rows: [usize; N]) {
        let mut key = [0_i16; _];
        for row in rows {
            for (sum, term) in key.iter_mut().zip(self.table[row].0) {
                *sum = sum.wrapping_add(term);
            }
        }
        (self.keys[self.count], self.logits[self.count]) = (Key(key), self.bias);
        (self.count, self.bias) = (self.count + 1, 0.0);
    }
}

/// The query and the attack maps of a position, kept for its policy.
#[derive(Default)]
pub struct Memo<Scan> {
    query: Line,
    spread: Spread,
    scan: Scan,
}

impl<'a, G: Encode> NetEvaluator<'a, G> {
    /// `network` must have the layout of `encoder`.
    pub fn new(game: &'a G, encoder: &'a G::Encoder, network: &'a Network) -> Self {
        let empty = Accumulator {
            placement: Placement::EMPTY,
            hidden: vec![Units([0; _]); network.dense.len() / WIDTH_STEP],
            material: [0.0; _],
        };
        Self {
            game,
            encoder,
            network,
            simd: Simd::best(),
            accumulators: vec![empty; game.seating().players().max(2)],
            changes: Changes::default(),
            hidden: Bags::default(),
            direct: Bags::default(),
            keys: Vec::new(),
        }
    }

    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }
}

impl<G: Encode> Evaluator<G> for NetEvaluator<'_, G> {
    type Memo = Memo<G::Scan>;

    fn value(&mut self, position: &G::Position, memo: &mut Self::Memo) -> Values {
        let (network, simd) = (self.network, self.simd);
        let placed = &mut self.accumulators[self.game.viewer(position).index()];
        self.changes.clear();
        self.hidden.clear();
        self.direct.clear();
        self.game.place(self.encoder, position, &mut placed.placement, &mut self.changes);
        self.game.encode(
            self.encoder,
            position,
            &mut memo.scan,
            &mut self.hidden,
            &mut self.direct,
        );
        let [query, deep, linear] =
            simd.propagate(network, &mut placed.hidden, &self.changes, self.hidden.rows());
        memo.query = query;
        memo.spread = Spread { down: linear.0[MAX_PLAYERS], up: linear.0[MAX_PLAYERS + 1] };
        let mut values = MoverValues::default();
        for (head, direct) in network.direct.iter().enumerate() {
            if !self.changes.material.is_empty() {
                let term = |&(row, count): &(u16, u8)| f32::from(count) * direct[usize::from(row)];
                placed.material[head] = self.changes.material.iter().map(term).sum();
            }
            let skip = placed.material[head] + total(direct, self.direct.rows());
            let deep = simd.project(&deep, &network.deep_values[head]);
            values.0[head] = tanh(linear.0[head] + deep + skip);
        }
        values.worth(self.game, position)
    }

    #[inline]
    fn spread(&self, memo: &Self::Memo) -> Spread {
        memo.spread
    }

    fn policy(
        &mut self,
        position: &G::Position,
        memo: &Self::Memo,
        moves: &[G::Move],
        logits: &mut Vec<f32>,
    ) {
        let first = logits.len();
        logits.resize(first + moves.len(), 0.0);
        if self.keys.len() < moves.len() {
            self.keys.resize(moves.len(), Key([0; _]));
        }
        let mut sums = MoveSums {
            table: &self.network.move_keys,
            biases: &self.network.move_biases,
            keys: &mut self.keys,
            logits: &mut logits[first..],
            count: 0,
            bias: 0.0,
        };
        self.game.encode_moves(self.encoder, position, &memo.scan, moves, &mut sums);
        self.simd.match_keys(&memo.query, &self.keys, &mut logits[first..]);
    }
}

#[inline]
fn total(table: &[f32], rows: &[u16]) -> f32 {
    rows.iter().map(|&row| table[usize::from(row)]).sum()
}

/// Several times faster than `f32::tanh`, and as exact as a value needs.
#[inline]
fn tanh(x: f32) -> f32 {
    1.0 - 2.0 / ((2.0 * x).exp() + 1.0)
}

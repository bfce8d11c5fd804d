//! A network as search's evaluator.

use dasapada_search::{Evaluator, Values};

use crate::simd::{Line, Simd};
use crate::{Bags, Encode, MoverValues, Network};

/// Evaluates one position at a time, and allocates nothing once its buffers have grown.
pub struct NetEvaluator<'a, G: Encode> {
    game: &'a G,
    encoder: &'a G::Encoder,
    network: &'a Network,
    simd: Simd,
    wide: Bags,
    narrow: Bags,
}

/// The query and the attack maps of a position, kept for its policy.
#[derive(Default)]
pub struct Memo<Scan> {
    query: Line,
    scan: Scan,
}

impl<'a, G: Encode> NetEvaluator<'a, G> {
    /// `network` must have the layout of `encoder`.
    pub fn new(game: &'a G, encoder: &'a G::Encoder, network: &'a Network) -> Self {
        Self {
            game,
            encoder,
            network,
            simd: Simd::best(),
            wide: Bags::default(),
            narrow: Bags::default(),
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
        self.wide.clear();
        self.narrow.clear();
        self.game.encode(self.encoder, position, &mut memo.scan, &mut self.wide, &mut self.narrow);
        let [query, deep, linear] = simd.propagate(network, self.wide.rows());
        memo.query = query;
        let mut values = MoverValues::default();
        for head in 0..network.heads {
            let skip = total(&network.direct[head], self.narrow.rows());
            let deep = simd.project(&deep, &network.deep_values[head]);
            values.0[head] = tanh(linear.0[head] + deep + skip);
        }
        values.worth(self.game, position)
    }

    fn policy(
        &mut self,
        position: &G::Position,
        memo: &Self::Memo,
        moves: &[G::Move],
        logits: &mut Vec<f32>,
    ) {
        self.wide.clear();
        self.narrow.clear();
        self.game.encode_moves(
            self.encoder,
            position,
            &memo.scan,
            moves,
            &mut self.wide,
            &mut self.narrow,
        );
        let first = logits.len();
        self.simd.match_keys(&memo.query, &self.network.move_keys, &self.wide, logits);
        for (logit, rows) in logits[first..].iter_mut().zip(self.narrow.iter()) {
            *logit += total(&self.network.move_biases, rows);
        }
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

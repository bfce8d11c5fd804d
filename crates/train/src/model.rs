//! The network in burn. `dasapada_net` documents the formulas.

use burn::module::{Module, Param, ParamId};
use burn::optim::GradientsParams;
use burn::tensor::activation::relu;
use burn::tensor::{Device, IndexingUpdateOp, Tensor};
use dasapada_net::{Part, Weights};
use dasapada_search::Spread;

use crate::batch::Batch;
use crate::sparse;
use crate::tensors::{indices, matrix, with_numbers};

/// The tables whose rows are looked up and summed.
pub(crate) const SPARSE: [Part; 4] = [Part::Hidden, Part::Direct, Part::MoveKeys, Part::MoveBiases];

/// The most moves in one operation that takes them in turn. Mesa's software Vulkan silently ends a
/// shader's loops after 65,535 rounds.
const STRETCH: usize = 32_768;

/// The weight of the spreads' loss, where the policy loss has 1.
const SPREAD_WEIGHT: f32 = 0.3;
/// A spread is learned to be no less than this, so that its logarithm stays finite.
const LEAST_SPREAD: f32 = 0.01;
/// Values nearer to a sure result are taken as this, as their inverse tanh would be mostly noise.
const MOST_VALUE: f32 = 0.99;

#[derive(Module, Debug)]
pub(crate) struct Model {
    /// One for each [`Part`], in order.
    parts: Vec<Param<Tensor<2>>>,
}

pub(crate) struct Outputs {
    /// `[positions, heads]`
    pub values: Tensor<2>,
    /// `[moves, 1]`
    pub logits: Tensor<2>,
    /// `[positions, 2]`: down, then up.
    pub spreads: Tensor<2>,
}

/// Means over the positions of a batch.
pub(crate) struct Loss {
    pub value: Tensor<1>,
    pub policy: Tensor<1>,
    /// Only its gradient has a meaning.
    spread: Tensor<1>,
}

impl Model {
    pub fn new(weights: &Weights, device: &Device) -> Self {
        let part = |part: Part| {
            let tensor = matrix(weights[part].to_vec(), weights.shape(part)[1], device);
            // Fixed ids tie a saved optimiser state to the same parts in every process.
            Param::initialized(ParamId::from(part as u64), tensor.require_grad())
        };
        Self { parts: Part::ALL.map(part).into() }
    }

    pub fn part(&self, part: Part) -> Tensor<2> {
        self.parts[part as usize].val()
    }

    pub fn fits(&self, weights: &Weights) -> bool {
        Part::ALL.iter().all(|&part| self.part(part).dims() == weights.shape(part))
    }

    /// Everything after the sparse sums, which come in the order of [`SPARSE`].
    pub fn forward(
        &self,
        [hidden, direct, keys, biases]: [Tensor<2>; 4],
        batch: &Batch,
    ) -> Outputs {
        let hidden = relu(hidden);
        let deep =
            relu(hidden.clone().matmul(self.part(Part::DeepWeights)) + self.part(Part::DeepBias));
        let sums = hidden.clone().matmul(self.part(Part::ValueWeights).transpose())
            + deep.matmul(self.part(Part::DeepValueWeights).transpose())
            + direct;
        let spreads = hidden.clone().matmul(self.part(Part::SpreadWeights).transpose());
        let queries = hidden.matmul(self.part(Part::QueryWeights)) + self.part(Part::QueryBias);
        let by_move = (batch.owners.chunks(STRETCH))
            .map(|owners| queries.clone().select(0, indices(owners.into(), &queries.device())));
        let logits = (Tensor::cat(by_move.collect(), 0) * keys).sum_dim(1) + biases;
        Outputs { values: sums.tanh(), logits, spreads }
    }

    /// The loss, and its gradient for every part.
    ///
    /// The sparse sums enter the graph as leaves, and their gradients are scattered back onto the
    /// tables, in the way that suits `device`.
    pub fn gradients(
        &self,
        batch: &Batch,
        value_weight: f32,
        device: crate::Device,
    ) -> (Loss, GradientsParams) {
        let sums = SPARSE.map(|part| {
            let sums = sparse::gather(self.part(part).inner(), &batch.bags[part as usize], device);
            Tensor::from_inner(sums).require_grad()
        });
        let loss = self.forward(sums.clone(), batch).loss(batch);
        let mut graph = loss.total(value_weight).backward();
        let mut gradients = GradientsParams::from_module(&mut graph, self);
        for (part, sum) in SPARSE.into_iter().zip(sums) {
            let (bags, [rows, _]) = (&batch.bags[part as usize], self.part(part).dims());
            let of_sum = sum.grad_remove(&mut graph).expect("every sum feeds the loss");
            let of_table = sparse::scatter(of_sum, bags, rows, device);
            gradients.register(self.parts[part as usize].id, of_table);
        }
        (loss, gradients)
    }
}

impl Outputs {
    /// The squared error of the values, and the cross-entropy of the policy.
    pub fn loss(self, batch: &Batch) -> Loss {
        let (device, positions) = (self.values.device(), batch.positions());
        let heads = self.values.dims()[1];
        let slopes = with_numbers(&self.values, |values| {
            with_numbers(&self.spreads, |spreads| {
                spread_slopes(values.iter().step_by(heads), &batch.soon, spreads)
            })
        });
        let spread = (self.spreads * matrix(slopes, 2, &device)).sum();
        let value = (self.values - matrix(batch.values.clone(), heads, &device)).square().mean();

        // Softmax ignores a shift of each position's logits, and this one keeps `exp` finite.
        let mut tops = vec![f32::MIN; positions];
        with_numbers(&self.logits, |logits| {
            for (&owner, &logit) in batch.owners.iter().zip(logits) {
                tops[owner as usize] = tops[owner as usize].max(logit);
            }
        });
        let logits = self.logits
            - matrix(batch.owners.iter().map(|&owner| tops[owner as usize]).collect(), 1, &device);
        let mut totals = Tensor::zeros([positions, 1], &device);
        for (owners, logits) in batch.owners.chunks(STRETCH).zip(logits.clone().split(STRETCH, 0)) {
            let owners = indices(owners.into(), &device);
            totals = totals.select_assign(0, owners, logits.exp(), IndexingUpdateOp::Add);
        }
        let expected = (logits * matrix(batch.policy.clone(), 1, &device)).sum();
        Loss { value, spread, policy: (totals.log().sum() - expected).div_scalar(positions as f32) }
    }
}

/// The gradient of quantile regression, which pushes each spread up where the value moved further, and
/// a little down elsewhere. How far the value moved counts as a constant.
fn spread_slopes<'a>(
    values: impl Iterator<Item = &'a f32>,
    soon: &[f32],
    spreads: &[f32],
) -> Vec<f32> {
    let stretch = |value: f32| value.clamp(-MOST_VALUE, MOST_VALUE).atanh();
    let weight = SPREAD_WEIGHT / soon.len() as f32;
    let rises = values.zip(soon).map(|(&value, &soon)| stretch(soon) - stretch(value));
    let slope = |(moved, spread): (f32, &f32)| {
        let is_further = moved.max(LEAST_SPREAD) > Spread::USUAL * spread.exp();
        weight * (Spread::TAIL - f32::from(is_further))
    };
    rises.flat_map(|rise| [-rise, rise]).zip(spreads).map(slope).collect()
}

impl Loss {
    pub fn total(&self, value_weight: f32) -> Tensor<1> {
        self.value.clone().mul_scalar(value_weight) + self.policy.clone() + self.spread.clone()
    }
}

//! Weights arranged for playing.

use dasapada_rules::MAX_PLAYERS;

use super::{Dense, Key, Line, Units};
use crate::{DEEP, Part, QUERY, Weights};

/// The first layer and the keys are summed in 16-bit integers, of which so many make 1. A sum may then
/// lie within ±64, several times what training gives.
pub const STEPS: f32 = 512.0;

/// Frozen weights, ready for a [`crate::NetEvaluator`].
pub struct Network {
    /// Row by row.
    pub(crate) hidden: Vec<Units>,
    /// What each hidden unit feeds, per integer step.
    pub(crate) dense: Vec<Dense>,
    pub(crate) dense_bias: Dense,
    /// By head.
    pub(crate) deep_values: Vec<[f32; DEEP]>,
    /// By head, then by row.
    pub(crate) direct: Vec<Vec<f32>>,
    pub(crate) move_keys: Vec<Key>,
    pub(crate) move_biases: Vec<f32>,
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        let (width, heads) = (weights.width(), weights.layout().heads());
        let line = |part: Part, row: usize| Line(weights[part].as_chunks::<QUERY>().0[row]);
        let dense = |unit: usize| {
            let value = |head| weights[Part::ValueWeights].get(head * width + unit).copied();
            let mut values = Line(std::array::from_fn(|head| value(head).unwrap_or(0.0)));
            for side in 0..2 {
                values.0[MAX_PLAYERS + side] = weights[Part::SpreadWeights][side * width + unit];
            }
            [line(Part::QueryWeights, unit), line(Part::DeepWeights, unit), values]
                .map(|line| Line(line.0.map(|weight| weight / STEPS)))
        };
        let direct =
            |head| weights[Part::Direct].iter().skip(head).step_by(heads).copied().collect();
        Self {
            hidden: weights[Part::Hidden].as_chunks().0.iter().map(quantise).map(Units).collect(),
            dense: (0..width).map(dense).collect(),
            dense_bias: [line(Part::QueryBias, 0), line(Part::DeepBias, 0), Line::default()],
            deep_values: weights[Part::DeepValueWeights].as_chunks().0.into(),
            direct: (0..heads).map(direct).collect(),
            move_keys: weights[Part::MoveKeys]
                .as_chunks()
                .0
                .iter()
                .map(quantise)
                .map(Key)
                .collect(),
            move_biases: weights[Part::MoveBiases].into(),
        }
    }
}

fn quantise<const N: usize>(weights: &[f32; N]) -> [i16; N] {
    // Adding this leaves the nearest integer in the low bits, far sooner than `round` finds it.
    const ROUNDER: f32 = (3 << 22) as f32;
    std::array::from_fn(|unit| (weights[unit] * STEPS + ROUNDER).to_bits() as i16)
}

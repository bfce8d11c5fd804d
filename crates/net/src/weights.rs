//! The numbers of a network.

use std::ops::{Index, IndexMut};

use dasapada_rules::random::Random;
use rand::RngExt;

use crate::{Layout, Table};

/// The width of the hidden layer.
pub const HIDDEN: usize = 128;
/// The width of the policy's query and keys.
pub const QUERY: usize = 16;

/// The matrices of a network. The crate's documentation says how they combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Hidden,
    Direct,
    MoveKeys,
    MoveBiases,
    ValueWeights,
    QueryWeights,
    QueryBias,
}

impl Part {
    pub const ALL: [Self; 7] = [
        Self::Hidden,
        Self::Direct,
        Self::MoveKeys,
        Self::MoveBiases,
        Self::ValueWeights,
        Self::QueryWeights,
        Self::QueryBias,
    ];

    /// The name in a weights file.
    pub(crate) fn name(self) -> &'static str {
        [
            "hidden",
            "direct",
            "move_keys",
            "move_biases",
            "value_weights",
            "query_weights",
            "query_bias",
        ][self as usize]
    }

    /// Rows, then columns.
    pub fn shape(self, layout: &Layout) -> [usize; 2] {
        match self {
            Self::Hidden => [layout.rows(Table::Hidden), HIDDEN],
            Self::Direct => [layout.rows(Table::Direct), layout.heads()],
            Self::MoveKeys => [layout.rows(Table::MoveKeys), QUERY],
            Self::MoveBiases => [layout.rows(Table::MoveBiases), 1],
            Self::ValueWeights => [layout.heads(), HIDDEN],
            Self::QueryWeights => [HIDDEN, QUERY],
            Self::QueryBias => [1, QUERY],
        }
    }

    /// Untrained weights are uniform within this much of zero.
    fn initial_spread(self) -> f32 {
        match self {
            Self::Hidden | Self::MoveKeys | Self::ValueWeights | Self::QueryWeights => 0.05,
            Self::Direct | Self::MoveBiases | Self::QueryBias => 0.0,
        }
    }
}

/// Numbers in row-major order, starting on a cache line so that no vector load straddles two.
#[derive(Debug)]
struct Matrix {
    storage: Vec<f32>,
    start: usize,
    len: usize,
}

impl Matrix {
    const LINE: usize = 64;

    fn new(numbers: &[f32]) -> Self {
        let mut storage = vec![0.0; numbers.len() + Self::LINE / size_of::<f32>()];
        let start = storage.as_ptr().addr().wrapping_neg() % Self::LINE / size_of::<f32>();
        storage[start..][..numbers.len()].copy_from_slice(numbers);
        Self { storage, start, len: numbers.len() }
    }
}

impl std::ops::Deref for Matrix {
    type Target = [f32];
    #[inline]
    fn deref(&self) -> &[f32] {
        &self.storage[self.start..][..self.len]
    }
}

impl std::ops::DerefMut for Matrix {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.start..][..self.len]
    }
}

impl Clone for Matrix {
    fn clone(&self) -> Self {
        Self::new(self)
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

/// A whole network. Indexing by [`Part`] gives its matrices.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    layout: Layout,
    parts: [Matrix; Part::ALL.len()],
}

impl Weights {
    /// `numbers` gives each part, which must have the size that `layout` implies.
    pub fn new(layout: Layout, mut numbers: impl FnMut(Part) -> Vec<f32>) -> Self {
        let parts = Part::ALL.map(|part| {
            let numbers = numbers(part);
            assert_eq!(
                numbers.len(),
                part.shape(&layout).iter().product::<usize>(),
                "{part:?} has the wrong size"
            );
            Matrix::new(&numbers)
        });
        Self { layout, parts }
    }

    /// A network that knows nothing: no piece is worth more to it than another, but by chance.
    pub fn untrained(layout: &Layout, random: &mut Random) -> Self {
        Self::new(layout.clone(), |part| {
            let count = part.shape(layout).iter().product();
            (0..count).map(|_| part.initial_spread() * random.random_range(-1.0..1.0)).collect()
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn is_finite(&self) -> bool {
        self.parts.iter().all(|part| part.iter().all(|number| number.is_finite()))
    }
}

impl Index<Part> for Weights {
    type Output = [f32];
    #[inline]
    fn index(&self, part: Part) -> &[f32] {
        &self.parts[part as usize]
    }
}

impl IndexMut<Part> for Weights {
    fn index_mut(&mut self, part: Part) -> &mut [f32] {
        &mut self.parts[part as usize]
    }
}

//! The numbers of a network, as they are trained and stored.

use std::ops::{Index, IndexMut};

use dasapada_rules::random::Random;
use rand::RngExt;

use crate::{Layout, Table};

/// The width of the hidden layer is a multiple of this.
pub const WIDTH_STEP: usize = 128;
pub const MAX_WIDTH: usize = 4096;
/// The width of the second layer.
pub const DEEP: usize = 16;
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
    DeepWeights,
    DeepBias,
    DeepValueWeights,
    SpreadWeights,
}

impl Part {
    pub const ALL: [Self; 11] = [
        Self::Hidden,
        Self::Direct,
        Self::MoveKeys,
        Self::MoveBiases,
        Self::ValueWeights,
        Self::QueryWeights,
        Self::QueryBias,
        Self::DeepWeights,
        Self::DeepBias,
        Self::DeepValueWeights,
        Self::SpreadWeights,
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
            "deep_weights",
            "deep_bias",
            "deep_value_weights",
            "spread_weights",
        ][self as usize]
    }

    /// The table, if the rows of this part are inputs.
    pub(crate) fn table(self) -> Option<Table> {
        [Table::Hidden, Table::Direct, Table::MoveKeys, Table::MoveBiases]
            .get(self as usize)
            .copied()
    }

    /// Rows, then columns, if the hidden layer is `width` wide.
    pub fn shape(self, layout: &Layout, width: usize) -> [usize; 2] {
        match self {
            Self::Hidden => [layout.rows(Table::Hidden), width],
            Self::Direct => [layout.rows(Table::Direct), layout.heads()],
            Self::MoveKeys => [layout.rows(Table::MoveKeys), QUERY],
            Self::MoveBiases => [layout.rows(Table::MoveBiases), 1],
            Self::ValueWeights => [layout.heads(), width],
            Self::QueryWeights => [width, QUERY],
            Self::QueryBias => [1, QUERY],
            Self::DeepWeights => [width, DEEP],
            Self::DeepBias => [1, DEEP],
            Self::DeepValueWeights => [layout.heads(), DEEP],
            Self::SpreadWeights => [2, width],
        }
    }

    /// Untrained weights are uniform within this much of zero.
    fn initial_spread(self) -> f32 {
        match self {
            Self::Hidden | Self::MoveKeys | Self::ValueWeights | Self::QueryWeights => 0.05,
            Self::DeepWeights | Self::DeepValueWeights => 0.15,
            Self::Direct
            | Self::MoveBiases
            | Self::QueryBias
            | Self::DeepBias
            | Self::SpreadWeights => 0.0,
        }
    }
}

/// A whole network. Indexing by [`Part`] gives its matrices, in row-major order.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    layout: Layout,
    width: usize,
    parts: [Vec<f32>; Part::ALL.len()],
}

impl Weights {
    /// Every weight is zero.
    pub fn blank(layout: &Layout, width: usize) -> Self {
        assert!(width > 0 && width.is_multiple_of(WIDTH_STEP), "no layer is {width} wide");
        let parts = Part::ALL.map(|part| vec![0.0; part.shape(layout, width).iter().product()]);
        Self { layout: layout.clone(), width, parts }
    }

    /// A network that knows nothing: no piece is worth more to it than another, but by chance.
    pub fn untrained(layout: &Layout, width: usize, random: &mut Random) -> Self {
        let mut weights = Self::blank(layout, width);
        Part::ALL.into_iter().for_each(|part| weights.randomise(part, random));
        weights
    }

    pub(crate) fn randomise(&mut self, part: Part, random: &mut Random) {
        let spread = part.initial_spread();
        self[part].fill_with(|| spread * random.random_range(-1.0..1.0));
    }

    /// This network with further hidden units, which feed nothing until they are trained.
    pub fn widened(&self, width: usize, random: &mut Random) -> Self {
        let mut wider = Self::blank(&self.layout, width);
        wider.randomise(Part::Hidden, random);
        for part in Part::ALL {
            let ([_, columns], [_, wider_columns]) = (self.shape(part), wider.shape(part));
            for (row, wider) in
                self[part].chunks(columns).zip(wider[part].chunks_mut(wider_columns))
            {
                wider[..columns].copy_from_slice(row);
            }
        }
        wider
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The width of the hidden layer.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn shape(&self, part: Part) -> [usize; 2] {
        part.shape(&self.layout, self.width)
    }

    pub fn is_finite(&self) -> bool {
        // Without an early exit this takes many numbers at a time.
        self.parts.iter().all(|part| part.iter().fold(true, |all, number| all & number.is_finite()))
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

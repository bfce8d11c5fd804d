//! Weights as a safetensors file, whose header names the game and the blocks of inputs.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use crate::{Layout, Part, Weights};

/// The newest version of the weights format.
const FORMAT: u32 = 1;
/// The one metadata key. Several would be written in no fixed order.
const KEY: &str = "dasapada";

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("not a whole network file: {0}")]
    Damaged(String),
    #[error("network format {0} needs a newer Dasapada; this one reads up to {FORMAT}")]
    Newer(u64),
    #[error("this network is for `{found}`, not `{expected}`")]
    OtherGame { found: String, expected: String },
    #[error("this network has other inputs than the game needs")]
    OtherInputs,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    game: String,
    layout: Layout,
}

fn damaged(cause: impl ToString) -> WeightsError {
    WeightsError::Damaged(cause.to_string())
}

impl Weights {
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        let header = Header { format: FORMAT, game: game.into(), layout: self.layout().clone() };
        let header = serde_json::to_string(&header).expect("a header has a JSON form");
        let bytes = Part::ALL.map(|part| {
            self[part].iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>()
        });
        let tensors = Part::ALL.iter().zip(&bytes).map(|(part, bytes)| {
            let view = TensorView::new(Dtype::F32, part.shape(self.layout()).into(), bytes);
            (part.name(), view.expect("each part has the size of its shape"))
        });
        safetensors::serialize(tensors, Some(HashMap::from([(KEY.into(), header)])))
            .expect("the tensors are valid")
    }

    /// Reads the network of `game`, whose inputs are `layout`.
    pub fn from_bytes(bytes: &[u8], game: &str, layout: &Layout) -> Result<Self, WeightsError> {
        let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let header = metadata.metadata().as_ref().and_then(|keys| keys.get(KEY));
        let header: serde_json::Value =
            serde_json::from_str(header.ok_or_else(|| damaged("it has no header"))?)
                .map_err(damaged)?;
        if let Some(format) = header["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(WeightsError::Newer(format));
        }
        let header: Header = serde_json::from_value(header).map_err(damaged)?;
        if header.game != game {
            return Err(WeightsError::OtherGame { found: header.game, expected: game.into() });
        }
        if header.layout != *layout {
            return Err(WeightsError::OtherInputs);
        }
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let mut parts = Vec::new();
        for part in Part::ALL {
            let tensor = file.tensor(part.name()).map_err(damaged)?;
            if tensor.dtype() != Dtype::F32 || tensor.shape() != part.shape(layout) {
                return Err(damaged(format!("`{}` has the wrong shape", part.name())));
            }
            parts.push(
                tensor
                    .data()
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| f32::from_le_bytes(bytes))
                    .collect(),
            );
        }
        let weights = Self::new(header.layout, |part| std::mem::take(&mut parts[part as usize]));
        if weights.is_finite() { Ok(weights) } else { Err(damaged("some weights are not numbers")) }
    }
}

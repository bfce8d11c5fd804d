//! Weights as a safetensors file, whose header names the game and the blocks of inputs.

use std::collections::HashMap;

use dasapada_rules::random::stream;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use crate::{Layout, MAX_WIDTH, Part, WIDTH_STEP, Weights};

/// The newest version of the weights format.
const FORMAT: u32 = 3;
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

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let header = metadata.metadata().as_ref().and_then(|keys| keys.get(KEY));
        let header: serde_json::Value =
            serde_json::from_str(header.ok_or_else(|| damaged("it has no header"))?)
                .map_err(damaged)?;
        if let Some(format) = header["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(WeightsError::Newer(format));
        }
        serde_json::from_value(header).map_err(damaged)
    }

    fn of(self, game: &str) -> Result<Self, WeightsError> {
        match self.game == game {
            true => Ok(self),
            false => Err(WeightsError::OtherGame { found: self.game, expected: game.into() }),
        }
    }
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
            let view = TensorView::new(Dtype::F32, self.shape(*part).into(), bytes);
            (part.name(), view.expect("each part has the size of its shape"))
        });
        safetensors::serialize(tensors, Some(HashMap::from([(KEY.into(), header)])))
            .expect("the tensors are valid")
    }

    /// Reads the network of `game`, whose inputs are `layout`. What an older network lacks is added
    /// so that it changes no output, but can be trained.
    pub fn from_bytes(bytes: &[u8], game: &str, layout: &Layout) -> Result<Self, WeightsError> {
        let header = Header::read(bytes)?.of(game)?;
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let mut weights = Self::blank(layout, width(&file)?);
        let stored = match header.format {
            1 => &Part::ALL[..Part::DeepWeights as usize],
            2 => &Part::ALL[..Part::SpreadWeights as usize],
            _ => &Part::ALL,
        };
        if header.format == 1 {
            weights.randomise(Part::DeepWeights, &mut stream(0, "second layer", 0));
        }
        for &part in stored {
            weights.read_part(&file, &header.layout, part)?;
        }
        if weights.is_finite() { Ok(weights) } else { Err(damaged("some weights are not numbers")) }
    }

    /// Checks a file's format version and game, without reading its numbers.
    pub fn check_header(bytes: &[u8], game: &str) -> Result<(), WeightsError> {
        Header::read(bytes)?.of(game).map(drop)
    }

    /// Whether these weights, read from `bytes`, have parts or rows that the file lacks.
    pub fn outgrow(&self, bytes: &[u8]) -> bool {
        Header::read(bytes)
            .is_ok_and(|header| header.format < FORMAT || header.layout != *self.layout())
    }

    /// Copies each block of rows from its place in the `stored` layout to its place in ours.
    fn read_part(
        &mut self,
        file: &SafeTensors,
        stored: &Layout,
        part: Part,
    ) -> Result<(), WeightsError> {
        let [rows, columns] = self.shape(part);
        let places = match part.table() {
            Some(table) => stored.places_in(self.layout(), table),
            None => Some(std::iter::once(0..rows).collect()),
        };
        let places = places.filter(|_| stored.heads() == self.layout().heads());
        let places = places.ok_or(WeightsError::OtherInputs)?;
        let tensor = file.tensor(part.name()).map_err(damaged)?;
        let stored_rows = places.iter().map(|rows| rows.len()).sum();
        if tensor.dtype() != Dtype::F32 || tensor.shape() != [stored_rows, columns] {
            return Err(damaged(format!("`{}` has the wrong shape", part.name())));
        }
        let cells = places.into_iter().flat_map(|rows| rows.start * columns..rows.end * columns);
        for (cell, &bytes) in cells.zip(tensor.data().as_chunks().0) {
            self[part][cell] = f32::from_le_bytes(bytes);
        }
        Ok(())
    }
}

fn width(file: &SafeTensors) -> Result<usize, WeightsError> {
    match *file.tensor(Part::Hidden.name()).map_err(damaged)?.shape() {
        [_, width @ 1..=MAX_WIDTH] if width.is_multiple_of(WIDTH_STEP) => Ok(width),
        _ => Err(damaged("`hidden` has the wrong shape")),
    }
}

//! Parquet files, with the format version and the game in their metadata.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use arrow_array::{ArrayRef, RecordBatch};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

/// The newest version of the schema.
const FORMAT: u32 = 1;
const FORMAT_KEY: &str = "dasapada.format";
const GAME_KEY: &str = "dasapada.game";

pub(crate) type Cause = Box<dyn Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct RecordError {
    path: PathBuf,
    cause: Cause,
}

impl RecordError {
    pub fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }
}

/// Writes the columns, each with its name and whether it may hold nulls, and syncs the file.
pub(crate) fn write(
    path: &Path,
    game: &str,
    columns: Vec<(&str, ArrayRef, bool)>,
) -> Result<(), RecordError> {
    let metadata = [(FORMAT_KEY, FORMAT.to_string()), (GAME_KEY, game.into())];
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::None)
        .set_key_value_metadata(Some(
            metadata.map(|(key, value)| KeyValue::new(key.into(), value)).into(),
        ))
        .build();
    let attempt = || -> Result<(), Cause> {
        let batch = RecordBatch::try_from_iter_with_nullable(columns)?;
        let mut writer =
            ArrowWriter::try_new(File::create(path)?, batch.schema(), Some(properties))?;
        writer.write(&batch)?;
        Ok(writer.into_inner()?.sync_all()?)
    };
    attempt().map_err(|cause| RecordError::new(path, cause))
}

/// Hands each batch of a file of `game`'s to `visit`.
pub(crate) fn read(
    path: &Path,
    game: &str,
    mut visit: impl FnMut(&RecordBatch) -> Result<(), Cause>,
) -> Result<(), RecordError> {
    let mut attempt = || -> Result<(), Cause> {
        let builder = ParquetRecordBatchReaderBuilder::try_new(File::open(path)?)?;
        let metadata = builder.metadata().file_metadata().key_value_metadata();
        let value = |key: &str| metadata?.iter().find(|pair| pair.key == key)?.value.as_deref();
        match value(FORMAT_KEY).and_then(|format| format.parse::<u32>().ok()) {
            None => return Err("not a file of Dasapada's records".into()),
            Some(format) if format > FORMAT => {
                return Err(format!(
                    "record format {format} needs a newer Dasapada; this one reads up to {FORMAT}"
                )
                .into());
            }
            Some(_) => {}
        }
        if let Some(other) = value(GAME_KEY).filter(|&found| found != game) {
            return Err(format!("these records are of `{other}`, not `{game}`").into());
        }
        builder.build()?.try_for_each(|batch| visit(&batch?))
    };
    attempt().map_err(|cause| RecordError::new(path, cause))
}

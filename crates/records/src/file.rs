//! Parquet files, with the format version and the game in their metadata.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow_array::{ArrayRef, RecordBatch};
use bytes::Bytes;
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
pub enum RecordError {
    #[error("not a whole file of records: {0}")]
    Damaged(Cause),
    #[error("record format {0} needs a newer Dasapada; this one reads up to {FORMAT}")]
    Newer(u32),
    #[error("these records are of `{found}`, not `{expected}`")]
    OtherGame { found: String, expected: String },
}

fn damaged(cause: impl Into<Cause>) -> RecordError {
    RecordError::Damaged(cause.into())
}

/// A file with these columns, each with its name and whether it may hold nulls.
pub(crate) fn write(game: &str, columns: Vec<(&str, ArrayRef, bool)>) -> Vec<u8> {
    let metadata = [(FORMAT_KEY, FORMAT.to_string()), (GAME_KEY, game.into())];
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::None)
        .set_key_value_metadata(Some(
            metadata.map(|(key, value)| KeyValue::new(key.into(), value)).into(),
        ))
        .build();
    let attempt = || -> Result<_, Cause> {
        let batch = RecordBatch::try_from_iter_with_nullable(columns)?;
        let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties))?;
        writer.write(&batch)?;
        Ok(writer.into_inner()?)
    };
    attempt().expect("records have a Parquet form")
}

fn open(file: Vec<u8>, game: &str) -> Result<ParquetRecordBatchReaderBuilder<Bytes>, RecordError> {
    let builder = ParquetRecordBatchReaderBuilder::try_new(Bytes::from(file)).map_err(damaged)?;
    let metadata = builder.metadata().file_metadata().key_value_metadata();
    let value = |key: &str| metadata?.iter().find(|pair| pair.key == key)?.value.as_deref();
    match (value(FORMAT_KEY).and_then(|format| format.parse().ok()), value(GAME_KEY)) {
        (None, _) => Err(damaged("it has no format version of Dasapada's")),
        (Some(format), _) if format > FORMAT => Err(RecordError::Newer(format)),
        (_, Some(found)) if found != game => {
            Err(RecordError::OtherGame { found: found.into(), expected: game.into() })
        }
        _ => Ok(builder),
    }
}

/// Checks the format version and the game of either kind of file, without reading its rows.
pub fn check_header(file: Vec<u8>, game: &str) -> Result<(), RecordError> {
    open(file, game).map(drop)
}

/// Hands each batch of a file of `game`'s to `visit`.
pub(crate) fn read(
    file: Vec<u8>,
    game: &str,
    mut visit: impl FnMut(&RecordBatch) -> Result<(), Cause>,
) -> Result<(), RecordError> {
    let builder = open(file, game)?;
    let read = || builder.build()?.try_for_each(|batch| visit(&batch?));
    // The Parquet reader panics at some damage, and not every file has a checksum to keep that out.
    catch_unwind(AssertUnwindSafe(read)).or(Err(damaged("its pages are corrupt")))?.map_err(damaged)
}

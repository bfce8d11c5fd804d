//! The table of games: a row for each.

use arrow_array::types::{Float32Type, UInt32Type, UInt64Type};
use arrow_array::{Float32Array, StringArray, UInt32Array, UInt64Array};

use crate::columns::{Lists, column, number_lists, numbers, string_lists, strings};
use crate::{GameRecord, Purpose, RecordError, file};

/// A file with games of the variant `game`, without their samples.
pub fn write_games(game: &str, records: &[GameRecord]) -> Vec<u8> {
    let rows = || records.iter();
    let columns = vec![
        ("game", numbers::<UInt64Type>(rows().map(|row| row.number)), false),
        ("purpose", strings(rows().map(|row| row.purpose.name())), false),
        ("sims", numbers::<UInt32Type>(rows().map(|row| row.sims)), false),
        (
            "networks",
            number_lists::<UInt64Type>(rows().map(|row| Some(row.networks.iter().copied()))),
            false,
        ),
        ("start", strings(rows().map(|row| &*row.start)), false),
        ("moves", string_lists(rows().map(|row| row.moves.iter())), false),
        (
            "scores",
            number_lists::<Float32Type>(
                rows().map(|row| Some(row.scores.as_ref()?.iter().copied())),
            ),
            true,
        ),
        ("ending", strings(rows().map(|row| &*row.ending)), false),
        (
            "learners",
            number_lists::<UInt32Type>(rows().map(|row| Some(row.learners.iter().copied()))),
            false,
        ),
    ];
    file::write(game, columns)
}

pub fn read_games(bytes: Vec<u8>, game: &str) -> Result<Vec<GameRecord>, RecordError> {
    let mut records = Vec::new();
    file::read(bytes, game, |batch| {
        let number = column::<UInt64Array>(batch, "game")?;
        let purpose = column::<StringArray>(batch, "purpose")?;
        let sims = column::<UInt32Array>(batch, "sims")?;
        let networks = Lists::<UInt64Array>::new(batch, "networks")?;
        let start = column::<StringArray>(batch, "start")?;
        let moves = Lists::<StringArray>::new(batch, "moves")?;
        let scores = Lists::<Float32Array>::new(batch, "scores")?;
        let ending = column::<StringArray>(batch, "ending")?;
        let has_learners = batch.column_by_name("learners").is_some();
        let learners =
            has_learners.then(|| Lists::<UInt32Array>::new(batch, "learners")).transpose()?;
        for row in 0..batch.num_rows() {
            let (number, purpose) = (number.value(row), purpose.value(row));
            records.push(GameRecord {
                number,
                purpose: Purpose::from_name(purpose)
                    .ok_or_else(|| format!("game {number}: unknown purpose `{purpose}`"))?,
                sims: sims.value(row),
                networks: networks.numbers(row).into(),
                learners: learners.as_ref().map_or(Vec::new(), |lists| lists.numbers(row).into()),
                start: start.value(row).into(),
                moves: moves.strings(row).collect(),
                scores: (!scores.is_null(row)).then(|| scores.numbers(row).into()),
                ending: ending.value(row).into(),
                samples: Vec::new(),
            });
        }
        Ok(())
    })?;
    Ok(records)
}

//! The table of training samples: a row for each search.

use std::collections::HashMap;

use arrow_array::types::{Float32Type, UInt8Type, UInt32Type, UInt64Type};
use arrow_array::{Float32Array, StringArray, UInt8Array, UInt32Array, UInt64Array};

use crate::columns::{Lists, column, number_lists, numbers, string_lists};
use crate::{GameRecord, RecordError, Sample, file};

/// A file with the samples of games of the variant `game`.
pub fn write_samples(game: &str, records: &[GameRecord]) -> Vec<u8> {
    let owners = || records.iter().flat_map(|record| record.samples.iter().map(move |_| record));
    let rows = || records.iter().flat_map(|record| &record.samples);
    let columns = vec![
        ("game", numbers::<UInt64Type>(owners().map(|record| record.number)), false),
        ("ply", numbers::<UInt32Type>(rows().map(|row| row.ply)), false),
        ("player", numbers::<UInt8Type>(rows().map(|row| row.player)), false),
        (
            "policy_moves",
            string_lists(rows().map(|row| row.policy.iter().map(|(mv, _)| mv))),
            false,
        ),
        (
            "policy",
            number_lists::<Float32Type>(
                rows().map(|row| Some(row.policy.iter().map(|&(_, share)| share))),
            ),
            false,
        ),
        (
            "values",
            number_lists::<Float32Type>(rows().map(|row| Some(row.values.iter().copied()))),
            false,
        ),
        (
            "scores",
            number_lists::<Float32Type>(
                owners().map(|record| Some(record.scores.as_ref()?.iter().copied())),
            ),
            true,
        ),
    ];
    file::write(game, columns)
}

/// Adds the samples in a file to their games.
pub fn read_samples(
    bytes: Vec<u8>,
    game: &str,
    records: &mut [GameRecord],
) -> Result<(), RecordError> {
    let mut owners: HashMap<_, _> =
        records.iter_mut().map(|record| (record.number, record)).collect();
    file::read(bytes, game, |batch| {
        let number = column::<UInt64Array>(batch, "game")?;
        let ply = column::<UInt32Array>(batch, "ply")?;
        let player = column::<UInt8Array>(batch, "player")?;
        let moves = Lists::<StringArray>::new(batch, "policy_moves")?;
        let policy = Lists::<Float32Array>::new(batch, "policy")?;
        let values = Lists::<Float32Array>::new(batch, "values")?;
        for row in 0..batch.num_rows() {
            let (number, ply) = (number.value(row), ply.value(row));
            let owner = owners
                .get_mut(&number)
                .ok_or_else(|| format!("game {number} is not among the games"))?;
            let (moves, shares) = (moves.strings(row), policy.numbers(row));
            if moves.len() != shares.len() {
                return Err(format!(
                    "game {number}, ply {ply}: `policy_moves` and `policy` differ in length"
                )
                .into());
            }
            let policy = moves.zip(shares.iter().copied()).collect();
            owner.samples.push(Sample {
                ply,
                player: player.value(row),
                policy,
                values: values.numbers(row).into(),
            });
        }
        Ok(())
    })
}

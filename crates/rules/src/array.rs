//! The initial position of a definition.

use crate::definition::{Definition, Family};
use crate::document::KeyError;
use crate::fen::{self, Fields};
use crate::{Board, BoardGame, Geometry, PieceType, Symmetry};

/// The pieces of `array` or `start`, before any family has judged them.
pub(crate) fn read_array(
    definition: &Definition,
    geometry: Geometry,
    types: &[PieceType],
) -> Result<Board, KeyError> {
    let array = match (&definition.array, &definition.start) {
        (Some(array), None) => array.to_uppercase(),
        (None, Some(start)) => {
            let read = Fields::split(start, 0)
                .and_then(|fields| fen::read_placement(geometry, types, fields.placement));
            return Ok(read.map_err(|error| KeyError::new("start", error))?.0);
        }
        (Some(_), Some(_)) => {
            return Err(KeyError::new("start", "give `array` or `start`, not both"));
        }
        (None, None) => {
            return Err(KeyError::new(".", "missing key `array`, or `start` with a FEN"));
        }
    };
    let rows: Vec<_> = array.split('/').map(str::trim).collect();
    if 2 * rows.len() > geometry.ranks() {
        let cause = format!(
            "{} ranks for each side don't fit a board of {}; give White's ranks only, from rank 1 up",
            rows.len(),
            geometry.ranks()
        );
        return Err(KeyError::new("array", cause));
    }
    let (mut board, _) = fen::read_ranks(geometry, types, rows.into_iter())
        .map_err(|cause| KeyError::new("array", cause))?;
    // A mirror would put a jumping game's Black men on the other colour.
    let symmetry =
        if definition.family == Family::Chess { Symmetry::Mirror } else { Symmetry::HalfTurn };
    for (square, piece) in board.swapped(geometry, symmetry).iter() {
        board.put(square, piece);
    }
    Ok(board)
}

/// The initial position of `game`: its `start`, or else its `array` as `from_board` judges it.
pub(crate) fn initial_position<G: BoardGame>(
    game: &G,
    definition: &Definition,
    from_board: impl FnOnce(Board) -> Result<G::Position, String>,
) -> Result<G::Position, KeyError> {
    let (key, position) = match &definition.start {
        Some(fen) => ("start", game.parse_fen(fen).map_err(|error| error.to_string())),
        None => ("array", from_board(game.kit().array().clone())),
    };
    let position = position.map_err(|cause| KeyError::new(key, cause))?;
    match game.outcome(&position, &[]) {
        Some(outcome) => Err(KeyError::new(
            key,
            format!("the game is over before it starts ({})", outcome.ending.name()),
        )),
        None => Ok(position),
    }
}

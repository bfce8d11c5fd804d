//! The checks on a game's initial position that all families share.

use crate::definition::Definition;
use crate::document::KeyError;
use crate::setup::array::Misplaced;
use crate::{Board, BoardGame, Seat};

/// The initial position of `game`: its `start`, or else its `array` as `from_board` judges it.
pub(super) fn initial_position<G: BoardGame>(
    game: &G,
    definition: &Definition,
    from_board: impl FnOnce(Board) -> Result<G::Position, Misplaced>,
) -> Result<G::Position, KeyError> {
    let position = match &definition.start {
        Some(fen) => game.parse_fen(fen).map_err(|error| KeyError::new("start", error))?,
        None => from_board(game.spec().array().clone())
            .map_err(|fault| KeyError::new(key_of(definition, fault.0), fault))?,
    };
    check_playable(game, definition, &position).map(|()| position)
}

/// Refuses a game that is over in its initial position.
pub(super) fn check_playable<G: BoardGame>(
    game: &G,
    definition: &Definition,
    start: &G::Position,
) -> Result<(), KeyError> {
    let Some(outcome) = game.outcome(start, &[]) else { return Ok(()) };
    let [white, black, ..] = outcome.scores.0;
    let loser = if black < white { Seat::BLACK } else { Seat::WHITE };
    let cause = format!("the game is over before it starts ({})", outcome.ending.name());
    Err(KeyError::new(key_of(definition, loser), cause))
}

/// The key that places `player`'s pieces.
pub(super) fn key_of(definition: &Definition, player: Seat) -> &'static str {
    match (&definition.start, &definition.black_array) {
        (Some(_), _) => "start",
        (_, Some(_)) if player == Seat::BLACK => "black_array",
        _ => "array",
    }
}

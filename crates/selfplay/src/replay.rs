//! Turning a record back into positions.

use dasapada_records::{GameRecord, Purpose};
use dasapada_rules::BoardGame;

/// A record that is not a game by the rules.
#[derive(Debug, thiserror::Error)]
#[error("game {game}, ply {ply}: {cause}")]
pub struct ReplayError {
    game: u64,
    ply: usize,
    cause: String,
}

/// Calls `visit` for each ply, with its number, its position and the legal moves there. Returns the
/// final position.
pub fn replay<G: BoardGame>(
    game: &G,
    record: &GameRecord,
    mut visit: impl FnMut(usize, &G::Position, &[G::Move]) -> Result<(), String>,
) -> Result<G::Position, ReplayError> {
    let wrong = |ply, cause| ReplayError { game: record.number, ply, cause };
    let players = game.seating().players();
    let in_range = |scores: &Vec<f32>| {
        scores.len() == players && scores.iter().all(|score| (0.0..=1.0).contains(score))
    };
    if record.networks.len() != players
        || record.learners.len() != if record.purpose == Purpose::Headline { players } else { 0 }
        || !record
            .scores
            .iter()
            .chain(record.samples.iter().map(|sample| &sample.values))
            .all(in_range)
    {
        return Err(wrong(
            0,
            format!(
                "expected a network, a learner in a game for the headline, and scores from 0 to 1, for each of {players} players"
            ),
        ));
    }
    let mut position =
        game.parse_fen(&record.start).map_err(|error| wrong(0, error.to_string()))?;
    let mut legal = Vec::new();
    for (ply, text) in record.moves.iter().enumerate() {
        legal.clear();
        game.moves(&position, &mut legal);
        let mv = game
            .find_move(&position, &legal, text)
            .map_err(|error| wrong(ply, error.to_string()))?;
        visit(ply, &position, &legal).map_err(|cause| wrong(ply, cause))?;
        position = game.play(&position, mv);
    }
    Ok(position)
}

/// A record's first position and its moves.
pub fn moves_of<G: BoardGame>(
    game: &G,
    record: &GameRecord,
) -> Result<(G::Position, Vec<G::Move>), ReplayError> {
    let (mut start, mut moves) = (None, Vec::new());
    let end = replay(game, record, |ply, position, legal| {
        start.get_or_insert_with(|| position.clone());
        moves.push(
            game.find_move(position, legal, &record.moves[ply])
                .map_err(|error| error.to_string())?,
        );
        Ok(())
    })?;
    Ok((start.unwrap_or(end), moves))
}

//! The arguments of UCI's commands.

mod go;
mod options;
mod score;

use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, GameState};

pub use go::Go;
pub use options::{OptionType, UciOption};
pub use score::UciScore;

/// The words before `divider`, and those after it.
fn split<'a>(words: &'a [&'a str], divider: &str) -> (&'a [&'a str], &'a [&'a str]) {
    let at = words.iter().position(|&word| word == divider);
    at.map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

/// Reads what follows `setoption`, as a name and a value.
pub fn option(words: &[&str]) -> (String, String) {
    let (name, value) = split(split(words, "name").1, "value");
    (name.join(" "), value.join(" "))
}

/// Reads what follows `position`, as a start and the moves from it. They may go on past a draw that
/// nobody claimed.
pub fn position<G: BoardGame>(
    game: &G,
    words: &[&str],
) -> Result<(G::Position, Vec<G::Move>), String> {
    let (start, moves) = split(words, "moves");
    // Unknown words are skipped, but moves without their keyword must not be lost in silence.
    let known = start.iter().position(|word| ["startpos", "fen"].contains(word));
    let start = match &start[known.unwrap_or(0)..] {
        ["startpos", rest @ ..] => {
            let line = GameState::new(game, shown_start(game));
            if let Some(text) = rest.iter().find(|text| line.clone().play_text(text).is_ok()) {
                return Err(format!("expected `moves` before `{text}`"));
            }
            line.position().clone()
        }
        ["fen", fen @ ..] => game.parse_fen(&fen.join(" ")).map_err(|error| error.to_string())?,
        _ => return Err("expected `startpos`, or `fen` and a position".into()),
    };
    let (mut line, mut played) = (GameState::new(game, start.clone()), Vec::new());
    for text in moves {
        let legal = line.moves_past_draws();
        let mv = line
            .refuse_after_end(&legal, text)
            .and_then(|()| game.find_move(line.position(), &legal, text));
        let mv = mv.map_err(|error| error.to_string())?;
        line.play(mv);
        played.push(mv);
    }
    Ok((start, played))
}

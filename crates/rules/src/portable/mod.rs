//! Games in PGN, and in PDN, which is the same but for its moves and positions.

mod read;
mod write;

use crate::document::FileError;
use crate::random::shown_start;
use crate::{BoardGame, Line};
pub use read::{GameFile, Recorded};
pub use write::write;

impl Recorded {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// Plays up to `plies` of the moves, and returns them in the game's own text. `file` stands for
    /// the record's file in errors.
    ///
    /// People play on past the draws that must be claimed, so those don't stop a replay.
    pub fn replay<'g, G: BoardGame>(
        &self,
        game: &'g G,
        file: &str,
        plies: usize,
    ) -> Result<(Line<'g, G>, Vec<String>), FileError> {
        let wrong = |line, cause| FileError::new(format!("{file}:{line}"), cause);
        let start =
            self.tag("FEN").map_or_else(|| Ok(shown_start(game)), |fen| game.parse_fen(fen));
        let start = start.map_err(|error| wrong(self.line, format!("the FEN tag: {error}")))?;
        let (mut line, mut texts) = (Line::new(game, start), Vec::new());
        for (text, at) in &self.moves {
            if line.plies() == plies {
                break;
            }
            let legal = line.moves_past_draws();
            let found = line.refuse_after_end(&legal, text);
            match found.and_then(|()| game.find_recorded(line.position(), &legal, text)) {
                Ok(mv) => {
                    texts.push(game.move_text(line.position(), mv));
                    line.play(mv);
                }
                // A move number may lack its full stop.
                Err(_) if text.parse() == Ok(game.move_number(line.position())) => {}
                Err(error) => {
                    return Err(wrong(
                        *at,
                        format!("move {}: {error}", game.move_number(line.position())),
                    ));
                }
            }
        }
        Ok((line, texts))
    }
}

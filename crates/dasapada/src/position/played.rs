//! A game that has been played from a position, and its record.

use dasapada_engine::History;
use dasapada_formats::pgn::{Entry, Recordable, Scribe, first_position};
use dasapada_rules::with_game;

use crate::built_in::CATALOG;
use crate::{Error, Game};

/// People play on past the draws that must be claimed, so those don't stop it.
pub(crate) fn history<'g, G: Recordable>(
    game: &'g G,
    fen: &str,
    moves: &[impl AsRef<str>],
) -> Result<History<'g, G>, Error> {
    let start = first_position(game, fen, moves.first().map(AsRef::as_ref));
    let mut history =
        History::new(game, start.map_err(|cause| Error::of_argument("fen", cause))?, &[]);
    for text in moves.iter().map(AsRef::as_ref) {
        let (line, legal) = (history.line(), history.line().moves_past_draws());
        line.refuse_after_end(&legal, text).map_err(Error::new)?;
        let found = game.find_move(line.position(), &legal, text);
        history.play(
            found
                .or_else(|_| game.find_recorded(line.position(), &legal, text))
                .map_err(Error::new)?,
        );
    }
    Ok(history)
}

impl Game {
    /// The game of these `moves` from a `fen`, in PGN or PDN. `players` are names, by seat.
    ///
    /// ```
    /// let game = dasapada::Game::load("chess")?;
    /// assert!(game.record(&game.start().fen(), &["g1f3", "d5"], &[])?.contains("1. Nf3 d5"));
    /// # Ok::<(), dasapada::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that is no position of this game, or a move is not legal.
    pub fn record(
        &self,
        fen: &str,
        moves: &[impl AsRef<str>],
        players: &[String],
    ) -> Result<String, Error> {
        with_game!(&self.0.rules, game => {
            let history = history(game, fen, moves)?;
            let outcome = history.line().outcome();
            let scores = outcome.and_then(|it| it.result().ok());
            let entry = Entry {
                event: self.name().into(),
                round: "-".into(),
                players: players.into(),
                scores: scores.as_ref().map(|it| it.of(self.0.rules.spec().seats.seating)),
                ending: outcome.map(|it| it.ending.name()),
                start: history.start(),
                moves: history.moves(),
            };
            Ok(Scribe::new(&self.0, &CATALOG).write(game, &entry))
        })
    }
}

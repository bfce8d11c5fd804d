//! Replaying files of games.

use std::path::Path;

use dasapada_engine::History;
use dasapada_formats::pgn::{self, Recordable, Recorded, Rulebook};
use dasapada_rules::document::FileError;
use dasapada_rules::{BoardGame, with_game};

use crate::built_in::CATALOG;
use crate::position::history;
use crate::{Error, Game, Notation, Position};

/// A PGN or PDN file.
///
/// ```
/// # let scratch = tempfile::tempdir()?;
/// # let path = scratch.path().join("games.pgn");
/// std::fs::write(&path, "1. f3 e5 2. g4 Qh4# 0-1")?;
/// for game in dasapada::GameFile::read(&path, None)?.replay(.., usize::MAX) {
///     let game = game?;
///     assert_eq!(game.played[3], "d8h4");
///     assert_eq!(game.position.outcome().map(|it| it.ending), Some("checkmate"));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GameFile {
    name: String,
    file: pgn::GameFile,
    rules: Option<Game>,
}

/// One game of a file, replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its tags' names and values.
    pub tags: Vec<(String, String)>,
    /// Its moves, in the usual text.
    pub played: Vec<String>,
    /// Where they lead.
    pub position: Position,
    /// The first position, as FEN.
    start: String,
    /// The file, the line and the game's number, for errors.
    place: String,
    /// The name and value of a tag that names other rules than those that the game was replayed by.
    other_variant: Option<(&'static str, String)>,
}

impl GameFile {
    /// Without `rules`, each game's tags must name a built-in game.
    ///
    /// # Errors
    /// If the file can't be read, its syntax is wrong, or it has no game.
    pub fn read(path: impl AsRef<Path>, rules: Option<Game>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let notation = rules.as_ref().map(Game::notation).or(Notation::named(&name));
        Ok(Self {
            file: pgn::GameFile::read(path.as_ref(), notation.unwrap_or_default())?,
            name,
            rules,
        })
    }

    /// The same for a file's text. `name` stands for it in errors.
    ///
    /// # Errors
    /// If its syntax is wrong, or it has no game.
    pub fn parse(name: &str, text: &str, rules: Game) -> Result<Self, Error> {
        let file = pgn::GameFile::parse(name, text, rules.notation())?;
        Ok(Self { file, name: name.into(), rules: Some(rules) })
    }

    /// How many games it has, which is one or more.
    pub fn count(&self) -> usize {
        self.file.count
    }

    /// Replays the games with these `numbers`, which count from 1, for up to so many `plies` each.
    /// A game with an illegal move, or of rules that aren't known, is an error.
    pub fn replay(
        &self,
        numbers: impl std::ops::RangeBounds<usize>,
        plies: usize,
    ) -> impl Iterator<Item = Result<Replay, Error>> {
        let mut rulebook = Rulebook::new(&CATALOG, &self.name);
        let records =
            (1..).zip(self.file.games()).filter(move |(number, _)| numbers.contains(number));
        records.map(move |(number, record): (usize, Recorded)| {
            let in_game = |stop: &str, FileError { place, cause }| FileError::new(place, format!("game {number}{stop} {cause}"));
            let rules = match &self.rules {
                Some(game) => game.clone(),
                None => Game(rulebook.rules_of(&record).map_err(|error| in_game(":", error))?),
            };
            with_game!(&rules.0.rules, game => {
                let (line, played) = record.replay(game, &self.name, plies).map_err(|error| in_game(",", error))?;
                let start = game.fen(record.replay(game, &self.name, 0)?.0.position());
                let place = format!("{}:{}: game {number}", self.name, record.line);
                let other_variant = rulebook.other_variant(&record, &rules.0).map(|(tag, name)| (tag, name.into()));
                Ok(Replay { other_variant, number, position: Position::new(&rules, &line), played, tags: record.tags, start, place })
            })
        })
    }
}

impl Replay {
    /// The same as legal moves of `game`.
    pub(crate) fn history<'g, G: Recordable>(&self, game: &'g G) -> Result<History<'g, G>, Error> {
        if let Some((tag, name)) = &self.other_variant {
            let cause = format!(
                "its `{tag}` tag says `{name}`, which is another game; remove the tag if the rules are the same"
            );
            return Err(Error::new(format!("{}: {cause}", self.place)));
        }
        let is_same = |it: &History<G>| game.fen(it.line().position()) == self.position.fen();
        let cause = "it has a null move or a set-up, or is of other rules";
        history(game, &self.start, &self.played)
            .ok()
            .filter(is_same)
            .ok_or_else(|| Error::new(format!("{}: {cause}", self.place)))
    }

    /// The FEN from which the moves that were [`played`](Self::played) lead to its position.
    ///
    /// # Errors
    /// If they don't, as it has a null move or a set-up, or if its tags name other rules.
    pub fn start(&self) -> Result<&str, Error> {
        with_game!(&self.position.game().0.rules, game => self.history(game).map(|_| &*self.start))
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

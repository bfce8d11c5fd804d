#![allow(dead_code, reason = "each test file uses its own few of these")]

use dasapada_rules::document::FileError;
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Game, Line, Variant, testing, with_game};

/// Loads `bytes` as the file `mine.toml`.
pub fn define(bytes: impl AsRef<[u8]>) -> Result<Variant, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, bytes).unwrap();
    testing::catalog().load(path.to_str().unwrap())
}

pub struct Seen {
    pub fen: String,
    /// Sorted.
    pub moves: Vec<String>,
    /// The ending's name and White's score.
    pub result: Option<(&'static str, f32)>,
}

impl Seen {
    pub fn has(&self, mv: &str) -> bool {
        self.moves.iter().any(|other| other == mv)
    }

    /// What follows `from` in the moves that start with it.
    pub fn targets(&self, from: &str) -> String {
        self.moves.iter().filter_map(|mv| mv.strip_prefix(from)).collect::<Vec<_>>().join(" ")
    }
}

/// Plays `moves` from `fen`, or from the start if that is empty.
pub fn try_play(variant: &Variant, fen: &str, moves: &str) -> Result<Seen, String> {
    with_game!(&variant.rules, game => {
        let start = match fen {
            "" => game.start(&mut stream(0, "", 0)),
            fen => game.parse_fen(fen).map_err(|error| error.to_string())?,
        };
        let mut line = Line::new(game, start);
        for text in moves.split_whitespace() {
            line.play_text(text).map_err(|error| error.to_string())?;
        }
        let mut moves: Vec<_> = line.moves().into_iter().map(|mv| game.move_text(line.position(), mv)).collect();
        moves.sort();
        let result = line.outcome().map(|outcome| (outcome.ending.name(), outcome.scores.0[0]));
        Ok(Seen { fen: game.fen(line.position()), moves, result })
    })
}

pub fn play(variant: &Variant, fen: &str, moves: &str) -> Seen {
    try_play(variant, fen, moves).unwrap_or_else(|error| panic!("{fen} {moves}: {error}"))
}

#[track_caller]
pub fn assert_mentions<T>(result: Result<T, impl ToString>, expected: &str) {
    let Err(error) = result else { panic!("no error, but expected: {expected}") };
    let error = error.to_string();
    assert!(error.contains(expected), "`{error}` lacks `{expected}`");
}

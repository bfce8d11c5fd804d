//! Helpers that load a definition, play moves and check errors.

use dasapada_formats::testing;
use dasapada_rules::document::FileError;
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Game, GameState, Variant, with_game};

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
        let mut line = GameState::new(game, start);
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

/// A position, the moves from it, and then the ending with White's score.
pub type Case<'a> = (&'a str, &'a str, Option<(&'a str, f32)>);

#[track_caller]
pub fn assert_results(game: &str, cases: &[Case]) {
    let game = testing::variant(game);
    for &(fen, moves, result) in cases {
        let seen = play(&game, fen, moves);
        assert_eq!(seen.result, result, "{fen} {moves}");
        assert_eq!(seen.moves.is_empty(), result.is_some(), "{fen} {moves}");
    }
}

/// The FEN of a square board with pieces such as `Ka1 k'j10`, followed by `rest`.
pub fn placed(side: usize, pieces: &str, rest: &str) -> String {
    let mut rows = vec![vec![""; side]; side];
    for piece in pieces.split_whitespace() {
        let (symbol, square) = piece.split_at(1 + usize::from(piece.contains('\'')));
        let rank: usize = square[1..].parse().unwrap();
        rows[side - rank][usize::from(square.as_bytes()[0] - b'a')] = symbol;
    }
    let row = |row: &Vec<&str>| -> String {
        let runs = row.chunk_by(|a, b| a.is_empty() && b.is_empty());
        runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].into() })
            .collect()
    };
    format!("{} {rest}", rows.iter().map(row).collect::<Vec<_>>().join("/"))
}

//! How a player can fail.

/// Only an outside engine does.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("the engine can't be started: {0}")]
    Start(std::io::Error),
    #[error("the engine stopped before it said `{0}`")]
    Stopped(String),
    #[error("the engine didn't say `{0}` in time")]
    Silent(String),
    #[error("the engine has no option `{0}`")]
    NoOption(String),
    #[error("the engine's option {0}")]
    WrongValue(String),
    #[error(
        "the engine doesn't offer `{game}`; if it has the game by another name, set that: {cause}"
    )]
    NoVariant { game: String, cause: String },
    #[error("the engine plays by other rules: in {fen}, {cause}")]
    Illegal { fen: String, cause: String },
}

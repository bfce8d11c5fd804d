//! The result of a finished game.

/// The end of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Its name in records, such as `checkmate` or `resignation`.
    pub ending: &'static str,
    /// Each seat's, from 0 to 1. There are none if the game ended at a limit of this program.
    pub scores: Option<Vec<f32>>,
}

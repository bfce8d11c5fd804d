//! A line of play that a search expects.

/// One move at the root, and what a search has found of it.
#[derive(Clone, Debug)]
pub struct Variation<M> {
    /// The move, and then the play that is expected.
    pub moves: Vec<M>,
    /// What the mover can expect, from 0 to 1.
    pub score: f32,
    /// If that is proven, the plies to the end of the game.
    pub plies_left: Option<u32>,
    /// The iteration of alpha-beta search that gave the score. For MCTS it is the line's length.
    pub depth: u32,
}

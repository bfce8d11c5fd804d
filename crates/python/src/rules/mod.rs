//! Games and their positions.

mod game;
mod position;

pub use game::{Game, games};
pub use position::{Position, restore};

//! Alpha-beta search, for any game of two sides without chance.
//!
//! It is a principal variation search with iterative deepening and a transposition table. All that
//! it knows of good moves and good positions comes from its evaluator. The policy orders, reduces and
//! prunes moves, where a chess engine would use piece values and static exchanges.

mod correction;
mod estimate;
mod history;
mod node;
mod ordering;
mod pruning;
mod quiescence;
mod root;
mod score;
mod table;
mod tunables;

pub use node::AlphaBeta;
pub use root::MAX_DEPTH;
pub use table::Table;
pub use tunables::{Pruning, Tunables};

use dasapada_rules::{Searchable, Seating};

/// Whether alpha-beta search can play this game.
pub fn suits(game: &impl Searchable) -> bool {
    matches!(game.seating(), Seating::TwoSides { .. }) && !game.has_chance()
}

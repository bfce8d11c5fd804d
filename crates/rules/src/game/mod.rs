//! The traits that every family implements, and all that needs no more than those traits.

mod imbalance;
mod interface;
mod outcome;
mod perft;
pub mod random;
pub(crate) mod searchable;
mod starts;
mod state;

pub use imbalance::Imbalance;
pub use interface::{Actor, BoardGame, Game, MoveError, PASS};
pub use outcome::{Ending, MAX_CAPTURE_STATES, Outcome, Refused};
pub use perft::{divide, perft};
pub use searchable::{HORIZON, MoveFacts, Searchable, Structure};
pub use starts::{odd_start, other_side_first, other_start, practice_start};
pub use state::GameState;

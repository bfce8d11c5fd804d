//! Game definitions compiled to tables: positions, moves, outcomes and notation.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! A [`Catalog`] reads a definition and compiles it to [`Rules`], one variant for each family of
//! games. Every family implements [`Game`], which is all that search needs, and [`BoardGame`],
//! which adds pieces and text. [`with_game!`] picks the family once, outside the hot loops.

mod areas;
mod array;
mod bitboard;
mod board;
pub mod chess;
pub mod definition;
pub mod document;
mod fen;
pub mod four_handed;
mod game;
mod geometry;
mod imbalance;
pub mod jumping;
mod kinds;
mod kit;
mod line;
pub mod movement;
mod outcome;
mod perft;
mod piece_type;
mod placement;
mod players;
pub mod portable;
mod processor;
mod promotion;
pub mod random;
mod rules;
mod seats;
mod starts;
mod suggest;
pub mod survey;
mod symmetry;
#[doc(hidden)]
pub mod testing;
mod text_file;
pub mod uci;

pub use areas::Parts;
pub use bitboard::Bitboard;
pub use board::{Board, Kind, MAX_KINDS, Piece};
pub use definition::{Catalog, Definition, Variant};
pub use fen::FenError;
pub use game::{Actor, BoardGame, Game, MoveError};
pub use geometry::{Facing, Geometry, Square, Symmetry};
pub use imbalance::Imbalance;
pub use kinds::Kinds;
pub use kit::Kit;
pub use line::Line;
pub use outcome::{Ending, Outcome, Refused};
pub use perft::{divide, perft};
pub use piece_type::PieceType;
pub use players::{MAX_PLAYERS, Payoff, Player, Scores, Seating};
pub use processor::accelerated;
pub use promotion::{PromotionRule, Promotions};
pub use rules::Rules;
pub use seats::{Seats, possessive};
pub use starts::{odd_start, other_side_first, other_start, practice_start};
pub use suggest::{did_you_mean, nearest, shell_word};
pub use text_file::read_bytes;

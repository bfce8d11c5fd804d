//! How pieces move: from notation, through paths, to bitboard tables.
//!
//! Every move is a [`Route`]: a target, the squares on the way, and how many of those must be
//! occupied. Leapers, riders, lame leapers, hoppers and bent paths are all just that, so one rule
//! finds the checks and pins of them all. [`Tables`] also keeps leaps and straight rays in a form
//! that is faster to evaluate.

pub mod betza;
mod path;
mod tables;

pub use path::{Path, Step, bent_paths};
pub use tables::{Mode, Route, Tables};

//! How pieces move: from notation, through paths, to bitboard tables.
//!
//! Nearly every move is a [`Route`]: a target, the squares on the way, and how many of those must
//! be occupied. Leapers, riders, lame leapers, hoppers and bent paths are all just that, so one
//! rule finds the checks and pins of them all. The rest are *irregular*: they need a piece on one
//! particular square, or take a piece that they don't land on.

mod bent;
pub mod betza;
mod leg;
mod path;
mod pattern;
mod shadows;
mod tables;

pub use bent::bent_paths;
pub use leg::{Leg, Way, chain_paths};
pub use path::{Pass, Path, Step};
pub use pattern::{Route, SideCapture};
pub(crate) use tables::Gait;
pub use tables::{Mode, Tables};

/// The most paths of one piece. A queen that may turn anywhere has 840.
pub(crate) const MAX_PATHS: usize = 2048;

pub(crate) fn too_many_paths() -> String {
    format!("the piece has more than {MAX_PATHS} paths")
}

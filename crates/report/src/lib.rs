//! Findings as JSON, as text for a terminal, as CSV, and as self-contained HTML pages.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! Each layer imports only those before it: `model` has the figures; `wording` and `table` format
//! numbers; `findings` says what they mean; the other modules put that together, one for each job;
//! and `html` makes the pages.

pub mod atlas;
mod comparison;
mod cross_check;
mod findings;
mod html;
mod match_result;
mod model;
mod position_scores;
mod proposals;
mod table;
mod text;
mod wording;

pub use comparison::{Comparison, Entry};
pub use cross_check::CrossCheck;
pub use html::{BOARD_SCRIPT, BOARD_STYLE, Rendered, all_glyphs};
pub use match_result::MatchResult;
pub use model::*;
pub use position_scores::{PositionScore, PositionScores};
pub use proposals::{
    FAIR, Flaw, MOST_DRAWS, MOST_UNFINISHED, Proposal, Proposals, Rejected, SearchResult, Showing,
};
pub use wording::{duration, printable};

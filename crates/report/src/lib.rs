//! Findings as JSON, as text for a terminal, as CSV, and as self-contained HTML pages.
//!
//! Internal to `dasapada`: this crate's API may change in any release.
//!
//! Each layer imports only those before it: `model` has the figures; `wording` and `table` format
//! numbers; `findings` says what they mean; `text`, `match_result`, `cross_check`, `comparison` and `atlas` put
//! that together; and `html` makes the pages.

pub mod atlas;
mod comparison;
mod cross_check;
mod findings;
mod html;
mod match_result;
mod model;
mod table;
mod text;
mod wording;

pub use comparison::{Comparison, Entry};
pub use cross_check::CrossCheck;
pub use html::Rendered;
pub use match_result::MatchResult;
pub use model::*;
pub use wording::{duration, printable};

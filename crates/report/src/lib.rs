//! Findings as JSON, as text for a terminal, as CSV, and as self-contained HTML pages.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

pub mod atlas;
mod comparison;
mod conditions;
mod contest;
mod html;
mod learning;
mod model;
mod play;
mod results;
mod table;
mod text;
mod values;
mod verdict;
mod warnings;
mod wording;

pub use comparison::{Comparison, Entry};
pub use contest::Contest;
pub use html::Rendered;
pub use model::*;
pub use text::printable;
pub use wording::duration;

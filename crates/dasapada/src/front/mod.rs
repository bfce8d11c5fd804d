//! What the studio needs beyond the stable API, mostly as JSON for its script. It may change in any release.

#![allow(missing_docs)]

mod array;
mod draft;
mod game;
mod keys;
mod learning;
mod line;
mod saved;

pub use dasapada_report::{BOARD_SCRIPT, BOARD_STYLE, all_glyphs};
pub use dasapada_rules::definition::Dialect;
pub use dasapada_rules::movement::betza::Sketch;
pub use draft::{Change, Draft};
pub use game::{load_within, scene, section_names, title};
pub use learning::{figures_so_far, learning};
pub use line::Line;
pub use saved::Saved;

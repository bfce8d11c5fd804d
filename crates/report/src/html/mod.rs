//! Pages: one file each, with nothing to fetch. All markup comes from `maud`, which escapes text.

mod atlas;
mod board;
mod charts;
mod comparison;
mod glyphs;
mod overview;
mod page;
mod proposals;
mod report;
mod svg;
mod viewer;

pub use glyphs::all_glyphs;
pub use page::Rendered;

/// The board that the pages and the studio share: a module of script, and its style.
pub const BOARD_SCRIPT: &str = include_str!("board.js");
pub const BOARD_STYLE: &str = include_str!("board.css");

//! A campaign's findings as JSON, as text for a terminal, and as one self-contained HTML page.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

mod html;
mod model;
mod text;
mod wording;

pub use model::{
    Balance, CurvePoint, FORMAT, Fits, Losses, Piece, PieceValues, Ratios, Report, Training,
};
pub use text::printable;

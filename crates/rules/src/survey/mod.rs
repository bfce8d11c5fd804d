//! What a definition amounts to, for a designer who wants to see what they wrote.

mod endings;
mod mechanisms;
mod random_play;
mod reach;
mod words;

pub use random_play::RandomPlay;
pub use reach::{Mark, MoveDiagram, Territory};

//! Games as data: the keys of a definition file, and how one is read and inherited from.

mod checks;
pub mod document;
mod endings;
pub mod inheritance;
mod pieces;
mod region;
mod schema;
mod suggest;
mod text_file;

pub use endings::*;
pub use pieces::*;
pub use region::{Region, read_squares};
pub use schema::*;
pub use suggest::{did_you_mean, nearest, shell_word};
pub use text_file::read_bytes;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

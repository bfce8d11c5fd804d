//! Games as data: the keys of a definition file, and how one is found and inherited from.

mod catalog;
mod checks;
pub mod document;
mod endings;
pub mod inheritance;
pub mod ini;
mod pieces;
mod region;
mod schema;
mod suggest;
pub(crate) mod text_file;

pub use catalog::{Catalog, is_ini};
pub use endings::*;
pub use pieces::*;
pub use region::Region;
pub use schema::*;
pub use suggest::{did_you_mean, nearest, shell_word};
pub use text_file::read_bytes;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

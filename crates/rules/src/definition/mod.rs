//! Games as data: the keys of a definition file, and how one is found and inherited from.

mod catalog;
mod checks;
mod endings;
pub mod ini;
mod pieces;
mod region;
mod schema;

pub use catalog::{Catalog, Variant, is_ini};
pub use endings::*;
pub use pieces::*;
pub use region::Region;
pub use schema::*;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

//! Games as data: the keys of a definition file, and how one is found and inherited from.

mod catalog;
mod schema;

pub use catalog::{Catalog, Variant};
pub use schema::{
    Baring, Castling, Countdown, Definition, Endings, FORMAT, Family, PathShape, PieceDefinition,
    Promotion, Stalemate,
};

//! Writing files safely, whatever folder they are in.

pub(crate) mod disk;
pub(crate) mod json;
mod new_file;
mod outputs;

pub use new_file::NewFile;
pub(crate) use outputs::Outputs;

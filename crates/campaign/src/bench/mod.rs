//! Workloads that measure the program itself.

mod signature;
mod speed;

pub use signature::{Signature, signature};
pub use speed::{Speed, speed};

//! The network as a burn model, and its trainer. No other crate links burn.
//!
//! Internal to `dasapada`: this crate's API may change in any release.

mod batch;
mod device;
mod error;
mod model;
mod optimiser;
mod replay_buffer;
mod settings;
mod sparse;
mod tensors;
mod trainer;

#[cfg(test)]
mod tests;

pub use device::Device;
pub use error::TrainError;
pub use replay_buffer::ReplayBuffer;
pub use settings::Settings;
pub use trainer::{Checkpoint, Losses, Trainer};

//! How training can fail.

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("training diverged after {0} batches: the loss is not a number")]
    Diverged(u64),
    #[error("the trainer's checkpoint is damaged: {0}")]
    Checkpoint(String),
    #[error("can't train on a GPU: {0}")]
    NoGpu(String),
}

//! What can go wrong with a campaign.

use std::fmt::Display;
use std::path::Path;

use dasapada_records::RecordError;
use dasapada_rules::document::FileError;
use dasapada_train::TrainError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Records(#[from] RecordError),
    #[error(transparent)]
    Training(#[from] TrainError),
}

impl Error {
    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::File(FileError::new(path.display(), cause))
    }
}

/// Names the file that a failed operation was on.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::at(path, cause))
    }
}

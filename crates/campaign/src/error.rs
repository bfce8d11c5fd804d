//! What can go wrong with a campaign.

use std::fmt::Display;
use std::path::Path;

use dasapada_rules::document::FileError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    /// A stored file is not what was written, and the campaign can do without it.
    #[error("{0}; `dasapada run` sets it aside, and goes on from what is whole")]
    Damaged(FileError),
    /// A worker's turn is over. All that it has done is stored.
    #[error("the work was paused")]
    Paused,
}

impl Error {
    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::File(FileError::new(path.display(), cause))
    }

    pub(crate) fn damaged(path: &Path, cause: impl Display) -> Self {
        Self::Damaged(FileError::new(path.display(), cause))
    }

    /// The same error, of a file that no run can mend.
    pub(crate) fn for_good(self) -> Self {
        match self {
            Self::Damaged(damage) => {
                FileError::new(damage.place, format!("is damaged: {}", damage.cause)).into()
            }
            other => other,
        }
    }
}

/// Names the file that a failed operation was on.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T, Error>;
    /// For a failure that means that the file is damaged.
    fn or_damaged(self, path: &Path) -> Result<T, Error>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::at(path, cause))
    }

    fn or_damaged(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::damaged(path, cause))
    }
}

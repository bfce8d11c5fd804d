//! What can go wrong with a campaign, and what would put it right.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use dasapada_rules::document::FileError;

use crate::budget::Budget;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    /// The caller can put this right.
    #[error("{0}")]
    Refused(FileError, Remedy),
    /// A stored file is not what was written, and the campaign can do without it.
    #[error("{0}")]
    Damaged(FileError),
    /// What the caller gave as the argument with this name is wrong.
    #[error("{0}: {1}")]
    Argument(&'static str, String),
    #[error("the work was cancelled")]
    Cancelled,
    /// A worker's turn is over. All that it has done is stored.
    #[error("the work was paused")]
    Paused,
}

/// What would put an error right. A front end words it, as it knows its own commands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Remedy {
    /// Start a campaign.
    Start,
    /// Go on with the campaign in this folder.
    Resume(PathBuf),
    /// The same, which first sets aside what is damaged.
    Repair(PathBuf),
    /// Play games for the campaign in this folder to train on.
    Selfplay(PathBuf),
    /// Measure the campaign in this folder.
    Measure(PathBuf),
    /// Compare the campaigns in these folders.
    Compare([PathBuf; 2]),
    /// Use another folder.
    OtherFolder,
    /// The same, or go on with the campaign in this folder under the rules that it has stored.
    OtherFolderOrResume(PathBuf),
    /// Free some of the disk, or bound the folder's size.
    MakeRoom,
    /// Give this budget or more.
    Budget(Budget),
}

impl Error {
    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::File(FileError::new(path.display(), cause))
    }

    pub(crate) fn refused(path: &Path, cause: impl Display, remedy: Remedy) -> Self {
        Self::Refused(FileError::new(path.display(), cause), remedy)
    }

    pub(crate) fn damaged(path: &Path, cause: impl Display) -> Self {
        Self::Damaged(FileError::new(path.display(), cause))
    }

    /// The same error, of a file that no run can repair.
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

//! The library's one error type.

use std::fmt;

use dasapada_campaign::{Error as Inner, Remedy};
use dasapada_rules::document::FileError;

/// Why something failed. Its text names the file, the place and the cause.
///
/// ```
/// use dasapada::{Campaign, Remedy};
///
/// let error = Campaign::open("nowhere").unwrap_err();
/// assert!(error.to_string().starts_with("nowhere: not a campaign folder"));
/// assert_eq!(error.remedy(), Some(Remedy::Start));
/// ```
#[derive(Debug)]
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

impl Error {
    pub(crate) fn new(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }

    pub(crate) fn of_argument(name: &'static str, cause: impl fmt::Display) -> Self {
        Inner::Argument(name, cause.to_string()).into()
    }

    /// What would put it right, if that is known.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.downcast_ref().and_then(Inner::remedy)
    }

    /// The name of the argument or field at fault, such as `fen`, if the text starts with one.
    pub fn argument(&self) -> Option<&'static str> {
        match self.0.downcast_ref() {
            Some(Inner::Argument(name, _)) => Some(name),
            _ => None,
        }
    }

    /// Whether the job ended because its [`Monitor`](crate::Monitor) was cancelled.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.0.downcast_ref(), Some(Inner::Cancelled))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<Inner> for Error {
    fn from(error: Inner) -> Self {
        Self::new(error)
    }
}

#[doc(hidden)]
impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::new(error)
    }
}

//! What a report's figures mean, as sentences and tables that the page and the terminal share.

mod conditions;
mod headline;
mod learning;
mod plain;
mod play;
mod results;
pub(crate) mod values;
pub(crate) mod verdict;
pub(crate) mod warnings;

use crate::model::Report;

impl Report {
    /// Draws the verdict and the warnings from the figures.
    pub fn concluded(mut self) -> Self {
        self.warnings = self.find_warnings();
        self.verdict = self.find_verdict();
        self
    }
}

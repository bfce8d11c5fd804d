//! The report's files, and those that reproduce it.

use std::path::{Path, PathBuf};

use dasapada_report::Report;

use super::{Question, Store};
use crate::error::Error;
use crate::files::Outputs;
use crate::monitor::Monitor;
use crate::settings::Settings;

const FIGURES: &str = "report.json";
const PAGE: &str = "report.html";

/// The report of the campaign in `folder`.
pub(crate) fn page_in(folder: &Path) -> PathBuf {
    folder.join(PAGE)
}

impl Store {
    pub fn page(&self) -> PathBuf {
        page_in(self.folder())
    }

    /// `report.json`.
    pub fn figures(&self) -> PathBuf {
        self.path(FIGURES)
    }

    /// Where the definition and the settings are written out, unless they are built in.
    fn rerun_files(&self) -> [Option<String>; 2] {
        let name = self.variant.id.replace(|c: char| c.is_control() || "/\\".contains(c), "_");
        [
            (!self.variant.is_built_in).then(|| format!("rerun/{name}.toml")),
            (self.settings != Settings::default()).then(|| "rerun/settings/campaign.toml".into()),
        ]
    }

    /// The shell command that, in this folder, plays so many games again for each of so many seeds.
    pub(crate) fn rerun_command(
        &self,
        training: u64,
        measured: u64,
        seeds: usize,
        only: Option<Question>,
    ) -> String {
        let [definition, settings] = self.rerun_files();
        let game = definition.unwrap_or_else(|| self.variant.id.clone());
        let mut command = format!(
            "dasapada run {} --games {training} --measured {measured} --seed {} --seeds {seeds}",
            shlex::try_quote(&game).unwrap_or_default(),
            self.seed
        );
        command.extend(settings.map(|file| format!(" --config {file}")));
        command.extend(
            self.parent
                .iter()
                .map(|it| format!(" --from {}", shlex::try_quote(&it.folder).unwrap_or_default())),
        );
        command.extend(only.map(|question| format!(" --only {question}")));
        command + " --out rerun/campaign"
    }

    /// Fails if the report would overwrite a file of the user's.
    pub(crate) fn claim_report(&self) -> Result<Outputs<'_>, Error> {
        let rerun = self.rerun_files();
        let beside: Vec<_> = rerun.iter().flatten().map(String::as_str).chain([FIGURES]).collect();
        Outputs::claim(&self.disk, PAGE, &beside)
    }

    pub(crate) fn write_report(&self, report: &Report, monitor: &Monitor) -> Result<(), Error> {
        let texts = [Some(report.rules.definition.clone()), report.provenance.settings.clone()];
        let rerun =
            self.rerun_files().into_iter().zip(texts).filter_map(|(name, text)| name.zip(text));
        let files = rerun.chain([(FIGURES.into(), report.to_json())]);
        let files = files.map(|(name, text)| (name, text.into_bytes())).collect();
        self.claim_report()?.publish(files, report.render(), monitor)
    }
}

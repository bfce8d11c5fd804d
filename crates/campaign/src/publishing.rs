//! Writing the report's files, and those that reproduce it.

use std::path::PathBuf;

use dasapada_report::{Provenance, Rendered, Report, Target};
use dasapada_rules::with_game;

use crate::disk::Disk;
use crate::{Campaign, Error, Settings};

pub(crate) const REPORT_JSON: &str = "report.json";
pub(crate) const REPORT_HTML: &str = "report.html";
const SETTINGS: &str = "rerun/settings/campaign.toml";

impl Disk {
    /// Writes a page, and its tables beside it.
    pub(crate) fn publish_page(&self, name: &str, rendered: &Rendered) -> Result<(), Error> {
        for (name, text) in &rendered.tables {
            self.publish_file(format!("tables/{name}"), text.as_bytes())?;
        }
        self.publish_file(name, rendered.html.as_bytes())
    }
}

impl Campaign {
    pub fn page(&self) -> PathBuf {
        self.disk.root.join(REPORT_HTML)
    }

    /// Fits the games measured with the latest networks, and writes the report's files.
    pub fn report(&self) -> Result<Report, Error> {
        self.publish(
            with_game!(&self.variant.rules, game => self.analyse(game, Target::default()))?.report,
        )
    }

    pub(crate) fn publish(&self, report: Report) -> Result<Report, Error> {
        if let Some(name) = self.definition_file() {
            self.disk.publish_file(&name, report.rules.definition.as_bytes())?;
        }
        if let Some(settings) = &report.provenance.settings {
            self.disk.publish_file(SETTINGS, settings.as_bytes())?;
        }
        self.disk.publish_file(REPORT_JSON, report.to_json().as_bytes())?;
        self.disk.publish_page(REPORT_HTML, &report.render())?;
        Ok(report)
    }

    /// Where the rules are written out, unless the id is enough to load them.
    fn definition_file(&self) -> Option<String> {
        let name = self.variant.id.replace(|c: char| c.is_control() || "/\\".contains(c), "_");
        (!self.variant.is_built_in).then(|| format!("rerun/{name}.toml"))
    }

    /// `counts` are the first seed's training and measured games.
    pub(crate) fn provenance(&self, [training, measured]: [u64; 2], seeds: usize) -> Provenance {
        let game = shell_word(&self.definition_file().unwrap_or_else(|| self.variant.id.clone()));
        let settings = (self.settings != Settings::default()).then(|| self.settings.to_toml());
        let mut command = format!(
            "dasapada run {game} --games {training} --measured {measured} --seed {}",
            self.seed
        );
        command.extend((seeds > 1).then(|| format!(" --seeds {seeds}")));
        command.extend(settings.is_some().then(|| format!(" --config {SETTINGS}")));
        command += " --out rerun/campaign";
        Provenance {
            version: env!("CARGO_PKG_VERSION"),
            command,
            settings,
            ..Provenance::default()
        }
    }
}

fn shell_word(text: &str) -> String {
    match text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

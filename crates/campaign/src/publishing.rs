//! Writing the report's files, and those that reproduce it.

use std::path::{Path, PathBuf};

use dasapada_report::{Provenance, Report, Target};
use dasapada_rules::with_game;

use crate::measurements::{Basis, Measurement};
use crate::outputs::Outputs;
use crate::{Campaign, Error, Settings};

pub(crate) const REPORT_JSON: &str = "report.json";
pub(crate) const REPORT_HTML: &str = "report.html";

/// Where the rules of the game `id` and the settings are written out.
pub(crate) fn rerun_files(id: &str) -> [String; 2] {
    let name = id.replace(|c: char| c.is_control() || "/\\".contains(c), "_");
    [format!("rerun/{name}.toml"), "rerun/settings/campaign.toml".into()]
}

impl Campaign {
    pub fn folder(&self) -> &Path {
        &self.disk.root
    }

    pub fn page(&self) -> PathBuf {
        self.disk.root.join(REPORT_HTML)
    }

    /// Fits the measured games, and writes the report's files.
    pub fn report(&self) -> Result<Report, Error> {
        self.publish(
            with_game!(&self.variant.rules, game => self.analyse(game, Target::default()))?.report,
        )
    }

    /// Whether a report is of earlier networks than some seed's latest.
    pub fn is_behind(&self, report: &Report) -> Result<bool, Error> {
        let others = self.other_seeds()?;
        let last = |seed: &Self| Ok(seed.generations()?.last().map_or(0, |last| last.number));
        let latest = self.with(&others).map(last).collect::<Result<Vec<_>, Error>>()?;
        Ok(latest != report.provenance.generations)
    }

    /// The files of the definition and of the settings, unless they are built in.
    fn rerun_files(&self) -> [Option<String>; 2] {
        let [definition, settings] = rerun_files(&self.variant.id);
        [
            (!self.variant.is_built_in).then_some(definition),
            (self.settings != Settings::default()).then_some(settings),
        ]
    }

    /// Fails if the report would overwrite a file of the user's.
    pub(crate) fn claim_outputs(&self) -> Result<Outputs<'_>, Error> {
        let rerun = self.rerun_files();
        let beside: Vec<_> =
            rerun.iter().flatten().map(String::as_str).chain([REPORT_JSON]).collect();
        Outputs::claim(&self.disk, REPORT_HTML, &beside)
    }

    pub(crate) fn publish(&self, report: Report) -> Result<Report, Error> {
        let texts = [Some(report.rules.definition.clone()), report.provenance.settings.clone()];
        let rerun =
            self.rerun_files().into_iter().zip(texts).filter_map(|(name, text)| name.zip(text));
        let files = rerun.chain([(REPORT_JSON.into(), report.to_json())]);
        let files = files.map(|(name, text)| (name, text.into_bytes())).collect();
        self.claim_outputs()?
            .publish(files, report.render(), |path, text| self.note(path, text))?;
        Ok(report)
    }

    pub(crate) fn provenance(&self, Basis { measurements, .. }: &Basis) -> Provenance {
        let [definition, settings_file] = self.rerun_files();
        let game = definition.unwrap_or_else(|| self.variant.id.clone());
        let (Measurement { generation, games, .. }, seeds) = (&measurements[0], measurements.len());
        let mut command = format!(
            "dasapada run {} --games {} --measured {games} --seed {}",
            shlex::try_quote(&game).unwrap_or_default(),
            generation.games,
            self.seed
        );
        command.extend((seeds > 1).then(|| format!(" --seeds {seeds}")));
        command.extend(settings_file.as_ref().map(|file| format!(" --config {file}")));
        command += " --out rerun/campaign";
        Provenance {
            version: env!("CARGO_PKG_VERSION"),
            command,
            settings: settings_file.map(|_| self.settings.to_toml()),
            measured_games: measurements.iter().map(|it| it.games).sum(),
            generations: measurements.iter().map(|it| it.generation.number).collect(),
            seconds: None,
        }
    }
}

//! One file with a game's rules, its best network and its report. `docs/formats.md` describes it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use dasapada_engine::Search;
use dasapada_net::Encode;
use dasapada_net::Weights;
use dasapada_rules::document::{check_size, read_text};
use dasapada_rules::{Variant, read_bytes, with_game};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::error::{At, Error, Remedy};
use crate::files::json::read_versioned;
use crate::settings::Settings;
use crate::store::Campaign;

const FORMAT: u32 = 1;
const MANIFEST: &str = "bundle.json";
const RULES: &str = "game.toml";
const NETWORK: &str = "network.safetensors";
const PAGE: &str = "report.html";
const FIGURES: &str = "report.json";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    game: String,
    built_in: bool,
    games: u64,
    search: Search,
    settings: dasapada_search::Settings,
}

pub struct Bundle {
    pub variant: Variant,
    pub weights: Weights,
    /// Those that the network has learned from.
    pub games: u64,
    /// The one that it plays best with.
    pub search: Search,
    /// Of MCTS.
    pub settings: dasapada_search::Settings,
    pub page: String,
    pub figures: String,
}

/// The learner that scored the most against the others, on either side.
fn best_learner(report: &Value) -> usize {
    let mut totals = BTreeMap::<_, f64>::new();
    for pairing in report["headline"]["pairings"].as_array().into_iter().flatten() {
        let lead = pairing["score"]["value"].as_f64().unwrap_or(0.5) - 0.5;
        for (side, gain) in [(0, lead), (1, -lead)] {
            *totals.entry(pairing["learners"][side].as_u64().unwrap_or(0)).or_default() += gain;
        }
    }
    totals.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0 as usize)
}

impl Bundle {
    /// Of the file, and of each file in it.
    pub const MAX_MEBIBYTES: u64 = 64;

    pub fn of(campaign: &Campaign) -> Result<Self, Error> {
        let (first, folder) = (campaign.first(), campaign.folder());
        if !first.figures().exists() {
            return Err(Error::refused(
                folder,
                "there is no report yet",
                Remedy::Resume(folder.into()),
            ));
        }
        let [page, figures] =
            [first.page(), first.figures()].map(|path| read_text(&path, Self::MAX_MEBIBYTES));
        let (page, figures) = (page?, figures?);
        let learner = best_learner(&serde_json::from_str(&figures).at(&first.figures())?);
        let best = campaign.seeds().get(learner).unwrap_or(first);
        let last = best.last_trained()?;
        Ok(Self {
            variant: first.variant.clone(),
            weights: with_game!(&first.variant.rules, game => best.weights(game, &last))?,
            games: last.games,
            search: first.best_search()?,
            settings: first.settings.search,
            page,
            figures,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { variant, weights, games, search, settings, page, figures } = self;
        let (game, built_in) = (variant.id.clone(), variant.is_built_in);
        let manifest = Manifest {
            format: FORMAT,
            game,
            built_in,
            games: *games,
            search: *search,
            settings: *settings,
        };
        let files: [(_, &[u8]); _] = [
            (MANIFEST, &serde_json::to_vec_pretty(&manifest).expect("a manifest has a JSON form")),
            (RULES, &variant.definition.to_toml().into_bytes()),
            (NETWORK, &weights.to_bytes(&variant.id)),
            (PAGE, page.as_bytes()),
            (FIGURES, figures.as_bytes()),
        ];
        let pack = || -> io::Result<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in files {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        pack().expect("memory can be written to")
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::from_bytes(path, &read_bytes(path, Self::MAX_MEBIBYTES)?)
    }

    /// `path` stands for the bytes in errors. Nothing is unpacked to the disk, and the rules can't
    /// extend a file.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let zip = ZipArchive::new(Cursor::new(bytes));
        let mut zip =
            zip.map_err(|error| format!("this is not a whole bundle: {error}")).at(path)?;
        let mut file = |name: &str| {
            let (place, most, mut bytes) = (path.join(name), Self::MAX_MEBIBYTES << 20, Vec::new());
            zip.by_name(name).at(&place)?.take(most + 1).read_to_end(&mut bytes).at(&place)?;
            match bytes.len() as u64 > most {
                true => Err(Error::at(
                    &place,
                    format!("is larger than the limit of {} MiB", Self::MAX_MEBIBYTES),
                )),
                false => Ok(bytes),
            }
        };
        let Manifest { game, built_in, games, search, settings, .. } =
            read_versioned(&path.join(MANIFEST), &file(MANIFEST)?, FORMAT)
                .map_err(Error::for_good)?;
        Settings { search: settings, ..Settings::default() }.check().at(&path.join(MANIFEST))?;
        let network = file(NETWORK)?;
        let [rules, page, figures] =
            [RULES, PAGE, FIGURES].map(|name| String::from_utf8(file(name)?).at(&path.join(name)));
        let (rules, name) = (rules?, path.join(RULES).display().to_string());
        check_size(&name, &rules)?;
        let variant =
            Variant { is_built_in: built_in, ..Variant::from_toml(&game, &name, &rules)? };
        let weights = with_game!(&variant.rules, rules => Weights::from_bytes(&network, &game, rules.encoder().as_ref()));
        Ok(Self {
            weights: weights.at(&path.join(NETWORK))?,
            variant,
            games,
            search,
            settings,
            page: page?,
            figures: figures?,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn the_best_learner_is_judged_on_both_sides() {
        let pairing = |learners: [u32; 2], score: f64| json!({ "learners": learners, "score": { "value": score } });
        let pairings = [
            pairing([0, 0], 0.9),
            pairing([0, 1], 0.6),
            pairing([1, 0], 0.8),
            pairing([1, 1], 0.7),
        ];
        assert_eq!(super::best_learner(&json!({ "headline": { "pairings": pairings } })), 1);
        assert_eq!(super::best_learner(&json!({})), 0);
    }
}

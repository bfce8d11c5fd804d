//! Every tunable of a campaign, with its range. `docs/campaigns.md` says what each does.

use std::time::Duration;

use dasapada_net::{MAX_WIDTH, WIDTH_STEP};
use dasapada_records::Purpose;
use dasapada_rules::document::{Document, FileError, KeyError};
use serde::{Deserialize, Serialize};

use crate::budget::Budget;

/// The most independent learners that a campaign can have.
pub const MAX_SEEDS: usize = 64;
/// The newest version of the campaign file format.
const FORMAT: u32 = 1;
/// The most of a budget that goes on measuring.
const MOST_SHARE: f64 = 0.9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The games that are played with the same weights, and then trained on.
    pub step_games: u64,
    pub search: dasapada_search::Settings,
    pub selfplay: dasapada_selfplay::Settings,
    pub train: dasapada_train::Settings,
    pub measure: Measure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Measure {
    /// The share of a run's time that goes on measuring.
    pub share: f64,
    /// The further share where there are several learners, as they have more to measure.
    pub cross_play: f64,
    /// The solver's share of the work.
    pub solver: f64,
    /// How far below the best move's score one in a book of openings may be, in an even position.
    pub book_margin: f32,
    /// The search budgets of quick play, the weakest first.
    pub sims: Vec<u32>,
    /// How many late networks take turns.
    pub networks: usize,
    pub opening_plies: usize,
    pub opening_noise: f32,
    /// The scale of the root's noise in the rest of a quick game, and early in one from uneven material.
    pub noise: f32,
    /// How far from a half the expected score of an uneven start may be.
    pub start_margin: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            step_games: 32,
            search: Default::default(),
            selfplay: Default::default(),
            train: Default::default(),
            measure: Measure::default(),
        }
    }
}

impl Default for Measure {
    fn default() -> Self {
        Self {
            share: 0.3,
            cross_play: 0.2,
            solver: 0.02,
            book_margin: 0.025,
            sims: vec![32, 128, 512],
            networks: 8,
            opening_plies: 12,
            opening_noise: 3.0,
            noise: 1.0,
            start_margin: 0.3,
        }
    }
}

impl Measure {
    /// The share of the time that so many learners measure for.
    pub(crate) fn share_of(&self, learners: usize) -> f64 {
        (self.share + if learners > 1 { self.cross_play } else { 0.0 }).min(MOST_SHARE)
    }

    /// The scale of the root's noise in the opening of such a game.
    pub(crate) fn noise_for(&self, purpose: Purpose) -> f32 {
        match purpose {
            Purpose::LowNoise => self.noise,
            Purpose::HighNoise => 2.0 * self.opening_noise,
            _ => self.opening_noise,
        }
    }
}

impl Settings {
    /// Whether these are `stored`, but for further search budgets.
    pub(crate) fn extend(&self, stored: &Self) -> bool {
        let mut same = self.clone();
        same.measure.sims.truncate(stored.measure.sims.len());
        same == *stored
    }

    /// A campaign file that reads back as these.
    pub(crate) fn to_toml(&self) -> String {
        format!("format = {FORMAT}\n{}", toml::to_string(self).expect("settings have a TOML form"))
    }
    pub(crate) fn check(&self) -> Result<(), KeyError> {
        let Self { search, selfplay, train, measure, .. } = self;
        let mut ranges = vec![
            ("step_games", self.step_games as f64, 1.0, 4096.0),
            ("search.sims", search.sims.into(), 2.0, 100_000.0),
            ("search.candidates", search.candidates as f64, 2.0, 1024.0),
            ("search.sigma", search.sigma.into(), 0.0, 10.0),
            ("search.exploration", search.exploration.into(), 0.0, 10.0),
            ("search.first_play_reduction", search.first_play_reduction.into(), 0.0, 2.0),
            ("search.prior_temperature", search.prior_temperature.into(), 0.25, 10.0),
            ("selfplay.odd_starts", selfplay.odd_starts.into(), 0.0, 1.0),
            ("selfplay.endgame_starts", selfplay.endgame_starts.into(), 0.0, 1.0),
            ("selfplay.handicap_games", selfplay.handicap_games.into(), 0.0, 1.0),
            ("selfplay.max_removal", selfplay.max_removal.into(), 0.0, 1.0),
            ("selfplay.min_removal", selfplay.min_removal.into(), 0.0, selfplay.max_removal.into()),
            ("selfplay.ply_cap", selfplay.ply_cap as f64, 2.0, 10_000.0),
            ("selfplay.adjudicated", selfplay.adjudicated.into(), 0.0, 1.0),
            ("selfplay.decided_score", selfplay.decided_score.into(), 0.5, 1.0),
            ("train.max_width", train.max_width as f64, WIDTH_STEP as f64, MAX_WIDTH as f64),
            ("train.width", train.width as f64, WIDTH_STEP as f64, train.max_width as f64),
            ("train.widen_after", train.widen_after as f64, 1000.0, 1e12),
            ("train.batch", train.batch as f64, 1.0, 65_536.0),
            ("train.reuse", train.reuse, 0.01, 100.0),
            ("train.rate", train.rate, 0.0, 1.0),
            ("train.rate_horizon", train.rate_horizon as f64, 1.0, 1e12),
            ("train.weight_decay", train.weight_decay.into(), 0.0, 1.0),
            ("train.value_weight", train.value_weight.into(), 0.0, 100.0),
            ("train.lambda", train.lambda.into(), 0.0, 1.0),
            ("train.discount", train.discount.into(), 0.5, 1.0),
            ("train.averaging", train.averaging.into(), 0.0, 1.0),
            ("train.max_window", train.max_window as f64, 1.0, 1e8),
            ("train.min_window", train.min_window as f64, 1.0, train.max_window as f64),
            ("measure.share", measure.share, 0.01, MOST_SHARE),
            ("measure.cross_play", measure.cross_play, 0.0, MOST_SHARE),
            ("measure.solver", measure.solver, 0.0, 0.1),
            ("measure.book_margin", measure.book_margin.into(), 0.0, 0.5),
            ("measure.networks", measure.networks as f64, 1.0, 64.0),
            ("measure.opening_plies", measure.opening_plies as f64, 0.0, 1000.0),
            ("measure.opening_noise", measure.opening_noise.into(), 0.0, 100.0),
            ("measure.noise", measure.noise.into(), 0.0, 100.0),
            ("measure.start_margin", measure.start_margin.into(), 0.0, 0.5),
        ];
        ranges
            .extend(measure.sims.iter().map(|&sims| ("measure.sims", sims.into(), 2.0, 100_000.0)));
        if let Some(&(key, value, low, high)) =
            ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value))
        {
            return Err(KeyError::new(
                key,
                format!("expected {} to {}, not {}", low as f32, high as f32, value as f32),
            ));
        }
        for (key, width) in [("train.width", train.width), ("train.max_width", train.max_width)] {
            if !width.is_multiple_of(WIDTH_STEP) {
                return Err(KeyError::new(
                    key,
                    format!("expected a multiple of {WIDTH_STEP}, not {width}"),
                ));
            }
        }
        if selfplay.odd_starts + selfplay.endgame_starts > 1.0 {
            return Err(KeyError::new(
                "selfplay",
                "`odd_starts` and `endgame_starts` add up to more than 1",
            ));
        }
        if measure.sims.is_empty() || !measure.sims.is_sorted_by(|a, b| a < b) {
            return Err(KeyError::new(
                "measure.sims",
                "expected one or more budgets, in rising order",
            ));
        }
        Ok(())
    }
}

/// A campaign file: settings, and the time and seeds to use if none are asked for.
#[derive(Clone, Debug)]
pub struct Preset {
    pub time: Option<Duration>,
    pub seeds: Option<usize>,
    pub settings: Settings,
}

impl Preset {
    pub fn read(mut document: Document) -> Result<Self, FileError> {
        document.take_format(FORMAT)?;
        let time = document
            .table
            .remove("time")
            .map(|time| Budget::parse_time(time.as_str().unwrap_or_default()));
        let time =
            time.transpose().map_err(|cause| document.blame(KeyError::new("time", cause)))?;
        let read_seeds = |seeds: toml::Value| {
            let seeds = seeds.try_into().ok().filter(|seeds| (1..=MAX_SEEDS).contains(seeds));
            seeds.ok_or_else(|| KeyError::new("seeds", format!("expected 1 to {MAX_SEEDS}")))
        };
        let seeds = document.table.remove("seeds").map(read_seeds).transpose();
        let seeds = seeds.map_err(|error| document.blame(error))?;
        let settings: Settings = document.deserialize()?;
        settings.check().map_err(|error| document.blame(error))?;
        Ok(Self { time, seeds, settings })
    }
}

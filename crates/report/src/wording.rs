//! Figures in words and tables, shared by the page and the terminal.

use dasapada_measure::Estimate;

use crate::{CurvePoint, Fits, Piece, Report};

const UNKNOWN: &str = "can't tell";

/// Rows of cells, the first row being the heading.
pub(crate) type Table = Vec<Vec<String>>;

/// 1234567 as "1,234,567".
pub(crate) fn count(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

fn interval(estimate: Option<Estimate>, decimals: usize, unit: &str) -> String {
    match estimate {
        None => UNKNOWN.into(),
        Some(Estimate { value, low, high }) if high - low < 1e-9 => {
            format!("{value:.decimals$}{unit}")
        }
        Some(Estimate { value, low, high }) => {
            format!("{value:.decimals$}{unit} ({low:.decimals$} to {high:.decimals$})")
        }
    }
}

pub(crate) fn percent(share: Option<Estimate>) -> String {
    interval(share.map(|share| share.map(|share| 100.0 * share)), 1, "%")
}

/// One way of stating the piece values.
pub(crate) struct Scale<'a> {
    /// What the figures are in, to follow "in".
    pub unit: String,
    pub fits: &'a Fits,
    /// The inventor's guess for the unit, which turns the other guesses into ratios.
    pub guessed_unit: Option<f64>,
}

impl Scale<'_> {
    pub fn guess(&self, piece: &Piece) -> Option<f64> {
        Some(piece.guess? / self.guessed_unit?)
    }
}

impl Report {
    /// The scales that have figures, the one to lead with first: a unit that both fits can use, if
    /// there is one. Score points are always there.
    pub(crate) fn scales(&self) -> Vec<Scale<'_>> {
        let values = &self.piece_values;
        let mut scales = Vec::new();
        for ratios in [&values.ratios, &values.middling] {
            let unit = self.pieces.iter().find(|piece| Some(piece.letter) == ratios.unit);
            if let Some(unit) = unit.filter(|_| ratios.fits.in_play.values().any(Option::is_some)) {
                let guessed_unit = unit.guess.filter(|&guess| guess > 0.0);
                scales.push(Scale {
                    unit: format!("units of one {}", unit.name),
                    fits: &ratios.fits,
                    guessed_unit,
                });
            }
        }
        scales.sort_by_key(|scale| scale.fits.at_start.values().all(Option::is_none));
        scales.push(Scale {
            unit: "score points".into(),
            fits: &values.points,
            guessed_unit: None,
        });
        scales
    }

    /// How the untrained network did against the last.
    pub(crate) fn untrained(&self) -> Option<&CurvePoint> {
        self.learning_curve.iter().find(|point| point.training_games == 0)
    }

    /// The pieces, the least valuable first.
    pub(crate) fn ranked_pieces(&self) -> Vec<&Piece> {
        let worth = |piece: &Piece| {
            self.piece_values.points.in_play[&piece.letter].map_or(f64::MAX, |points| points.value)
        };
        let mut pieces: Vec<_> = self.pieces.iter().collect();
        pieces.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
        pieces
    }

    pub(crate) fn value_table(&self, scale: &Scale) -> Table {
        let guesses = scale.guessed_unit.is_some();
        let heading = ["piece", "in play", "at start", "inventor's guess"];
        let mut table =
            vec![heading[..3 + usize::from(guesses)].iter().map(|&cell| cell.into()).collect()];
        for piece in self.ranked_pieces() {
            let mut row = vec![format!("{} {}", piece.letter, piece.name)];
            row.extend(
                [&scale.fits.in_play, &scale.fits.at_start]
                    .map(|fit| interval(fit[&piece.letter], 2, "")),
            );
            row.extend(guesses.then(|| {
                scale.guess(piece).map_or_else(String::new, |guess| format!("{guess:.2}"))
            }));
            table.push(row);
        }
        table
    }

    pub(crate) fn balance_table(&self) -> Table {
        let score = format!("{}'s score", self.players[0]);
        let mut table = vec![
            ["simulations", &score, "draws", "games", "distinct", "capped", "mean plies"]
                .map(String::from)
                .into(),
        ];
        table.extend(self.balance.iter().map(|row| {
            let plies = row.mean_plies.map_or_else(String::new, |plies| format!("{plies:.0}"));
            vec![
                count(row.sims),
                percent(row.scores[0]),
                percent(row.draws),
                count(row.games),
                count(row.distinct_games),
                count(row.capped),
                plies,
            ]
        }));
        table
    }

    pub(crate) fn curve_table(&self) -> Table {
        let mut table = vec![
            ["games learned from", "score against the last network", "games", "capped"]
                .map(String::from)
                .into(),
        ];
        table.extend(self.learning_curve.iter().map(|point| {
            vec![
                count(point.training_games),
                percent(point.score),
                count(point.games),
                count(point.capped),
            ]
        }));
        table
    }

    pub(crate) fn training_sentence(&self) -> String {
        let training = &self.training;
        format!(
            "Learned from the rules alone, in {} games of self-play ({} positions, seed {}).",
            count(training.games),
            count(training.positions),
            self.seed
        )
    }

    pub(crate) fn values_sentence(&self) -> String {
        let values = &self.piece_values;
        format!(
            "From {} games with uneven material at {} simulations a move, of which {} hit the ply cap and are left out.",
            count(values.games),
            values.sims,
            count(values.capped)
        )
    }

    /// What a reader must know before trusting the figures.
    pub(crate) fn cautions(&self) -> Vec<String> {
        let networks = self.balance.iter().map(|row| row.networks).max().unwrap_or(0);
        let spanned = if networks > 1 {
            format!("the games and {networks} of its late networks")
        } else {
            "the games of a single network".into()
        };
        let mut cautions = vec![format!(
            "Intervals are 95%, for this run only: they span {spanned}. The figures describe play at these search budgets, and may move with stronger play or another seed."
        )];
        let untrained = self.untrained().and_then(|point| point.score);
        if untrained.is_none_or(|score| score.high >= 0.2) {
            cautions.push("The last network is not shown to score 80% against an untrained one, so it may have learned little. Give the campaign more time.".into());
        }
        for row in &self.balance {
            if let Some([low, high]) = row.scores_with_capped[0].filter(|_| row.capped > 0) {
                cautions.push(format!(
                    "At {} simulations {} of the games hit the ply cap, and are not counted as draws. Played out, they could put {}'s score anywhere from {:.1}% to {:.1}%.",
                    row.sims,
                    count(row.capped),
                    self.players[0],
                    100.0 * low,
                    100.0 * high
                ));
            }
            if row.distinct_games * 100 < row.games * 95 {
                cautions.push(format!(
                    "At {} simulations many games repeat, so the score rests on few lines of play.",
                    row.sims
                ));
            }
        }
        let fits = self.scales()[0].fits;
        if fits.in_play.values().chain(fits.at_start.values()).any(Option::is_none) {
            cautions
                .push(format!("\"{UNKNOWN}\" marks a figure that the games played can't support."));
        }
        cautions
    }
}

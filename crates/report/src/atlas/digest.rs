//! What an atlas keeps of a report: little enough to commit.

use std::collections::{BTreeMap, BTreeSet};

use dasapada_measure::{Bracket, Estimate};
use serde::{Deserialize, Serialize};

use crate::findings::verdict::{FEWEST_GAMES, allowance};
use crate::findings::warnings::{LEARNING_UNPROVEN, NOT_LEARNED};
use crate::model::{FORMAT, Figures, Lead, MCTS, Report};
use crate::wording::{budget, length, number};

/// What a result was measured with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub budget_seconds: f64,
    /// Changes with the game's rules.
    pub rules: String,
    pub commit: Option<String>,
    /// The game as the plan named it.
    #[serde(default)]
    pub definition: Option<String>,
}

/// `docs/formats.md` describes the keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Digest {
    pub format: u32,
    pub game: String,
    pub seed: u64,
    pub version: String,
    #[serde(flatten)]
    pub origin: Origin,
    pub training_games: u64,
    pub sims: u32,
    /// Release 0.3.0 lacks this key, and its figures are from one learner's quick play.
    pub play: Option<StrongestPlay>,
    pub games: usize,
    pub capped: usize,
    /// The games without a result. Release 0.3.0 lacks this key, and its intervals leave them out.
    pub unfinished: Option<usize>,
    /// The same among the games for the piece values.
    pub values_unfinished: Option<usize>,
    pub first_player: String,
    pub score: Option<Estimate>,
    /// What the score stands for, if anything, and the first player's mean of it.
    pub payoff: Option<(String, Estimate)>,
    pub draws: Option<Estimate>,
    pub plies: Option<Estimate>,
    pub warnings: BTreeSet<String>,
    pub assumptions: Vec<String>,
    pub unit: String,
    pub values: Figures,
    pub in_units_of: BTreeMap<char, Figures>,
}

/// Where the score, the draws and the length come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StrongestPlay {
    pub search: String,
    pub learners: usize,
    /// Whether the score and the draws are those of a proof.
    pub proven: bool,
    /// How many learners count for a side, if so many have failed there that the rest are too few.
    pub few_count: Option<usize>,
    /// Whether deeper search is taking away the lead that the score shows.
    #[serde(default)]
    pub lead_fades: bool,
}

fn rounded(estimate: Option<Estimate>) -> Option<Estimate> {
    estimate.map(|estimate| estimate.map(|figure| (1e6 * figure).round() / 1e6))
}

fn all_rounded(figures: &Figures) -> Figures {
    figures.iter().map(|(&letter, &figure)| (letter, rounded(figure))).collect()
}

impl Digest {
    pub fn new(report: &Report, origin: Origin) -> Self {
        let (row, pieces) = (report.headline(), &report.piece_values);
        let has_ratios = pieces.ratios.fits.in_play.values().any(Option::is_some);
        let (unit, values) = match (pieces.lead, pieces.ratios.unit, &pieces.payoff) {
            (Some(Lead::Ratios), Some(unit), _) if has_ratios => (unit.into(), &pieces.ratios.fits),
            (Some(Lead::Payoff), _, Some(fits)) => (report.payoff.unwrap_or_default().into(), fits),
            _ => ("score points".into(), &pieces.points),
        };
        let payoff = row.payoffs.as_ref().and_then(|payoffs| payoffs[0]);
        let counted = report.headline.best_learners.iter().map(Vec::len);
        Self {
            format: FORMAT,
            game: report.game.clone(),
            seed: report.seed,
            version: report.provenance.version.into(),
            origin,
            training_games: report.training.games,
            sims: row.sims,
            play: Some(StrongestPlay {
                search: report.headline.strongest.search.clone(),
                learners: report.headline.learners,
                proven: report.headline.proven,
                few_count: counted.min().filter(|_| report.few_learners_count()),
                lead_fades: report.is_lead_fading(),
            }),
            games: row.games,
            capped: row.capped,
            unfinished: Some(row.unfinished()),
            values_unfinished: Some(pieces.unfinished()),
            first_player: report.players[0].clone(),
            score: rounded(row.scores[0]),
            payoff: report.payoff.map(String::from).zip(rounded(payoff)),
            draws: rounded(row.draws),
            plies: rounded(row.plies),
            warnings: report.warnings.iter().map(|warning| warning.code.into()).collect(),
            assumptions: report.assumptions.clone(),
            unit,
            values: all_rounded(&values.in_play),
            in_units_of: pieces
                .in_units_of
                .iter()
                .map(|(&unit, it)| (unit, all_rounded(it)))
                .collect(),
        }
    }

    /// A line for each key.
    pub fn to_json(&self) -> String {
        let figures = serde_json::to_value(self).expect("figures have a JSON form");
        let keys = figures.as_object().into_iter().flatten();
        let lines: Vec<_> = keys.map(|(key, value)| format!("  \"{key}\": {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// How many games have no result. Release 0.3.0 didn't count those at the capture limit, so if
    /// it met any, all of its games are in doubt.
    pub(super) fn without_result(&self) -> usize {
        let old = if self.warnings.contains("capture-limit") { self.games } else { self.capped };
        self.unfinished.unwrap_or(old)
    }

    pub(super) fn is_proven(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.proven)
    }

    /// Who played the games.
    pub(super) fn players(&self) -> String {
        match &self.play {
            None => format!("one learner at {}, with noise", budget(MCTS, self.sims)),
            Some(StrongestPlay { search, learners, proven, few_count, .. }) => {
                let proof = if *proven { "a proof, and " } else { "" };
                let best = few_count.map(|few| format!("the best {few} of ")).unwrap_or_default();
                let plural = if *learners == 1 { "" } else { "s" };
                format!("{proof}{best}{learners} learner{plural} at {}", budget(search, self.sims))
            }
        }
    }

    /// The score or the draws, however the games without a result would end.
    pub(super) fn share(&self, stored: Option<Estimate>) -> Option<Bracket> {
        if self.is_proven() {
            return stored.map(Bracket::from);
        }
        let open = self.without_result() as f64 / self.games.max(1) as f64;
        let mut share = stored.filter(|_| open <= 0.5)?;
        if self.unfinished.is_none() {
            (share.low, share.high) = (share.low * (1.0 - open), share.high * (1.0 - open) + open);
        }
        Some(Bracket::of_share(share, open))
    }

    /// The score that a claim is judged by, with all the cautions of a report's verdict.
    pub(super) fn judged_score(&self) -> Option<Bracket> {
        let mut score = self.share(self.score)?;
        if self.is_proven() {
            return Some(score);
        }
        let (learners, few_count, lead_fades) = match &self.play {
            Some(play) => (play.learners, play.few_count.is_some(), play.lead_fades),
            None => (1, false, false),
        };
        let luck = allowance(learners, few_count, self.payoff.is_some());
        score.estimate.low = (score.estimate.low - luck).max(0.0);
        score.estimate.high = (score.estimate.high + luck).min(1.0);
        let is_passing = lead_fades && !score.estimate.contains(0.5);
        (self.games >= FEWEST_GAMES && !is_passing).then_some(score)
    }

    pub(super) fn length(&self) -> Option<Estimate> {
        length(self.plies, self.without_result())
    }

    /// The payoff's name and mean, unless its interval leaves games out.
    pub(super) fn mean_payoff(&self) -> Option<&(String, Estimate)> {
        self.payoff.as_ref().filter(|_| self.unfinished.is_some() || self.without_result() == 0)
    }

    /// A piece's value, unless its interval is known to leave games out.
    pub(super) fn value(&self, stored: Option<Estimate>) -> Option<Bracket> {
        let has_gaps = self.without_result() > 0 || self.warnings.contains("ply-cap");
        match self.values_unfinished {
            Some(games) => Some(Bracket::of_figure(stored?, games > 0)),
            None => stored.filter(|_| !has_gaps).map(Bracket::from),
        }
    }

    /// Release 0.3.0 said `not-learned` wherever learning wasn't proven.
    pub(super) fn warning_codes(&self) -> Vec<&str> {
        let codes = self.warnings.iter().map(|code| match code.as_str() {
            NOT_LEARNED if self.unfinished.is_none() => LEARNING_UNPROVEN,
            code => code,
        });
        codes.collect()
    }

    /// The cheapest piece first.
    pub(super) fn values_in_words(&self) -> String {
        let shown = |(letter, &value)| (letter, self.value(value).map(|value| value.estimate));
        let mut values: Vec<_> = self.values.iter().map(shown).collect();
        let worth = |value: Option<Estimate>| value.map_or(f64::MAX, |value| value.value);
        values.sort_by(|a, b| worth(a.1).total_cmp(&worth(b.1)));
        let words = values.iter().map(|&(letter, value)| format!("{letter} {}", number(value)));
        words.collect::<Vec<_>>().join(", ")
    }
}

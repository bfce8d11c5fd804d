//! What a search for fairer rules found. Serialised, it is `balance.json`.

use std::ops::RangeInclusive;

use dasapada_measure::Estimate;
use dasapada_rules::possessive;
use serde::{Deserialize, Serialize};

use crate::model::{Finding, Report, Rules, to_json};
use crate::wording::{count, percent, terminal_text};

/// The first side's scores that count as fair.
pub const FAIR: RangeInclusive<f64> = 0.45..=0.55;
/// A fair score's interval must also lie within these.
const PLAUSIBLE: RangeInclusive<f64> = 0.4..=0.6;
/// The shares of games beyond which a game has a flaw.
pub const MOST_DRAWS: f64 = 0.5;
pub const MOST_UNFINISHED: f64 = 0.2;

/// Why a change is no good, whatever its score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    ForcedWin,
    ForcedDraw,
    MostlyDraws,
    Unfinished,
    NoFairer,
}

impl Flaw {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::ForcedWin => "the solver proves a forced win",
            Self::ForcedDraw => "the solver proves a draw",
            Self::MostlyDraws => "most games are drawn",
            Self::Unfinished => "too many games don't end",
            Self::NoFairer => "new learners found it no nearer to even",
        }
    }
}

/// What one campaign showed of its game's balance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    /// The first side's.
    pub score: Option<Estimate>,
    pub draws: Option<Estimate>,
    pub games: usize,
    pub unfinished: usize,
    pub learners: usize,
    pub proven: bool,
    /// Whether its report names a side that is ahead.
    pub has_leader: bool,
    /// From the search's folder.
    pub folder: String,
}

impl Showing {
    pub fn of(report: &Report, folder: String) -> Self {
        let row = report.headline();
        Self {
            score: row.scores[0],
            draws: row.draws,
            games: row.games,
            unfinished: row.unfinished(),
            learners: report.headline.learners,
            proven: report.headline.proven,
            has_leader: matches!(report.verdict.finding, Finding::Favoured | Finding::ForcedWin),
            folder,
        }
    }

    /// How far the score is from a half.
    pub fn lead(&self) -> Option<f64> {
        self.score.map(|score| (score.value - 0.5).abs())
    }

    /// One learner's interval leaves out the luck of learning, and so can't show this.
    pub fn is_fair(&self) -> bool {
        let is_near = |it: Estimate| {
            FAIR.contains(&it.value) && PLAUSIBLE.contains(&it.low) && PLAUSIBLE.contains(&it.high)
        };
        self.score.is_some_and(is_near) && (self.proven || self.learners > 1)
    }

    pub fn is_unfair(&self) -> bool {
        self.has_leader && self.score.is_some_and(|score| !FAIR.contains(&score.value))
    }

    /// Whether the score is far enough from even to be worth a search, though it is in doubt.
    pub fn looks_unfair(&self) -> bool {
        let has_results = self.flaw() != Some(Flaw::Unfinished);
        self.is_unfair()
            || (has_results && self.score.is_some_and(|score| !PLAUSIBLE.contains(&score.value)))
    }

    pub fn flaw(&self) -> Option<Flaw> {
        match self.lead() {
            Some(0.0) if self.proven => Some(Flaw::ForcedDraw),
            Some(_) if self.proven => Some(Flaw::ForcedWin),
            None => Some(Flaw::Unfinished),
            _ if self.unfinished as f64 > MOST_UNFINISHED * self.games as f64 => {
                Some(Flaw::Unfinished)
            }
            _ => self.draws.filter(|draws| draws.value > MOST_DRAWS).map(|_| Flaw::MostlyDraws),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SearchResult {
    AlreadyFair,
    NotShownUnfair,
    /// The first proposal is fair.
    Fair,
    /// It is nearer to even, but is not shown to be fair.
    Fairer,
    NothingHelps,
}

#[derive(Clone, Debug, Serialize)]
pub struct Proposal {
    pub file: String,
    pub changes: Vec<String>,
    #[serde(flatten)]
    pub showing: Showing,
    pub fair: bool,
    #[serde(skip)]
    pub rules: Rules,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rejected {
    pub changes: Vec<String>,
    pub flaw: Flaw,
    /// Where learners were trained on it.
    pub score: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Proposals {
    pub format: u32,
    pub game: String,
    pub name: String,
    pub players: Vec<String>,
    pub finding: SearchResult,
    pub verdict: Vec<String>,
    pub original: Option<Estimate>,
    pub original_campaign: Showing,
    /// The best first.
    pub proposals: Vec<Proposal>,
    pub rejected: Vec<Rejected>,
    /// How many changed games were screened, and with how many games in all.
    pub screened: usize,
    pub screening_games: u64,
    pub keep: Vec<String>,
    pub seed: u64,
    #[serde(skip)]
    pub rules: Rules,
}

impl Proposals {
    /// Fills in the finding and the verdict, and says which proposals are fair.
    pub fn concluded(mut self) -> Self {
        let original = &self.original_campaign;
        // Next to a game that is decided from the start, even play may only hide another forced win.
        self.proposals.iter_mut().for_each(|it| it.fair = it.showing.is_fair() && !original.proven);
        self.finding = match self.proposals.first() {
            _ if original.is_fair() => SearchResult::AlreadyFair,
            _ if !original.looks_unfair() => SearchResult::NotShownUnfair,
            Some(first) if first.fair => SearchResult::Fair,
            Some(_) => SearchResult::Fairer,
            None => SearchResult::NothingHelps,
        };
        self.verdict = self.sentences();
        self
    }

    pub(crate) fn score_sentence(&self, showing: &Showing) -> String {
        let side = possessive(&self.players[0]);
        format!(
            "{side} score is {}, and {} of the games are drawn.",
            percent(showing.score),
            percent(showing.draws)
        )
    }

    fn sentences(&self) -> Vec<String> {
        let original = &self.original_campaign;
        let leader = &self.players[usize::from(self.original.is_some_and(|it| it.value < 0.5))];
        let figures = self.score_sentence(original);
        let before = match self.finding {
            SearchResult::AlreadyFair if original.proven => "The game is already fair: the solver proves a draw.".into(),
            SearchResult::AlreadyFair => format!("The game is already fair. {figures}"),
            SearchResult::NotShownUnfair if original.flaw() == Some(Flaw::Unfinished) => {
                "Too many games don't end to say whether the game is fair, so no change was tried. It may need a rule that ends it.".into()
            }
            SearchResult::NotShownUnfair => format!("The game is not shown to be unfair, so no change was tried. {figures} More time would tell more."),
            _ if original.proven => format!("The solver proves a forced win for {leader}."),
            _ if original.is_unfair() => format!("The game favours {leader}. {figures}"),
            _ => format!("The game seems to favour {leader}, though the learners leave that in doubt. {figures}"),
        };
        let after = self.proposals.first().map(|it| {
            format!("{} score is then {}.", possessive(&self.players[0]), percent(it.showing.score))
        });
        let after = after.unwrap_or_default();
        let outcome = match self.finding {
            SearchResult::AlreadyFair | SearchResult::NotShownUnfair => None,
            SearchResult::Fair => Some(format!("Proposal 1 is fair at this strength: {after}")),
            SearchResult::Fairer if original.proven => Some(format!(
                "The solver could not decide proposal 1, which may hide a forced win as well. In the learners' play, {after}"
            )),
            SearchResult::Fairer => {
                let furthest =
                    self.proposals[0].showing.score.map(|it| (it.high - 0.5).max(0.5 - it.low));
                let is = if furthest < original.lead() { "is" } else { "may be" };
                Some(format!(
                    "Proposal 1 {is} nearer to even, but is not shown to be fair: {after}"
                ))
            }
            SearchResult::NothingHelps if original.learners < 2 && !original.proven => {
                Some(format!(
                    "Nothing was found that helps, but the time was too short to try much. Changed games screened: {}.",
                    count(self.screened)
                ))
            }
            SearchResult::NothingHelps => Some(format!(
                "Nothing that was tried helps. Changed games screened: {}.",
                count(self.screened)
            )),
        };
        [before].into_iter().chain(outcome).collect()
    }

    pub(crate) fn method(&self) -> Option<String> {
        (!self.proposals.is_empty()).then(|| {
            format!(
                "{} changed games were screened in {} games. Each proposal's figures are from new learners and new games, which had no part in finding it. Intervals are 95%, and stronger play may move them.",
                count(self.screened),
                count(self.screening_games)
            )
        })
    }

    pub fn to_json(&self) -> String {
        to_json(self)
    }

    pub fn to_text(&self) -> String {
        let mut lines = vec![self.name.clone(), String::new(), self.verdict.join(" ")];
        for (number, proposal) in (1..).zip(&self.proposals) {
            lines.extend([String::new(), format!("Proposal {number}, in {}", proposal.file)]);
            lines.extend(proposal.changes.iter().map(|change| format!("  - {change}")));
            lines.push(format!("  {}", self.score_sentence(&proposal.showing)));
        }
        lines.extend(self.method().into_iter().flat_map(|method| [String::new(), method]));
        terminal_text(&lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn showing([value, low, high]: [f64; 3], draws: f64) -> Showing {
        let (score, draws) = (Some(Estimate { value, low, high }), Some(Estimate::exactly(draws)));
        Showing {
            score,
            draws,
            games: 100,
            unfinished: 0,
            learners: 4,
            proven: false,
            has_leader: low > 0.5,
            folder: String::new(),
        }
    }

    fn finding(original: Showing, proposed: Option<Showing>) -> SearchResult {
        let proposal = |showing| Proposal {
            file: String::new(),
            changes: Vec::new(),
            showing,
            fair: false,
            rules: Rules::default(),
        };
        let all = Proposals {
            format: 1,
            game: String::new(),
            name: String::new(),
            players: vec!["White".into(), "Black".into()],
            finding: SearchResult::NothingHelps,
            verdict: Vec::new(),
            original: original.score,
            original_campaign: original,
            proposals: proposed.into_iter().map(proposal).collect(),
            rejected: Vec::new(),
            screened: 0,
            screening_games: 0,
            keep: Vec::new(),
            seed: 0,
            rules: Rules::default(),
        };
        all.concluded().finding
    }

    #[test]
    fn only_a_narrow_score_of_several_learners_is_fair_and_none_is_beside_a_proof() {
        let (even, lopsided) = (showing([0.52, 0.48, 0.56], 0.1), showing([0.8, 0.7, 0.9], 0.1));
        let (vague, solved) =
            (showing([0.5, 0.3, 0.7], 0.1), Showing { proven: true, ..showing([1.0; 3], 0.0) });
        assert_eq!(finding(even.clone(), None), SearchResult::AlreadyFair);
        assert_eq!(finding(vague.clone(), None), SearchResult::NotShownUnfair);
        assert_eq!(finding(lopsided.clone(), None), SearchResult::NothingHelps);
        assert_eq!(finding(lopsided.clone(), Some(even.clone())), SearchResult::Fair);
        assert_eq!(finding(lopsided.clone(), Some(vague)), SearchResult::Fairer);
        assert_eq!(
            finding(lopsided, Some(Showing { learners: 1, ..even.clone() })),
            SearchResult::Fairer
        );
        assert_eq!(finding(solved, Some(even)), SearchResult::Fairer);
    }

    #[test]
    fn proofs_draws_and_games_without_an_end_are_flaws() {
        let even = showing([0.5; 3], 0.1);
        assert_eq!(even.flaw(), None);
        assert_eq!(showing([0.5; 3], 0.6).flaw(), Some(Flaw::MostlyDraws));
        assert_eq!(Showing { unfinished: 30, ..even.clone() }.flaw(), Some(Flaw::Unfinished));
        assert_eq!(Showing { proven: true, ..even }.flaw(), Some(Flaw::ForcedDraw));
        assert_eq!(
            Showing { proven: true, ..showing([0.0; 3], 0.0) }.flaw(),
            Some(Flaw::ForcedWin)
        );
    }
}

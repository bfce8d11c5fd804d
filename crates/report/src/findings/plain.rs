//! The verdict in one plain sentence.

use super::learning::Learning;
use crate::model::{Finding, Report, Verdict};

impl Report {
    pub(super) fn plain_sentence(&self, verdict: &Verdict) -> String {
        let side = &self.sides()[verdict.seat];
        let score = verdict.score.filter(|_| self.payoff.is_none());
        let scores = |who: &str| {
            score
                .map(|it| format!(", and {who} scores about {:.0}%", 100.0 * it.value))
                .unwrap_or_default()
        };
        let payoffs = self.headline().payoffs.as_ref();
        match verdict.finding {
            Finding::ForcedWin => format!("With best play, {side} wins."),
            Finding::ForcedDraw => "With best play, the game is a draw.".into(),
            Finding::Unfinished | Finding::NoResults => {
                "Too many games don't end to say who is favoured.".into()
            }
            _ if matches!(self.learning(), Learning::TooLittle) => {
                "The network has learned too little to judge this game.".into()
            }
            Finding::Solitaire => match payoffs.and_then(|payoffs| payoffs[0]).zip(self.payoff) {
                Some((result, unit)) => {
                    format!("The network ends with about {:.1} {unit}.", result.value)
                }
                None => "There are too few games to say how well it can be played.".into(),
            },
            Finding::Favoured if self.headline.learners < 2 => {
                format!("In one learner's play, the game favours {side}.")
            }
            Finding::Favoured => match score {
                Some(it) => format!(
                    "The game favours {side}, with a score of about {:.0}%.",
                    100.0 * it.value
                ),
                None => format!("The game favours {side}."),
            },
            Finding::Handicapped => format!("The game is against {side}."),
            Finding::Even => format!("No side is shown to be favoured{}.", scores(side)),
            Finding::NotEnoughGames => match score {
                Some(it) => format!(
                    "{side} scores between {:.0}% and {:.0}%, and it takes more games to say who is favoured.",
                    100.0 * it.low,
                    100.0 * it.high
                ),
                None => "There are too few games yet to say who is favoured.".into(),
            },
            Finding::NetworksDisagree => "It is too soon to say who is favoured.".into(),
        }
    }
}

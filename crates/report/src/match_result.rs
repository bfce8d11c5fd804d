//! The result of a match between two players.

use dasapada_measure::Estimate;
use serde::Serialize;

use crate::findings::warnings::many_repeat;
use crate::model::to_json;
use crate::wording::{count, interval, number, percent, terminal_text};

/// All figures are the first player's.
#[derive(Clone, Debug, Serialize)]
pub struct MatchResult {
    pub format: u32,
    pub game: String,
    pub players: [String; 2],
    pub seed: u64,
    /// How many networks took turns on both sides, or 1.
    pub networks: usize,
    pub games: usize,
    pub distinct_games: usize,
    /// Openings that were played to a result from every side.
    pub openings: usize,
    pub capped: usize,
    pub refused: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Its interval holds however the games without a result would end.
    pub score: Option<Estimate>,
    /// The score had it lost, and had it won, every game without a result.
    pub score_with_capped: [f64; 2],
    pub elo: Option<Estimate>,
    pub payoff: Option<Estimate>,
    /// The score of equal players.
    pub par: f64,
}

impl MatchResult {
    pub fn to_json(&self) -> String {
        to_json(self)
    }

    pub fn to_text(&self) -> String {
        let verdict = match self.score {
            Some(score) if score.low > self.par => "A beats B.",
            Some(score) if score.high < self.par => "B beats A.",
            _ => "Neither is shown to be better.",
        };
        let unfinished = self.capped + self.refused;
        let mut figures = match self.score {
            Some(_) => format!("{verdict} A scores {}", percent(self.score)),
            None if unfinished == 0 => "Too few games were played to give a score".into(),
            None => format!(
                "{} don't end: {} of {} have no result, and the rest can't say who is better",
                if 2 * unfinished > self.games { "Most games" } else { "Many games" },
                count(unfinished),
                count(self.games)
            ),
        };
        figures.extend(self.elo.map(|_| format!(", or {} Elo", interval(self.elo, 0, ""))));
        figures.extend(self.payoff.map(|_| format!(", a payoff of {}", number(self.payoff))));
        let mut lines = vec![
            format!("A: {}\nB: {}", self.players[0], self.players[1]),
            figures + ".",
            format!(
                "{} wins, {} draws and {} losses in {} games, with each opening played from every side. Intervals are 95%{}.",
                count(self.wins),
                count(self.draws),
                count(self.losses),
                count(self.games),
                if self.networks > 1 {
                    format!(", and span {} networks", self.networks)
                } else {
                    String::new()
                }
            ),
        ];
        let [low, high] = self.score_with_capped.map(|score| 100.0 * score);
        if unfinished > 0 {
            lines.push(format!(
                "Warning: {} games have no result. They could put the score anywhere from {low:.1}% to {high:.1}%, and any interval allows for that.",
                count(unfinished)
            ));
        }
        if many_repeat(self.distinct_games, self.games) {
            lines.push(format!(
                "Warning: games repeat, and only {} are distinct.",
                count(self.distinct_games)
            ));
        }
        terminal_text(&lines)
    }
}

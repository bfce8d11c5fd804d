//! The strongest play in words and tables: who played, and how the score moves with strength.

use std::collections::BTreeSet;

use dasapada_rules::possessive;

use crate::model::{Balance, Report, Strength};
use crate::table::{Cell, Table};
use crate::wording::{budget, count, listed};

/// A lead is no verdict if its trend would end it within so many more doublings of the search.
const DOUBLINGS_AHEAD: f64 = 4.0;
/// Fewer than this say little of how learners differ.
const ENOUGH_LEARNERS: usize = 3;

impl Strength {
    pub(crate) fn budget(&self) -> String {
        budget(&self.search, self.balance.sims)
    }
}

impl Report {
    /// The figures that the verdict rests on.
    pub(crate) fn headline(&self) -> &Balance {
        &self.headline.strongest.balance
    }

    /// The games behind them, whose scores differ only where the result is proven.
    pub(crate) fn strongest_games(&self) -> &Balance {
        self.headline.by_strength.last().map_or(self.quickest(), |row| &row.balance)
    }

    /// Whether deeper search is clearly taking away the lead of one of two sides, and soon.
    pub(crate) fn is_lead_fading(&self) -> bool {
        let (Some(score), Some(trend)) = (self.headline().scores[0], self.headline.trend) else {
            return false;
        };
        let lead = score.value - self.fair_score();
        self.sides().len() == 2
            && self.payoff.is_none()
            && !trend.contains(0.0)
            && lead * (lead + DOUBLINGS_AHEAD * trend.value) < 0.0
    }

    /// How many learners played a `side` in the strongest play, if it has pairings.
    fn entrants(&self, side: usize) -> usize {
        self.headline.pairings.iter().map(|it| it.learners[side]).collect::<BTreeSet<_>>().len()
    }

    /// Whether so many learners have failed on some side that the rest can't show the luck of learning.
    pub(crate) fn few_learners_count(&self) -> bool {
        let mut sides = self.headline.best_learners.iter().enumerate();
        sides.any(|(side, best)| best.len() < self.entrants(side).min(ENOUGH_LEARNERS))
    }

    pub(crate) fn strength_table(&self) -> Table {
        let columns = Table::of("headline", &self.headline.by_strength)
            .column("a move", |row| Cell::Text(row.budget()));
        self.balance_columns(columns, |row| &row.balance)
    }

    /// How the games of the headline were played.
    pub(crate) fn players_sentence(&self) -> String {
        let players = match self.headline.learners {
            _ if self.is_solitaire() => "The games were played".into(),
            ..2 => "One learner's late networks played each other".into(),
            learners => format!("{learners} independent learners played each other"),
        };
        format!("{players} from a book of their near-best openings, without noise.")
    }

    /// For each side, the learners that count, if some don't.
    pub(crate) fn best_learners_sentence(&self) -> Option<String> {
        let (headline, sides) = (&self.headline, self.sides());
        let describe = |(side, best): (usize, &Vec<u32>)| {
            let all = self.entrants(side);
            (best.len() < all).then(|| format!("{} of {} for {}", best.len(), all, sides[side]))
        };
        let counted: Vec<_> =
            headline.best_learners.iter().enumerate().filter_map(describe).collect();
        (!counted.is_empty()).then(|| format!(
            "Some learners play a side clearly worse than others do, so only the best count: {}. Other games chose them, and the interval spans no others.",
            listed(&counted)
        ))
    }

    /// How the score moves with strength, and whether it still does.
    pub(crate) fn strength_sentence(&self) -> Option<String> {
        let [.., below, top] = &self.headline.by_strength[..] else { return None };
        let (trend, step) = (self.headline.trend?, self.headline.last_step?);
        let outlook = match self.headline.still_moving {
            true => "so it is still moving, and stronger play may move it further",
            false => "so it is not shown to be still moving",
        };
        Some(format!(
            "Each doubling of the search changes {}. The last step, from {} to {}, changes it by {}, {outlook}.",
            self.change(trend),
            below.budget(),
            top.budget(),
            self.difference(step)
        ))
    }

    /// The first side's score, with a row for each of its learners and a column for each of the other's.
    pub(crate) fn pairings_table(&self) -> Table {
        let (pairings, sides) = (&self.headline.pairings, self.sides());
        let [rows, columns] =
            [0, 1].map(|side| pairings.iter().map(|it| it.learners[side]).collect::<BTreeSet<_>>());
        let mut table = Table::of("learners", rows)
            .column(format!("{} learner", possessive(&sides[0])), |row| Cell::Text(count(row)));
        for column in columns {
            table = table.column(format!("against learner {column}"), |&row| {
                Cell::Share(
                    pairings.iter().find(|it| it.learners == [row, column]).and_then(|it| it.score),
                )
            });
        }
        table.finish()
    }
}

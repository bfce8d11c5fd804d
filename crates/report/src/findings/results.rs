//! Results in words and tables: by side, and by search budget.

use dasapada_measure::{Bracket, Estimate};
use dasapada_rules::possessive;

use crate::model::{Balance, Report};
use crate::table::{Cell, Columns, Table};
use crate::wording::{count, listed, number, points};

impl Balance {
    /// How many games have no result, and why.
    pub(crate) fn stoppages(&self) -> String {
        let cause = match (self.capped, self.refused) {
            (_, 0) => "the ply cap",
            (0, _) => "the capture limit",
            _ => "the ply cap or the capture limit",
        };
        format!("{} of {} were stopped at {cause}", count(self.unfinished()), count(self.games))
    }
}

impl Report {
    pub(crate) fn is_solitaire(&self) -> bool {
        self.players.len() == 1
    }

    /// The names of the sides, in the order of their first seats. Partners are one side.
    pub(crate) fn sides(&self) -> Vec<String> {
        match &self.players[..] {
            [a, b, c, d] if self.teams => vec![format!("{a} and {c}"), format!("{b} and {d}")],
            players => players.into(),
        }
    }

    pub(crate) fn balance_heading(&self) -> &'static str {
        match self.players.len() {
            1 => "The scores reached",
            _ if self.sides_differ => "Which side is favoured",
            2 => "How much the first move matters",
            _ => "How much the seat matters",
        }
    }

    /// The score that every side would get in a fair game.
    pub(crate) fn fair_score(&self) -> f64 {
        if self.payoff.is_some() { 0.5 } else { 1.0 / self.sides().len() as f64 }
    }

    /// A side's score, with Bonferroni's correction if there are more than two sides. Otherwise
    /// one of them would often stand out by luck.
    pub(crate) fn among_sides(&self, score: Bracket) -> Bracket {
        let sides = self.sides().len();
        score.one_of(if sides > 2 { sides } else { 1 })
    }

    /// The balance in quick play, at the weakest budget.
    pub(crate) fn quickest(&self) -> &Balance {
        &self.balance[0]
    }

    /// A cell with the payoff in a game that has one, and else with the score.
    pub(crate) fn result_cell(&self, score: Option<Estimate>, payoff: Option<Estimate>) -> Cell {
        if self.payoff.is_some() { Cell::Figure(payoff, 2) } else { Cell::Share(score) }
    }

    pub(crate) fn seat_cell(&self, row: &Balance, seat: usize) -> Cell {
        self.result_cell(row.scores[seat], row.payoffs.as_ref().and_then(|all| all[seat]))
    }

    /// Finishes a table with the columns of the [`Balance`] that `of` finds in each row.
    pub(crate) fn balance_columns<Row>(
        &self,
        mut columns: Columns<Row>,
        of: impl Fn(&Row) -> &Balance,
    ) -> Table {
        let shown = if self.players.len() == 2 && !self.sides_differ { 1 } else { usize::MAX };
        for (seat, side) in self.sides().iter().enumerate().take(shown) {
            let heading = match self.payoff {
                Some(unit) if self.is_solitaire() => unit.into(),
                unit => format!("{} {}", possessive(side), unit.unwrap_or("score")),
            };
            columns = columns.column(heading, |row| self.seat_cell(of(row), seat));
        }
        let best = |row: &Row| {
            let best = of(row).reached.iter().flatten().next();
            Cell::Text(best.map_or_else(String::new, |best| {
                format!("{} (in {})", best.payoff, count(best.games))
            }))
        };
        columns
            .column_if(self.is_solitaire(), "best", best)
            .column_if(self.payoff.is_none(), "draws", |row| Cell::Share(of(row).draws))
            .column("games", |row| Cell::Count(of(row).games))
            .column("distinct", |row| Cell::Count(of(row).distinct_games))
            .column("capped", |row| Cell::Count(of(row).capped))
            .column("mean plies", |row| Cell::Plain(of(row).mean_plies, 0))
            .finish()
    }

    pub(crate) fn balance_table(&self) -> Table {
        let columns = Table::of("balance", &self.balance)
            .column("simulations", |row| Cell::Count(row.sims as usize));
        self.balance_columns(columns, |row| row)
    }

    /// A phrase such as "White's score by 2 points", which follows the verb "changes".
    pub(crate) fn change(&self, change: Estimate) -> String {
        let (side, change) = (possessive(&self.sides()[0]), self.difference(change));
        match self.payoff {
            Some(unit) if self.is_solitaire() => format!("the {unit} by {change}"),
            unit => format!("{side} {} by {change}", unit.unwrap_or("score")),
        }
    }

    /// Between two scores, or two payoffs.
    pub(crate) fn difference(&self, difference: Estimate) -> String {
        (if self.payoff.is_some() { number } else { points })(Some(difference))
    }

    pub(crate) fn trend_sentence(&self) -> Option<String> {
        let trend = self.trend?;
        let doubt = if trend.contains(0.0) { ", so no trend shows" } else { "" };
        Some(format!("Each doubling of the search changes {}{doubt}.", self.change(trend)))
    }

    /// How far the games without a result could move the score, in the rows that have some.
    pub(crate) fn unfinished_note(&self) -> Option<String> {
        let describe = |(row, budget): (&Balance, String)| {
            let [low, high] = row.scores_with_capped[0].filter(|_| row.unfinished() > 0)?;
            let (low, high) = (100.0 * low, 100.0 * high);
            Some(format!("from {low:.1}% to {high:.1}% {budget} ({})", row.stoppages()))
        };
        let strongest = self
            .headline
            .by_strength
            .last()
            .map(|row| (&row.balance, "in the strongest play".into()));
        let quick = self.balance.iter().map(|row| (row, format!("at {} simulations", row.sims)));
        let rows: Vec<_> = strongest.into_iter().chain(quick).filter_map(describe).collect();
        (!rows.is_empty()).then(|| format!(
            "Games without a result are not counted as draws: the intervals allow for any ending, and the mean lengths are too short. Played out, they could put {} score anywhere {}.",
            possessive(&self.players[0]),
            listed(&rows)
        ))
    }
}

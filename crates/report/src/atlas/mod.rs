//! Many campaigns on one page, with verdicts on what has been claimed of their games.

mod claim;
mod digest;
mod fairer;
mod markdown;
mod sections;

use std::collections::HashSet;

use crate::table::{Cell, Table};
use crate::wording::{count, grouped, listed, number};
pub use claim::{Claim, Judged, Quantity, Test, Verdict};
pub use digest::{Digest, Origin};
pub use fairer::Fairer;
pub(crate) use sections::{Body, Section};

#[derive(Clone, Default)]
pub struct Atlas {
    pub title: String,
    pub about: String,
    pub rows: Vec<Row>,
    pub claims: Vec<Claim>,
    /// The author's own claims, which open the page once they are confirmed.
    pub findings: Vec<Claim>,
    /// The same, each with the reason to play a game.
    pub recommended: Vec<Claim>,
    pub fairer: Vec<Fairer>,
}

/// One campaign of the plan.
#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub seed: u64,
    /// What the plan's author has to say of it.
    pub note: String,
    /// `None` until it has been measured.
    pub digest: Option<Digest>,
    /// The path of its full report from the index, if that is at hand.
    pub report: Option<String>,
}

impl Atlas {
    pub(crate) const SCOPE: &str = "A figure describes the players that its row names, and stronger ones may move it. Intervals are 95%, and span a campaign's learners, or the late networks of its only one. Among so many, one in twenty misses by chance.";

    fn measured(&self) -> impl Iterator<Item = (&Row, &Digest)> {
        self.rows.iter().filter_map(|row| Some((row, row.digest.as_ref()?)))
    }

    /// A row's name, and its seed if it has several.
    fn label(&self, row: &Row) -> String {
        match self.rows.iter().filter(|other| other.name == row.name).count() {
            1 => row.name.clone(),
            _ => format!("{}, seed {}", row.name, row.seed),
        }
    }

    pub fn progress(&self) -> String {
        format!("{} of {} campaigns are measured.", self.measured().count(), self.rows.len())
    }

    /// The page's first paragraph.
    pub(crate) fn introduction(&self) -> String {
        let stalled = self
            .measured()
            .filter(|(_, it)| !it.is_proven() && 2 * it.unfinished.unwrap_or(it.capped) > it.games);
        let stalled: Vec<_> = stalled.map(|(row, _)| self.label(row)).collect();
        let unfinished = (!stalled.is_empty()).then(|| {
            format!(
                "Most games don't end in {}, so the balance there is unknown.",
                stalled.join("; ")
            )
        });
        let about = Some(self.about.trim().to_owned()).filter(|about| !about.is_empty());
        unfinished.into_iter().chain(about).chain([self.progress()]).collect::<Vec<_>>().join(" ")
    }

    fn unmeasured(&self) -> Vec<String> {
        self.rows.iter().filter(|row| row.digest.is_none()).map(|row| self.label(row)).collect()
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (row, digest) in self.measured() {
            notes.extend(digest.mean_payoff().map(|(name, mean)| {
                let (label, mean) = (self.label(row), number(Some(*mean)));
                format!("{label}: the score stands for {name}, of which the mean is {mean}.")
            }));
            notes.extend((!row.note.is_empty()).then(|| format!("{}: {}", row.name, row.note)));
        }
        once_each(notes)
    }

    /// Those of the games that the claims are tested in. One that games share is said once.
    fn assumptions(&self) -> Vec<String> {
        let claims = || self.claims.iter().chain(&self.findings).chain(&self.recommended);
        let tested = self.measured().filter(|(row, _)| claims().any(|claim| claim.needs(row)));
        let each = tested.flat_map(|(row, it)| {
            it.assumptions.iter().map(|text| (text.as_str(), row.name.clone()))
        });
        let by_games = grouped(grouped(each).into_iter().map(|(text, names)| (names, text)));
        by_games
            .iter()
            .map(|(names, texts)| format!("{}: {}", listed(names), texts.join(" ")))
            .collect()
    }

    fn balance_table(&self) -> Table {
        let share = |it: &Digest, stored| Cell::Share(it.share(stored).map(|share| share.estimate));
        let has_unfinished = self.measured().any(|(_, it)| it.without_result() > 0);
        Table::of("balance", self.measured())
            .column("game", |(row, _)| match &row.report {
                Some(path) => Cell::Link(self.label(row), path.clone()),
                None => Cell::Text(self.label(row)),
            })
            .column("first player", |(_, it)| Cell::Text(it.first_player.clone()))
            .column("its score", |(_, it)| share(it, it.score))
            .column("draws", |(_, it)| share(it, it.draws))
            .column("plies", |(_, it)| Cell::Figure(it.length(), 0))
            .column("games", |(_, it)| Cell::Count(it.games))
            .column("learned from", |(_, it)| Cell::Count(it.training_games as usize))
            .column("warnings", |(_, it)| Cell::Text(it.warning_codes().join(", ")))
            .column_if(has_unfinished, "no result", |(_, it)| {
                Cell::Count(it.unfinished.unwrap_or(it.capped))
            })
            .column("played by", |(_, it)| Cell::Text(it.players()))
            .finish()
    }

    fn values_table(&self) -> Table {
        Table::of("values", self.measured().filter(|(_, it)| !it.values.is_empty()))
            .column("game", |(row, _)| Cell::Text(self.label(row)))
            .column("unit", |(_, it)| Cell::Text(it.unit.clone()))
            .column("values in play", |(_, it)| Cell::Text(it.values_in_words()))
            .finish()
    }
}

fn once_each(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    lines.into_iter().filter(|line| seen.insert(line.clone())).collect()
}

fn strength(label: &str, digest: &Digest) -> String {
    let learned = count(digest.training_games);
    format!("{label}: {}, after {learned} games", digest.players())
}

//! The parts of an atlas in their order, which its Markdown and its HTML share.

use super::{Atlas, Claim, Fairer, Judged};
use crate::table::{Cell, Table};

pub(crate) struct Section {
    pub heading: &'static str,
    /// A paragraph before the body.
    pub lead: Option<&'static str>,
    pub body: Body,
}

pub(crate) enum Body {
    Table(Table),
    List(Vec<String>),
    /// Too many and too short for a line each.
    Names(Vec<String>),
}

const CONFIRMED: &str = "Each holds in two campaigns or more, with different seeds.";
const UNCONFIRMED: &str = "These will move to the top once two seeds or more all support them.";

impl Body {
    fn is_empty(&self) -> bool {
        match self {
            Self::Table(table) => table.rows.is_empty(),
            Self::List(items) | Self::Names(items) => items.is_empty(),
        }
    }
}

impl Atlas {
    /// Those that have anything to show.
    pub(crate) fn sections(&self) -> Vec<Section> {
        let [(findings, doubtful), (recommended, unproven)] = [&self.findings, &self.recommended]
            .map(|claims| {
                self.judged(claims).partition::<Vec<_>, _>(|(_, judged)| judged.is_confirmed())
            });
        let unconfirmed = claims_table("unconfirmed", doubtful.into_iter().chain(unproven));
        let table = |heading, lead, table| Section { heading, lead, body: Body::Table(table) };
        let plain = |heading, body| Section { heading, lead: None, body };
        let mut sections = vec![
            table("Findings", Some(CONFIRMED), brief_table("findings", "finding", findings)),
            table(
                "Games worth playing",
                Some(CONFIRMED),
                brief_table("recommended", "game, and why", recommended),
            ),
            table("Claims", None, claims_table("claims", self.judged(&self.claims))),
            table("Fairer rules", Some(Fairer::WHOSE), Fairer::table(&self.fairer)),
            table("Balance", None, self.balance_table()),
            plain("Notes", Body::List(self.notes())),
            table("Piece values", None, self.values_table()),
            plain("What the rules assume", Body::List(self.assumptions())),
            table("Not confirmed", Some(UNCONFIRMED), unconfirmed),
            plain("Not measured", Body::Names(self.unmeasured())),
        ];
        sections.retain(|section| !section.body.is_empty());
        sections
    }

    fn judged<'a>(&'a self, claims: &'a [Claim]) -> impl Iterator<Item = (&'a Claim, Judged)> {
        claims.iter().map(|claim| (claim, claim.judge(self)))
    }
}

fn brief_table(name: &str, heading: &str, claims: Vec<(&Claim, Judged)>) -> Table {
    let any_assumes = claims.iter().any(|(claim, _)| !claim.assumes.is_empty());
    Table::of(name, claims)
        .column(heading, |(claim, _)| Cell::Text(claim.text.clone()))
        .column("figures", |(_, judged)| Cell::Text(judged.figures.join("; ")))
        .column_if(any_assumes, "assumes", |(claim, _)| Cell::Text(claim.assumes.clone()))
        .finish()
}

fn claims_table<'a>(name: &str, claims: impl Iterator<Item = (&'a Claim, Judged)>) -> Table {
    Table::of(name, claims)
        .column("claim", |(claim, _)| Cell::Text(claim.text.clone()))
        .column("verdict", |(_, judged)| Cell::Text(judged.verdict.name().into()))
        .column("figures", |(_, judged)| Cell::Text(judged.figures.join("; ")))
        .column("strength", |(_, judged)| Cell::Text(judged.strength.join("; ")))
        .column("assumes", |(claim, _)| Cell::Text(claim.assumes.clone()))
        .finish()
}

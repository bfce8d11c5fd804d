//! The page of a search for fairer rules.

use maud::{Markup, html};

use super::page::{Page, Rendered, link};
use super::{board, charts};
use crate::model::Rules;
use crate::proposals::{Proposal, Proposals, Showing};
use crate::table::{Cell, Table};

/// The initial position, with the squares marked on which `other` differs.
fn start(rules: &Rules, other: &Rules, label: &str) -> Markup {
    let only_in = |a: &'_ Rules, b: &Rules| -> Vec<_> {
        a.scenery
            .start
            .men
            .iter()
            .filter(|man| !b.scenery.start.men.contains(man))
            .map(|man| man.0)
            .collect()
    };
    let mut changed = [only_in(rules, other), only_in(other, rules)].concat();
    changed.retain(|&[file, rank]| file < rules.files && rank < rules.ranks);
    html! { figure { figcaption { (label) } (board::position(rules, &rules.scenery.start, &changed, label)) } }
}

impl Proposals {
    pub fn render(&self) -> Rendered {
        let (mut page, title) = (Page::default(), format!("Balancing {}", self.name));
        page.glyphs_of(&self.rules);
        self.proposals.iter().for_each(|it| page.glyphs_of(&it.rules));
        page.title(&title).verdict(&self.verdict, &[]);
        let score = |label: String, showing: &Showing| charts::Score {
            label,
            estimate: showing.score,
            par: 0.5,
            games: showing.games - showing.unfinished,
        };
        let proposed = (1..)
            .zip(&self.proposals)
            .map(|(number, it)| score(format!("proposal {number}"), &it.showing));
        let scores: Vec<_> = [score("as it is".into(), &self.original_campaign)]
            .into_iter()
            .chain(proposed)
            .collect();
        page.add(charts::scores(&scores, &format!("the score of {}", self.players[0])));
        self.method().map(|method| page.note(&method));
        if !self.keep.is_empty() {
            page.note(&format!("Kept as it is: {}.", self.keep.join(", ")));
        }
        for (number, proposal) in (1..).zip(&self.proposals) {
            self.add_proposal(page.section(&format!("Proposal {number}")), proposal);
        }
        if !self.rejected.is_empty() {
            let table = Table::of("rejected", &self.rejected)
                .column("changes", |it| Cell::Text(it.changes.join(" ")))
                .column("why not", |it| Cell::Text(it.flaw.words().into()));
            page.section("Rejected").table(&table.finish());
        }
        page.section("The game as it is");
        if self.proposals.is_empty() {
            page.add(html! { .pair { (start(&self.rules, &self.rules, "The initial position")) } });
        }
        page.add(html! { p { (link("Its report", &format!("{}/report.html", self.original_campaign.folder))) } });
        page.finish(&title)
    }

    fn add_proposal(&self, page: &mut Page, proposal: &Proposal) {
        let (before, after) = (&self.rules, &proposal.rules);
        page.list(&proposal.changes).text(&self.score_sentence(&proposal.showing));
        page.add(
            html! { .pair { (start(before, after, "Before")) (start(after, before, "After")) } },
        );
        for new in &after.pieces {
            let Some(old) =
                before.pieces.iter().find(|old| old.letter == new.letter && old.moves != new.moves)
            else {
                continue;
            };
            page.add(html! {
                .pair {
                    div { (board::cards(before, vec![(old.letter, vec![old.moves.clone()])])) }
                    div { (board::cards(after, vec![(new.letter, vec![new.moves.clone()])])) }
                }
            });
        }
        page.add(html! {
            p { (link("Its definition", &proposal.file)) " stands alone. " (link("Its report", &format!("{}/report.html", proposal.showing.folder))) " has the games behind the figures." }
        });
    }
}

//! The page that puts variants side by side.

use super::page::{Page, Rendered};
use super::{charts, link};
use crate::Comparison;

impl Comparison {
    pub fn render(&self) -> Rendered {
        let (mut page, title) = (Page::default(), "Variants compared");
        page.put("h1", title).verdict(&self.verdict, &self.warnings()).note(Self::SCOPE);
        let score = |entry: &crate::Entry| {
            let favoured = entry.favoured.as_ref().map(|side| format!(", favours {side}"));
            charts::Score {
                label: format!("{}{}", entry.name, favoured.unwrap_or_default()),
                estimate: entry.figures.score,
                par: entry.par,
                games: entry.games - entry.unfinished,
            }
        };
        let scores: Vec<_> = self.variants.iter().map(score).collect();
        for (index, (title, table)) in self.tables().iter().enumerate() {
            page.section(title).table(table);
            if index == 0 {
                page.note(&self.first_side_sentence());
                page.chart(charts::scores(&scores, "the first side's score"));
            }
        }
        page.section("The full reports").markup("<ol>\n");
        for entry in &self.variants {
            let path = format!("{}/report.html", entry.folder);
            page.markup(&format!("<li>{}</li>\n", link(&entry.name, &path)));
        }
        page.markup("</ol>\n");
        page.finish(title)
    }
}

//! The page that puts variants side by side.

use maud::html;

use super::charts;
use super::page::{Page, Rendered, link};
use crate::comparison::{Comparison, Entry};

impl Comparison {
    pub fn render(&self) -> Rendered {
        let (mut page, title) = (Page::default(), "Variants compared");
        page.title(title).verdict(&self.verdict, &self.warnings()).note(Self::SCOPE);
        let score = |entry: &Entry| {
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
                page.add(charts::scores(&scores, "the first side's score"));
            }
        }
        page.section("The full reports").add(html! {
            ol {
                @for entry in &self.variants {
                    li { (link(&entry.name, &format!("{}/report.html", entry.folder))) }
                }
            }
        });
        page.finish(title)
    }
}

//! An atlas as an index to its reports.

use super::page::{Layout, Page, Rendered};
use crate::atlas::Atlas;

impl Atlas {
    pub fn render(&self) -> Rendered {
        let mut page = Page::default();
        page.layout = Layout::Atlas;
        page.title(&self.title).text(&self.introduction()).note(Self::SCOPE);
        page.section("Balance").table(&self.balance_table()).titled_list("Notes", &self.notes());
        page.section("Piece values").table(&self.values_table());
        if !self.claims.is_empty() {
            page.section("Claims").table(&self.claims_table());
        }
        page.titled_list(Self::ASSUMED, &self.assumptions());
        page.titled_list("Not measured", &self.unmeasured());
        page.finish(&self.title)
    }
}

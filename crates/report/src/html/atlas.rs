//! An atlas as an index to its reports.

use super::page::{Layout, Page, Rendered};
use crate::atlas::{Atlas, Body, Section};

impl Atlas {
    pub fn render(&self) -> Rendered {
        let mut page = Page::default();
        page.layout = Layout::Atlas;
        page.title(&self.title).text(&self.introduction()).note(Self::SCOPE);
        for Section { heading, lead, body } in self.sections() {
            page.section(heading);
            if let Some(lead) = lead {
                page.text(lead);
            }
            match body {
                Body::Table(table) => page.table(&table),
                Body::List(items) => page.list(&items),
                Body::Names(names) => page.text(&(names.join("; ") + ".")),
            };
        }
        page.finish(&self.title)
    }
}

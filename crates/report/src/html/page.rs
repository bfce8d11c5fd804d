//! Building a page from text, tables and figures.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::FORMAT;
use crate::table::{Cell, Table};

/// A page, and its tables as CSV.
pub struct Rendered {
    pub html: String,
    /// File names, with the files' text.
    pub tables: Vec<(String, String)>,
}

#[derive(Default)]
pub(super) struct Page {
    blocks: Vec<Markup>,
    tables: Vec<(String, String)>,
    /// Each section's heading, and the index of its first block.
    sections: Vec<(String, usize)>,
    /// An atlas is wider than the other pages, and its tables can be sorted.
    pub is_atlas: bool,
}

/// A link to a file. Its path is encoded, so that a name with `:` or `#` is still read as a path.
pub(super) fn link(text: &str, path: &str) -> Markup {
    const ENCODED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    html! { a href=(utf8_percent_encode(&path, ENCODED)) { (text) } }
}

fn list(items: &[String]) -> Markup {
    html! { @if !items.is_empty() { ul { @for item in items { li { (item) } } } } }
}

fn cell(cell: &Cell) -> Markup {
    let text = cell.shown();
    html! {
        @match (cell, text.split_once(" (")) {
            (Cell::Text(_), _) => td { (text) },
            (Cell::Link(_, path), _) => td { (link(&text, path)) },
            (_, Some((value, ends))) => td.figure { (value) " " small { "(" (ends) } },
            (_, None) => td.figure { (text) },
        }
    }
}

impl Page {
    pub fn add(&mut self, block: Markup) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn title(&mut self, text: &str) -> &mut Self {
        self.add(html! { h1 { (text) } })
    }

    pub fn section(&mut self, heading: &str) -> &mut Self {
        self.sections.push((heading.into(), self.blocks.len()));
        self.add(html! { h2 id={ "part-" (self.sections.len()) } { (heading) } })
    }

    pub fn subsection(&mut self, heading: &str) -> &mut Self {
        self.add(html! { h3 { (heading) } })
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.add(html! { p { (text) } })
    }

    pub fn note(&mut self, text: &str) -> &mut Self {
        self.add(html! { p.note { (text) } })
    }

    pub fn code(&mut self, text: &str) -> &mut Self {
        self.add(html! { pre { (text) } })
    }

    pub fn list(&mut self, items: &[String]) -> &mut Self {
        self.add(list(items))
    }

    /// A list under a heading, unless it is empty.
    pub fn titled_list(&mut self, heading: &str, items: &[String]) -> &mut Self {
        if items.is_empty() { self } else { self.subsection(heading).list(items) }
    }

    /// The opening of a page: the verdict, and then the warnings.
    pub fn verdict(&mut self, sentences: &[String], warnings: &[String]) -> &mut Self {
        self.add(html! {
            .verdict { p { (sentences.join(" ")) } }
            @if !warnings.is_empty() { aside { h3 { "Warnings" } (list(warnings)) } }
        })
    }

    /// Offers a table as CSV only.
    pub fn attach(&mut self, table: &Table) -> &mut Self {
        self.tables.push((format!("{}.csv", table.name), table.to_csv()));
        self
    }

    pub fn table(&mut self, table: &Table) -> &mut Self {
        if table.rows.is_empty() {
            return self;
        }
        self.attach(table).add(html! {
            .scroll { table {
                thead { tr { @for heading in &table.heading { th { (heading) } } } }
                tbody { @for row in &table.rows { tr { @for each in row { (cell(each)) } } } }
            } }
        })
    }

    /// Hides what `fill` adds until the reader presses `summary`.
    pub fn folded(
        &mut self,
        summary: &str,
        fill: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let first = self.blocks.len();
        let blocks = fill(self).blocks.split_off(first);
        self.add(html! { details { summary { (summary) } @for block in blocks { (block) } } })
    }

    pub fn finish(self, title: &str) -> Rendered {
        let (opening, rest) = self.blocks.split_at(self.sections.first().map_or(0, |it| it.1));
        let html = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="generator" content={ "Dasapada, report format " (FORMAT) };
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    main class=[self.is_atlas.then_some("atlas")] {
                        @for block in opening { (block) "\n" }
                        nav {
                            @for ((heading, _), number) in self.sections.iter().zip(1..) {
                                a href={ "#part-" (number) } { (heading) } "\n"
                            }
                        }
                        @for block in rest { (block) "\n" }
                    }
                    script {
                        (PreEscaped(include_str!("page.js")))
                        @if self.is_atlas { (PreEscaped(include_str!("sort.js"))) }
                    }
                }
            }
        };
        Rendered { html: html.into_string() + "\n", tables: self.tables }
    }
}

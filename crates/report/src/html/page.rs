//! Building a page from text, tables and figures.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{BOARD_SCRIPT, BOARD_STYLE, glyphs};
use crate::model::{FORMAT, Rules};
use crate::table::{Cell, Table};

/// A page, and its tables as CSV.
pub struct Rendered {
    pub html: String,
    /// File names, with the files' text.
    pub tables: Vec<(String, String)>,
    /// The same tables by name, each as a list of objects.
    pub records: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Layout {
    #[default]
    Plain,
    /// Each section is folded away under its heading.
    Folded,
    /// Wider, and its tables can be sorted.
    Atlas,
}

#[derive(Default)]
pub(super) struct Page {
    blocks: Vec<Markup>,
    tables: Vec<(String, String)>,
    /// Each section's heading, and the index of its first block.
    sections: Vec<(String, usize)>,
    records: serde_json::Map<String, serde_json::Value>,
    glyphs: BTreeSet<&'static str>,
    dark_first: bool,
    pub layout: Layout,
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

    /// Lets the page draw a game's pieces.
    pub fn glyphs_of(&mut self, rules: &Rules) {
        self.dark_first = rules.scenery.dark_first;
        self.glyphs.extend(rules.scenery.looks.values().map(|look| look.glyph));
    }

    pub fn title(&mut self, text: &str) -> &mut Self {
        self.add(html! { h1 { (text) } })
    }

    pub fn section(&mut self, heading: &str) -> &mut Self {
        self.sections.push((heading.into(), self.blocks.len()));
        self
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
        self.records.insert(table.name.clone(), table.to_records());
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

    fn body(&self) -> Markup {
        let ends: Vec<_> = self.sections.iter().map(|it| it.1).chain([self.blocks.len()]).collect();
        let blocks = |start, end| html! { @for block in &self.blocks[start..end] { (block) "\n" } };
        let sections = || {
            self.sections
                .iter()
                .zip(1..)
                .map(|((heading, start), number)| (heading, number, blocks(*start, ends[number])))
        };
        html! {
            (blocks(0, ends[0]))
            @if self.layout == Layout::Folded {
                @for (heading, _, blocks) in sections() { details.part { summary { h2 { (heading) } } (blocks) } }
            } @else {
                nav { @for (heading, number, _) in sections() { a href={ "#part-" (number) } { (heading) } "\n" } }
                @for (heading, number, blocks) in sections() { h2 id={ "part-" (number) } { (heading) } (blocks) }
            }
        }
    }

    /// The page has its modules as one, so they need not import each other.
    fn script(&self) -> String {
        let sorting = if self.layout == Layout::Atlas { include_str!("sort.js") } else { "" };
        let lines =
            [BOARD_SCRIPT, include_str!("page.js"), sorting].into_iter().flat_map(str::lines);
        lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn finish(self, title: &str) -> Rendered {
        let html = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="generator" content={ "Dasapada, report format " (FORMAT) };
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) (PreEscaped(BOARD_STYLE)) }
                }
                body {
                    (glyphs::sheet(|glyph| self.glyphs.contains(glyph)))
                    main.dark-first[self.dark_first].atlas[self.layout == Layout::Atlas].report[self.layout == Layout::Folded] { (self.body()) }
                    script type="module" { (PreEscaped(self.script())) }
                }
            }
        };
        Rendered { html: html.into_string() + "\n", tables: self.tables, records: self.records }
    }
}

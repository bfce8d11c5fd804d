//! Building a page from text, tables and figures.

use super::{element, escape, link};
use crate::FORMAT;
use crate::table::{Cell, Table};

/// A page, and its tables as CSV.
pub struct Rendered {
    pub html: String,
    /// File names, with the files' text.
    pub tables: Vec<(String, String)>,
}

/// Only [`Page::markup`] takes HTML. Everything else takes text.
#[derive(Default)]
pub(super) struct Page {
    body: String,
    tables: Vec<(String, String)>,
    /// The sections' headings.
    contents: Vec<String>,
    /// Where in the body the list of them goes.
    contents_at: Option<usize>,
    /// To run besides the one that every page has.
    pub script: &'static str,
}

impl Page {
    pub fn markup(&mut self, html: &str) -> &mut Self {
        self.body += html;
        self
    }

    pub fn chart(&mut self, chart: maud::Markup) -> &mut Self {
        self.markup(&chart.into_string())
    }

    pub fn put(&mut self, tag: &str, text: &str) -> &mut Self {
        self.markup(&element(tag, text))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.put("p", text)
    }

    pub fn note(&mut self, text: &str) -> &mut Self {
        self.markup(&format!("<p class=\"note\">{}</p>\n", escape(text)))
    }

    pub fn section(&mut self, heading: &str) -> &mut Self {
        self.contents_at.get_or_insert(self.body.len());
        self.contents.push(heading.into());
        self.markup(&format!("<h2 id=\"part-{}\">{}</h2>\n", self.contents.len(), escape(heading)))
    }

    pub fn list(&mut self, items: &[String]) -> &mut Self {
        let items: String = items.iter().map(|item| element("li", item)).collect();
        if items.is_empty() { self } else { self.markup(&format!("<ul>\n{items}</ul>\n")) }
    }

    /// A list under a heading, unless it is empty.
    pub fn titled_list(&mut self, heading: &str, items: &[String]) -> &mut Self {
        if items.is_empty() { self } else { self.put("h3", heading).list(items) }
    }

    /// The opening of a page: the verdict, and then what to beware of.
    pub fn verdict(&mut self, sentences: &[String], warnings: &[String]) -> &mut Self {
        self.markup("<div class=\"verdict\">").text(&sentences.join(" ")).markup("</div>\n");
        if warnings.is_empty() {
            self
        } else {
            self.markup("<aside>").titled_list("Warnings", warnings).markup("</aside>\n")
        }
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
        let cell = |cell: &Cell| match (cell, cell.shown()) {
            (Cell::Text(_), text) => element("td", &text),
            (Cell::Link(_, path), text) => format!("<td>{}</td>", link(&text, path)),
            (_, text) => match text.split_once(" (") {
                Some((value, ends)) => format!(
                    "<td class=\"figure\">{} <small>({}</small></td>",
                    escape(value),
                    escape(ends)
                ),
                None => format!("<td class=\"figure\">{}</td>", escape(&text)),
            },
        };
        let heading: String = table.heading.iter().map(|heading| element("th", heading)).collect();
        let rows: String = table
            .rows
            .iter()
            .map(|row| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>()))
            .collect();
        self.attach(table).markup(&format!("<div class=\"scroll\"><table>\n<thead><tr>{heading}</tr></thead>\n<tbody>{rows}</tbody></table></div>\n"))
    }

    pub fn folded(
        &mut self,
        summary: &str,
        fill: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        fill(self.markup("<details>").put("summary", summary)).markup("</details>\n")
    }

    pub fn finish(mut self, title: &str) -> Rendered {
        let anchor = |(index, heading): (usize, &String)| {
            format!("<a href=\"#part-{}\">{}</a>\n", index + 1, escape(heading))
        };
        let links: String = self.contents.iter().enumerate().map(anchor).collect();
        self.body.insert_str(self.contents_at.unwrap_or(0), &format!("<nav>{links}</nav>\n"));
        let html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta name=\"generator\" content=\"Dasapada, report format {FORMAT}\">\n{}<style>\n{}</style>\n</head>\n\
             <body><main>\n{}</main>\n<script>\n{}{}</script></body>\n</html>\n",
            element("title", title),
            include_str!("style.css"),
            self.body,
            include_str!("page.js"),
            self.script
        );
        Rendered { html, tables: self.tables }
    }
}

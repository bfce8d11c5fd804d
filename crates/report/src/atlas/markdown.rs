//! An atlas as a page of a manual.

use super::{Atlas, Body, Section};
use crate::model::FORMAT;
use crate::table::Table;

const MARK: &str = "<!-- Written by `dasapada atlas`";

/// Every text that a plan or a definition can set goes through this.
fn escape(text: &str) -> String {
    let escape = |sign: char| match sign {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '&' | '~' => {
            format!("\\{sign}")
        }
        _ if sign.is_control() => " ".into(),
        _ => sign.into(),
    };
    text.chars().map(escape).collect()
}

fn list(items: &[String]) -> String {
    items.iter().map(|item| format!("- {}\n", escape(item))).collect()
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rows =
        table.rows.iter().map(|row| line(row.iter().map(|cell| escape(&cell.shown())).collect()));
    let rule = format!("|{}\n", "---|".repeat(table.heading.len()));
    [line(table.heading.clone()), rule].into_iter().chain(rows).collect()
}

impl Atlas {
    /// Whether a file is such a page.
    pub fn is_markdown(file: &[u8]) -> bool {
        String::from_utf8_lossy(file).lines().next().is_some_and(|line| line.contains(MARK))
    }

    pub fn to_markdown(&self) -> String {
        let mut blocks = vec![
            format!("{MARK}, format {FORMAT}. Change the plan, not this page. -->\n"),
            format!("# {}\n", escape(&self.title)),
            format!("{}\n", escape(&self.introduction())),
            format!("{}\n", Self::SCOPE),
        ];
        for Section { heading, lead, body } in self.sections() {
            blocks.push(format!("## {heading}\n"));
            blocks.extend(lead.map(|lead| format!("{lead}\n")));
            blocks.push(match body {
                Body::Table(rows) => table(&rows),
                Body::List(items) => list(&items),
                Body::Names(names) => escape(&names.join("; ")) + ".\n",
            });
        }
        blocks.join("\n")
    }
}

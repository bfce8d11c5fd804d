//! A page with the files that belong to it, in a folder that may also hold a user's own files.
//!
//! A hidden list beside the page has the checksum of every file that was written for it. Only a
//! file that still has that checksum is ever replaced or removed.

use std::collections::BTreeMap;
use std::path::Path;

use dasapada_report::Rendered;
use dasapada_rules::read_bytes;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::disk::{self, Disk, Files};
use super::json::{checksum, from_checked_json, to_checked_json};
use crate::error::Error;
use crate::monitor::Monitor;

const TABLES: &str = "tables";
const MAX_MEBIBYTES: u64 = 256;

/// Each file's checksums. While it is being replaced it has two, as the run may be killed.
#[derive(Default, Serialize, Deserialize)]
struct List {
    files: BTreeMap<String, Vec<String>>,
}

pub(crate) struct Outputs<'a> {
    disk: &'a Disk,
    page: &'a str,
    list: List,
}

impl<'a> Outputs<'a> {
    /// Refuses a folder in which the page, or one of the files `beside` it, is somebody else's.
    pub fn claim(disk: &'a Disk, page: &'a str, beside: &[&str]) -> Result<Self, Error> {
        let path = disk.root.join(list_name(page));
        let list = match path.exists() {
            true => from_checked_json(&path, &read_bytes(&path, 16)?).map_err(Error::for_good)?,
            false => recognise(&disk.root, page, beside),
        };
        let outputs = Self { disk, page, list };
        match [page].iter().chain(beside).find(|name| outputs.is_taken(name)) {
            None => Ok(outputs),
            Some(name) => Err(Error::at(
                &disk.root.join(name),
                "this is not as Dasapada wrote it, and would be overwritten; move it, or use another folder",
            )),
        }
    }

    /// Whether something is there that must not be touched. An empty file holds nothing to lose.
    fn is_taken(&self, name: &str) -> bool {
        let path = self.disk.root.join(name);
        let is_ours = |sums: &Vec<String>| {
            read_bytes(&path, MAX_MEBIBYTES)
                .is_ok_and(|bytes| bytes.is_empty() || sums.contains(&checksum(&bytes)))
        };
        path.symlink_metadata().is_ok() && !self.list.files.get(name).is_some_and(is_ours)
    }

    /// Writes the page, its tables and the `files` that were claimed, and removes those of an
    /// earlier page. A table whose name is taken gets a number, and `monitor` hears of it.
    pub fn publish(
        mut self,
        mut files: Files,
        rendered: Rendered,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        for (name, text) in rendered.tables {
            let (usual, stem) = (format!("{TABLES}/{name}"), name.trim_end_matches(".csv"));
            let (mut name, mut number) = (usual.clone(), 0);
            while self.is_taken(&name) {
                number += 1;
                name = format!("{TABLES}/{stem}.{number}.csv");
            }
            if name != usual {
                let text = format!("is not as Dasapada wrote it, so the table is in {name}");
                monitor.note(&self.disk.root.join(usual), text);
            }
            files.push((name, text.into_bytes()));
        }
        files.push((self.page.into(), rendered.html.into_bytes()));

        let mut new = List::default();
        for (name, bytes) in &files {
            new.files.insert(name.clone(), vec![checksum(bytes)]);
            self.list.files.entry(name.clone()).or_default().push(checksum(bytes));
        }
        self.disk.publish_file(list_name(self.page), &to_checked_json(&self.list))?;
        let old = self.list.files.keys().filter(|name| !new.files.contains_key(*name));
        for name in old.filter(|name| disk::is_inner_path(name) && !self.is_taken(name)) {
            disk::remove(&self.disk.root.join(name))?;
        }
        files.iter().try_for_each(|(name, bytes)| self.disk.publish_file(name, bytes))?;
        self.disk.publish_file(list_name(self.page), &to_checked_json(&new))
    }
}

fn list_name(page: &str) -> String {
    format!(".{page}.files")
}

/// The tables of pages that came without a list, by the page's name. A `*` is one of [`SCALES`].
const UNLISTED_TABLES: [(&str, &str); 3] = [
    (
        "report.html",
        "activity balance budgets-* deeper-search endings first-moves learning-curve lengths \
         opening-noise openings pairs-* phases-* set-up-matrix set-ups-side-1 set-ups-side-2 \
         values-* values-between-pieces who-starts",
    ),
    (
        "compare.html",
        "compare-balance compare-balance-differences compare-values compare-value-differences",
    ),
    ("index.html", "balance claims values"),
];
const SCALES: [&str; 4] = ["ratios", "middling", "points", "payoff"];

/// The list for a folder that has none, such as one of release 0.3.0, from what its files say.
fn recognise(root: &Path, page: &str, beside: &[&str]) -> List {
    let text =
        |name: &str| String::from_utf8(read_bytes(&root.join(name), MAX_MEBIBYTES).ok()?).ok();
    let mut list = List::default();
    let mut adopt = |name: &str, is_ours: &dyn Fn(&str) -> bool| {
        let found = text(name).filter(|text| is_ours(text));
        list.files.extend(found.iter().map(|text| (name.into(), vec![checksum(text.as_bytes())])));
        found
    };
    let has_page =
        adopt(page, &|text| text.contains("<meta name=\"generator\" content=\"Dasapada,"));
    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap_or_default();
    let figures = adopt(&page.replace(".html", ".json"), &|text| {
        let figures = parsed(text);
        let has = |key| figures.get(key).is_some();
        has("format") && has("verdict") && (has("provenance") || has("variants"))
    });
    if has_page.is_none() && figures.is_none() {
        return list;
    }
    let tables = UNLISTED_TABLES.iter().filter(|(own, _)| *own == page);
    for name in tables.flat_map(|(_, names)| names.split_whitespace()) {
        for scale in if name.contains('*') { &SCALES[..] } else { &[""] } {
            let is_table =
                |text: &str| text.lines().next().is_some_and(|it| it.ends_with(",format"));
            adopt(&format!("{TABLES}/{}.csv", name.replace('*', scale)), &is_table);
        }
    }
    let figures = parsed(&figures.unwrap_or_default());
    // A report's JSON has the text of the files that reproduce it.
    let written = [&figures["rules"]["definition"], &figures["provenance"]["settings"]];
    for name in beside {
        adopt(name, &|text| written.iter().any(|&written| written == text));
    }
    list
}

//! The lines of an ini file.

use std::collections::HashMap;

use dasapada_rules::document::NOT_UTF_8;

pub(super) struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: usize,
    /// Whether it is in the user's file.
    pub is_own: bool,
    pub entries: Vec<Entry>,
    /// The first line that can't be read, and why.
    pub fault: Option<(usize, String)>,
}

pub(super) struct Entry {
    pub key: String,
    pub value: String,
    pub line: usize,
}

impl Section {
    /// The last entry for `key`, in any letter case.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rev().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    fn open(header: &str, line: usize, is_own: bool) -> Self {
        let (names, is_closed) =
            header.split_once(']').map_or((header, false), |(names, _)| (names, true));
        let (name, parent) = names.split_once(':').unwrap_or((names, ""));
        Self {
            name: name.trim().into(),
            parent: Some(parent.trim().to_owned()).filter(|parent| !parent.is_empty()),
            line,
            is_own,
            entries: Vec::new(),
            fault: (!is_closed).then(|| (line, "expected `]` after the name".into())),
        }
    }
}

/// A comment starts with `#` or `;`, at the start of a line or after a space.
fn without_comment(line: &str) -> &str {
    let is_start =
        |&(at, _): &(usize, &str)| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    line.match_indices(['#', ';']).find(is_start).map_or(line, |(at, _)| &line[..at]).trim()
}

/// Whatever comes before the first section is skipped, and so is a key without a value.
pub(super) fn sections(text: &str, is_own: bool) -> Vec<Section> {
    let (mut sections, mut damaged) = (Vec::<Section>::new(), HashMap::new());
    // Files that were joined together have a byte order mark at each seam.
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\u{a0}', " ");
    for (line, text) in (1..).zip(text.split(['\n', '\r']).map(without_comment)) {
        if let Some(header) = text.strip_prefix('[') {
            let section = Section::open(header, line, is_own);
            // Two names that lost their only differing letters can't be told apart.
            if section.name.contains(char::REPLACEMENT_CHARACTER)
                && let Some(first) = damaged.insert(section.name.clone(), sections.len())
            {
                sections[first].fault = Some((line, NOT_UTF_8.into()));
            }
            sections.push(section);
        } else if let Some(section) = sections.last_mut().filter(|_| !text.is_empty()) {
            match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                _ if text.contains(char::REPLACEMENT_CHARACTER) => {
                    section.fault.get_or_insert((line, NOT_UTF_8.into()));
                }
                Some((_, "")) => {}
                Some((key, value)) => {
                    section.entries.push(Entry { key: key.into(), value: value.into(), line })
                }
                None => drop(
                    section
                        .fault
                        .get_or_insert((line, format!("expected `key = value`, not `{text}`"))),
                ),
            }
        }
    }
    sections
}

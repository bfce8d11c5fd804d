//! What an atlas shows of a search for fair rules.

use std::path::Path;

use serde::Deserialize;

use crate::table::{Cell, Table};

/// The part of a `balance.json` that is shown.
#[derive(Clone, Debug, Deserialize)]
pub struct Fairer {
    pub game: String,
    verdict: Vec<String>,
    proposals: Vec<Proposed>,
    /// The file's folder, as the plan names it.
    #[serde(skip)]
    pub folder: String,
}

#[derive(Clone, Debug, Deserialize)]
struct Proposed {
    file: String,
    changes: Vec<String>,
}

impl Fairer {
    pub(super) const WHOSE: &str = "Dasapada proposed these changes, and the games' inventors did not. A changed game's figure is from new learners, which had no part in finding it.";

    pub(super) fn table(all: &[Self]) -> Table {
        let of_first = |it: &Self, text: &dyn Fn(&Proposed) -> String| {
            Cell::Text(it.proposals.first().map(text).unwrap_or_default())
        };
        Table::of("fairer", all)
            .column("game", |it| Cell::Text(it.game.clone()))
            .column("found", |it| Cell::Text(it.verdict.join(" ")))
            .column("proposal 1", |it| of_first(it, &|first| first.changes.join(" ")))
            .column("its definition", |it| {
                of_first(it, &|first| Path::new(&it.folder).join(&first.file).display().to_string())
            })
            .finish()
    }
}

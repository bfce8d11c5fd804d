//! The games that there are to choose from.

use std::path::Path;
use std::sync::LazyLock;

use dasapada::front::{section_names, title};
use dasapada::{Bundle, Game, Listed};
use serde_json::{Value, json};

use super::folder::Folder;
use super::task::kind_of;

static BUILT_IN: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let entry = |Listed { id, name, board, inventor, family, other_names, .. }| json!({ "game": id, "name": name, "board": board, "inventor": inventor, "family": family, "other_names": other_names });
    let mut games = Game::list();
    // The games that families are named after are the likeliest to start from.
    games.sort_by_key(|game| (game.id != game.family, game.is_fairy_stockfish));
    games.into_iter().map(entry).collect()
});

pub fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The games in one of the folder's files. Nothing is compiled for this.
fn games_in(folder: &Folder, name: &str) -> Vec<Value> {
    let entry = |game: String, name: &str| json!({ "game": game, "name": name, "family": "yours" });
    if has_extension(name, "toml") {
        title(&folder.root().join(name))
            .map(|title| entry(format!("./{name}"), &title))
            .into_iter()
            .collect()
    } else if has_extension(name, "ini") {
        let names = section_names(&folder.root().join(name));
        names.iter().map(|section| entry(format!("./{name}:{section}"), section)).collect()
    } else {
        Vec::new()
    }
}

pub fn shelf(folder: &Folder) -> Value {
    let [files, _] = folder.list(|path| kind_of(path).is_some());
    json!({
        "own": files.iter().flat_map(|name| games_in(folder, name)).collect::<Vec<_>>(),
        "bundles": files.iter().filter(|name| has_extension(name, Bundle::EXTENSION)).collect::<Vec<_>>(),
        "built_in": *BUILT_IN,
    })
}

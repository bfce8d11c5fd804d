//! A game's rules and drawings.

use std::path::Path;

use dasapada_campaign::{describe, rules_mark};
use dasapada_formats::ini::IniFile;
use dasapada_report::atlas::Digest;
use dasapada_rules::document::{Document, MAX_MEBIBYTES, read_text};
use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, with_game};
use serde_json::{Value, json};

use crate::built_in::{ATLAS, CATALOG};
use crate::{Error, Game};

/// As [`Game::load`], but from a canonical `folder`, outside which nothing is read.
pub fn load_within(name: &str, folder: &Path) -> Result<Game, Error> {
    Ok(Game(CATALOG.load_within(name, folder)?.into()))
}

/// The name of the game in a TOML file, unless that is some other program's. A game that is wrong has one too.
pub fn title(path: &Path) -> Option<String> {
    let (text, stem) = (read_text(path, MAX_MEBIBYTES).ok()?, path.file_stem()?.to_string_lossy());
    let marks = ["extends", "board"];
    match Document::parse(&stem, &text).map(|it| it.table) {
        Ok(keys) if marks.iter().all(|&key| !keys.contains_key(key)) => None,
        Ok(keys) => Some(keys.get("name").and_then(|name| name.as_str()).unwrap_or(&stem).into()),
        Err(_) => marks.iter().any(|key| text.to_lowercase().contains(key)).then(|| stem.into()),
    }
}

pub fn section_names(path: &Path) -> Vec<String> {
    IniFile::read(path)
        .map_or(Vec::new(), |file| file.names().into_iter().map(String::from).collect())
}

/// The atlas's result, if it is of these rules.
fn atlas(game: &Game) -> Option<Digest> {
    let (_, text) = ATLAS.iter().find(|&&(id, _)| game.is_built_in() && id == game.id())?;
    serde_json::from_str(text).ok().filter(|it: &Digest| it.origin.rules == rules_mark(&game.0))
}

pub fn scene(game: &Game) -> Value {
    let (rules, definition, spec) = (describe(&game.0), &game.0.definition, game.0.rules.spec());
    // The editor shows a shuffled array as it is written.
    let array = with_game!(&game.0.rules, it => {
        let written = definition.shuffle.as_ref().and_then(|_| it.start_with(spec.array().clone()));
        it.fen(&written.unwrap_or_else(|| shown_start(it)))
    });
    json!({
        "id": game.id(),
        "name": game.name(),
        "inventor": definition.inventor,
        "source": definition.source,
        "assumptions": definition.assumptions,
        "sentences": rules.sentences,
        "pieces": rules.pieces,
        "scenery": rules.scenery,
        "seats": game.seats(),
        "armies": (0..spec.seats.armies()).map(|army| spec.player_name(dasapada_rules::Seat::new(army))).collect::<Vec<_>>(),
        "sides": spec.seats.seating.sides(),
        "has_hands": game.has_hands(),
        "faces": definition.dice.as_ref().map(|dice| &dice.faces),
        "notation": format!("{:?}", game.notation()).to_uppercase(),
        "fen": game.start().fen(),
        "array": array,
        "atlas": atlas(game),
    })
}

//! The manual agrees with the games.

use std::fs;
use std::path::{Path, PathBuf};

use dasapada_formats::testing;
use dasapada_rules::definition::{
    Attrition, Castling, Definition, Drops, Endings, Goal, PieceDefinition, Promotion,
    Restrictions, Shuffle,
};
use serde::de::DeserializeOwned;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

/// One game's entry, with only the assumptions that its own file makes.
fn entry(id: &str) -> String {
    let definition = testing::catalog().definition(id).unwrap();
    let own: toml::Table =
        fs::read_to_string(path(&format!("configs/games/{id}.toml"))).unwrap().parse().unwrap();
    let parent = own.get("extends").and_then(toml::Value::as_str);
    let parent =
        parent.map_or_else(String::new, |parent| format!(" Extends [`{parent}`](#{parent})."));
    let assumptions = own.get("assumptions").and_then(toml::Value::as_array).into_iter().flatten();
    let assumptions: String =
        assumptions.map(|text| format!("\n- {}", text.as_str().unwrap())).collect();
    format!(
        "\n## {id}\n\n[{}](../configs/games/{id}.toml), {}. Inventor: {}. Source: {}.{parent}\n{assumptions}",
        definition.name,
        definition.board.replace('x', "×"),
        definition.inventor.unwrap(),
        definition.source.unwrap()
    )
    .trim_end()
    .to_owned()
        + "\n"
}

#[test]
fn the_list_of_games_is_current() {
    let entries: String = testing::catalog().ids().map(entry).collect();
    let page = "# Games\n\nThe built-in games, by id. The points under each are the choices made where its source is silent or\n\
                damaged. A game also makes those of the game that it extends.\n"
        .to_owned()
        + &entries;
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path("docs/games.md"), &page).unwrap();
    }
    let stored = fs::read_to_string(path("docs/games.md")).unwrap();
    assert!(stored == page, "docs/games.md is out of date: run this test with UPDATE_DOCS=1");
}

#[test]
fn the_games_in_the_tutorial_load() {
    let (page, folder) =
        (fs::read_to_string(path("docs/writing-a-game.md")).unwrap(), tempfile::tempdir().unwrap());
    let blocks = page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let load = |(name, text)| {
        let file = folder.path().join(name);
        fs::write(&file, text).unwrap();
        testing::catalog().load(file.to_str().unwrap()).unwrap().definition.name
    };
    let names: Vec<_> =
        ["leapfrog.toml", "leapfrog-drops.toml"].into_iter().zip(blocks).map(load).collect();
    assert_eq!(names, ["Leapfrog", "Leapfrog with Drops"]);
}

/// The keys of a table, which serde lists when it meets one that it doesn't know.
fn keys_of<T: DeserializeOwned>() -> Vec<String> {
    let error = toml::from_str::<T>("unknown = 0").err().expect("the key is refused");
    let keys: Vec<_> = error.message().split('`').skip(3).step_by(2).map(String::from).collect();
    assert!(!keys.is_empty(), "{error}");
    keys
}

#[test]
fn the_manual_has_every_key() {
    let page = fs::read_to_string(path("docs/definitions.md")).unwrap();
    let code = page.split('`').skip(1).step_by(2);
    let words: Vec<_> =
        code.flat_map(|code| code.split(|c: char| !c.is_alphabetic() && c != '_')).collect();
    let tables = [
        keys_of::<Definition>(),
        keys_of::<PieceDefinition>(),
        keys_of::<Endings>(),
        keys_of::<Promotion>(),
        keys_of::<Goal>(),
        keys_of::<Drops>(),
        keys_of::<Restrictions>(),
        keys_of::<Shuffle>(),
        keys_of::<Castling>(),
        keys_of::<Attrition>(),
    ];
    let missing: Vec<_> =
        tables.concat().into_iter().filter(|key| !words.contains(&&**key)).collect();
    assert!(missing.is_empty(), "docs/definitions.md lacks {missing:?}");
}

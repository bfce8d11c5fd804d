//! The games of the source tree, for the tests of every crate.

use std::fs;
use std::path::Path;

use rand::seq::IndexedRandom;

use crate::random::stream;
use crate::{BoardGame, Catalog, Line, Variant, odd_start};

/// The definitions in `configs/games`.
pub fn catalog() -> Catalog {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs/games");
    Catalog::new(fs::read_dir(folder).expect("the source tree has games").map(|entry| {
        let path = entry.expect("the folder can be listed").path();
        let id = path.file_stem().expect("a game file has a name").to_string_lossy().into_owned();
        (id, fs::read_to_string(&path).expect("a game file is text"))
    }))
}

pub fn variant(id: &str) -> Variant {
    catalog().load(id).expect("a shipped game loads")
}

pub fn variants() -> Vec<Variant> {
    catalog().ids().map(variant).collect()
}

/// The positions still in play in a few seeded random games, every other one with uneven material.
pub fn positions<G: BoardGame>(game: &G, games: u64) -> Vec<G::Position> {
    let mut positions = Vec::new();
    for number in 0..games {
        let random = &mut stream(0, "test", number);
        let start = if number % 2 == 0 { game.start(random) } else { odd_start(game, 0.5, random) };
        let mut line = Line::new(game, start);
        while let Some(&mv) = line.moves().choose(random).filter(|_| line.plies() < 300) {
            positions.push(line.position().clone());
            line.play(mv);
        }
    }
    positions
}

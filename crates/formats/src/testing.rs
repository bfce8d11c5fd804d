//! The games of the source tree, for the tests of every crate.

use std::fs;
use std::path::Path;

use dasapada_rules::Variant;
pub use dasapada_rules::testing::{positions, swapped};

use crate::Catalog;
use crate::ini::{self, IniFile};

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

/// The games that an ini section can inherit from, of those that load.
pub fn parents() -> Vec<Variant> {
    let file = IniFile::parse("parents", "[any:chess]");
    let load = |name| Variant::from_toml(name, name, &file.definition(name).ok()?.to_toml()).ok();
    ini::parents().filter_map(load).collect()
}

/// The definitions in one folder of `configs/examples`.
pub fn examples(folder: &str) -> Vec<Variant> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs/examples").join(folder);
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).collect();
    paths.sort();
    let catalog = catalog();
    paths
        .iter()
        .map(|path| catalog.load(&path.to_string_lossy()).expect("an example loads"))
        .collect()
}

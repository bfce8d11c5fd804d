//! Lists the files of `configs/` and the atlas's results, so that adding one takes nothing but its file.

use std::path::PathBuf;
use std::{env, fs, io};

/// Each list's name, its folder, and how its files' names end.
const LISTS: [[&str; 3]; 3] = [
    ["games", "configs/games", ".toml"],
    ["campaigns", "configs/campaigns", ".toml"],
    ["atlas", "atlas/results", ".0.json"],
];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for [list, folder, ending] in LISTS {
        println!("cargo::rerun-if-changed={folder}");
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            if let Some(id) = entry?.file_name().to_str().and_then(|name| name.strip_suffix(ending))
            {
                let path = format!("/{folder}/{id}{ending}");
                entries.push(format!(
                    "({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),"
                ));
            }
        }
        entries.sort();
        fs::write(out.join(format!("{list}.rs")), format!("&[{}]", entries.concat()))?;
    }
    Ok(())
}

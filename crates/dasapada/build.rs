//! Lists the files of `configs/`, so that adding a game takes nothing but its file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=configs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for folder in ["games", "campaigns"] {
        let mut entries = Vec::new();
        for entry in fs::read_dir(Path::new("configs").join(folder))? {
            if let Some(id) =
                entry?.file_name().to_str().and_then(|name| name.strip_suffix(".toml"))
            {
                let path = format!("/configs/{folder}/{id}.toml");
                entries.push(format!(
                    "({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),"
                ));
            }
        }
        entries.sort();
        fs::write(out.join(format!("{folder}.rs")), format!("&[{}]", entries.concat()))?;
    }
    Ok(())
}

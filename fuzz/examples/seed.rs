//! Fills `fuzz/corpus` with the inputs that fuzzing starts from.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    for (number, (target, input)) in dasapada_fuzz::seeds().into_iter().enumerate() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("seed-{number}")), input)?;
    }
    Ok(())
}

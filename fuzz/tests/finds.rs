//! The fuzz targets, on inputs that are kept.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use dasapada_fuzz::{TARGETS, seeds};

/// An input that makes a target fail is kept in `finds/TARGET`, and tried here from then on.
#[test]
fn every_target_accepts_its_seeds_and_survives_its_finds() {
    let (seeds, finds) = (seeds(), Path::new(env!("CARGO_MANIFEST_DIR")).join("finds"));
    for (name, target) in TARGETS {
        let own: Vec<_> = seeds.iter().filter(|seed| seed.0 == name).collect();
        assert!(!own.is_empty() && !target(b"\xff"), "{name}");
        for (_, input) in own {
            assert!(target(input), "{name}: {}", String::from_utf8_lossy(input));
        }
        for path in
            fs::read_dir(finds.join(name)).into_iter().flatten().map(|file| file.unwrap().path())
        {
            let input = fs::read(&path).unwrap();
            assert!(catch_unwind(|| target(&input)).is_ok(), "{}", path.display());
        }
    }
}

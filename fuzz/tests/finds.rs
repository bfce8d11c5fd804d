//! The fuzz targets, on inputs that are kept.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use dasapada_fuzz::{TARGETS, seeds};

/// Each file in `finds/TARGET` once made that target fail.
#[test]
fn no_find_panics_again() {
    let mut finds = 0;
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("finds")).unwrap() {
        let folder = folder.unwrap();
        let (_, target) = TARGETS.iter().find(|(name, _)| folder.file_name() == *name).unwrap();
        for path in fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path()) {
            let input = fs::read(&path).unwrap();
            assert!(catch_unwind(|| target(&input)).is_ok(), "{}", path.display());
            finds += 1;
        }
    }
    assert!(finds > 0);
}

#[test]
fn every_target_accepts_its_seeds() {
    let seeds = seeds();
    for (name, target) in TARGETS {
        let own: Vec<_> = seeds.iter().filter(|seed| seed.0 == name).collect();
        assert!(!own.is_empty(), "{name}");
        for (_, input) in own {
            assert!(target(input), "{name}: {}", String::from_utf8_lossy(input));
        }
    }
}

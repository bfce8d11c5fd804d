use std::fs;

use dasapada_records::{
    GameRecord, Purpose, Sample, read_games, read_samples, write_games, write_samples,
};

fn records() -> Vec<GameRecord> {
    let sample = |ply| Sample {
        ply,
        player: ply as u8 % 3,
        policy: vec![("e2e4".into(), 0.75), ("0000".into(), 0.25)],
        values: vec![0.5, 0.25, 1.0],
    };
    let game = |number: u64| GameRecord {
        number,
        purpose: Purpose::Training,
        sims: 32,
        networks: vec![number, 0, 7],
        start: "8/8 w".into(),
        moves: vec!["e2e4".into(); number as usize % 5],
        scores: (!number.is_multiple_of(3)).then(|| vec![1.0, 0.0, 0.75]),
        ending: "checkmate".into(),
        samples: (0..number as u32 % 5).map(sample).collect(),
    };
    // Enough for the reader to give several batches.
    (0..3000).map(game).collect()
}

#[test]
fn records_read_back_as_written() {
    let folder = tempfile::tempdir().unwrap();
    let [games, samples] = ["games", "samples"].map(|name| folder.path().join(name));
    write_games(&games, "toy", &records()).unwrap();
    write_samples(&samples, "toy", &records()).unwrap();
    let mut read = read_games(&games, "toy").unwrap();
    read_samples(&samples, "toy", &mut read).unwrap();
    assert_eq!(read, records());
    assert!(read_games(&samples, "toy").unwrap_err().to_string().contains("`purpose` is missing"));
    assert!(
        read_samples(&samples, "toy", &mut read[..2])
            .unwrap_err()
            .to_string()
            .contains("game 2 is not among")
    );
}

#[test]
fn foreign_newer_and_truncated_files_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.parquet");
    write_games(&path, "toy", &records()).unwrap();
    let error = |game| read_games(&path, game).unwrap_err().to_string();
    assert!(error("other").ends_with("games.parquet: these records are of `toy`, not `other`"));

    let (mut bytes, key) = (fs::read(&path).unwrap(), b"dasapada.format\x18\x011");
    let at = bytes.windows(key.len()).position(|window| window == key).unwrap();
    bytes[at + key.len() - 1] = b'2';
    fs::write(&path, &bytes).unwrap();
    assert!(error("toy").contains("record format 2 needs a newer Dasapada"));

    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    assert!(error("toy").contains("games.parquet: "));
}

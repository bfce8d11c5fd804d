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
        learners: vec![3; 2 * (number as usize % 2)],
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
    let (games, samples) = (write_games("toy", &records()), write_samples("toy", &records()));
    let mut read = read_games(games, "toy").unwrap();
    read_samples(samples.clone(), "toy", &mut read).unwrap();
    assert_eq!(read, records());
    let error = read_games(samples.clone(), "toy").unwrap_err();
    assert!(error.to_string().contains("`purpose` is missing"));
    let error = read_samples(samples, "toy", &mut read[..2]).unwrap_err();
    assert!(error.to_string().contains("game 2 is not among"));
}

#[test]
fn foreign_newer_and_truncated_files_are_refused() {
    let (mut bytes, key) = (write_games("toy", &records()), b"dasapada.format\x18\x011");
    let error = |bytes: &[u8], game| read_games(bytes.into(), game).unwrap_err().to_string();
    assert_eq!(error(&bytes, "other"), "these records are of `toy`, not `other`");
    assert!(error(&bytes[..bytes.len() / 2], "toy").starts_with("not a whole file"));

    let at = bytes.windows(key.len()).position(|window| window == key).unwrap();
    bytes[at + key.len() - 1] = b'2';
    assert!(error(&bytes, "toy").contains("record format 2 needs a newer Dasapada"));
}

#[test]
fn a_flipped_bit_is_at_worst_an_error() {
    let whole = write_games("toy", &records()[..4]);
    let is_refused = |at: &usize| {
        let mut bytes = whole.clone();
        bytes[*at] ^= 1;
        read_games(bytes, "toy").is_err()
    };
    assert!((0..whole.len()).filter(is_refused).count() > whole.len() / 4);
}

//! Move counts against those of other programs.

use dasapada_rules::{BoardGame, perft, testing, with_game};

#[test]
fn every_row_matches() {
    let rows: Vec<Vec<&str>> = include_str!("data/perft.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    let mut checked = 0;
    for variant in testing::variants() {
        let own: Vec<_> = rows.iter().filter(|row| row[0] == variant.id).collect();
        assert!(!own.is_empty(), "{} has no rows", variant.id);
        for row in own {
            let nodes = with_game!(&variant.rules, game => {
                let position = game.parse_fen(row[1]).unwrap_or_else(|error| panic!("{row:?}: {error}"));
                perft(game, &position, row[2].parse().unwrap())
            });
            assert_eq!(nodes.to_string(), row[3], "{row:?}");
            checked += 1;
        }
    }
    assert_eq!(checked, rows.len());
}

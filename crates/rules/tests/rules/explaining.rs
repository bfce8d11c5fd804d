//! What a designer is told of a definition: the key that is at fault, and how to mend it.

use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Imbalance, Seat, Variant, with_game};

use crate::common::{assert_mentions, define, play};

fn chess(keys: &str) -> Variant {
    define(format!("extends = 'chess'\n{keys}")).unwrap()
}

#[test]
fn an_error_blames_the_key_that_caused_it() {
    for (text, expected) in [
        (
            "extends = 'chess'\nblack_array = 'RNBQQBNR/P*'",
            "mine.toml:2:1: `black_array`: Black has 0",
        ),
        (
            "extends = 'chess'\narray = 'Q7'\nblack_array = 'K7'",
            "mine.toml:2:1: `array`: White has 0",
        ),
        ("extends = 'draughts'\nblack_array = 'M9'", "`black_array`: Black's man on a10"),
        ("extends = 'chess'\npieces.A.like = 'N'\npieces.N.moves = 'Nx'", "3:10: `pieces.N.moves`"),
        ("extends = 'shatranj'\nstart = '4k3/8/8/8/8/8/8/R3K2R w KQ'", "this game has no castling"),
        ("extends = 'chess'\narray = '4K3'", "`array`: the game is over before it starts"),
        ("extends = 'chess'\nstart = 'k7/8/8/8/8/8/8/KN6'", "over before it starts (insufficient"),
        (" \n", "mine.toml: the file is empty"),
    ] {
        assert_mentions(define(text), expected);
    }
}

#[test]
fn the_advice_for_two_types_that_promote_alike_keeps_the_rules() {
    let rules = |to| {
        format!(
            "extends = 'chess'\ndrops = true\npromotion.to = 'Q'\npromotions.r = {{ pieces = 'R', to = '{to}' }}"
        )
    };
    assert_mentions(
        define(rules("Q")),
        "let `R` promote to a type of its own, such as `pieces.Z = { like = \"Q\" }`",
    );
    let game = define(rules("Z") + "\npieces.Z = { like = \"Q\" }").unwrap();
    assert!(play(&game, "1k6/R7/8/8/8/8/8/7K w", "a7a8z b8a8").fen.contains("[r]"));
}

#[test]
fn an_imbalance_is_the_same_from_either_of_two_unlike_armies() {
    let game = chess("pieces.A.moves = 'BN'\nblack_array = 'RNBAKBNR/P*'");
    with_game!(&game.rules, game => {
        for (text, leads) in [("Q:A", [1, -1]), ("A:Q+P", [-1, 1]), (":Q", [-1, 0])] {
            for holder in Seat::BOTH {
                let imbalance = Imbalance::parse(game.spec(), text).unwrap();
                let start = imbalance.start(game, holder, &mut stream(0, "", 0)).unwrap();
                let lead = |letter| {
                    let named = game.board(&start).iter().filter(|(_, piece)| game.spec()[piece.kind()].letter == letter);
                    named.map(|(_, piece)| if piece.player() == holder { 1 } else { -1 }).sum::<i32>()
                };
                for (letter, expected) in "QA".chars().zip(leads).filter(|it| text.contains(it.0)) {
                    assert_eq!(lead(letter), expected, "{text}: {}", game.fen(&start));
                }
            }
        }
    });
}

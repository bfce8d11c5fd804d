//! The rules of a game in words.

use dasapada_formats::{testing, words};
use dasapada_rules::Variant;

use crate::common::define;

fn chess(keys: &str) -> Variant {
    define(format!("extends = 'chess'\n{keys}")).unwrap()
}

#[test]
fn every_rule_is_put_in_words() {
    let own_pawns = "pieces.S = { like = 'P', pawn = true }\nblack_array = 'RNBQKBNR/S*'";
    for (game, expected) in [
        (testing::variant("draughts"), "Capturing is compulsory, and the longest capture"),
        (
            testing::variant("draughts"),
            "5 moves with up to 3 pieces against one, while that is alone",
        ),
        (testing::variant("draughts"), "dark squares only"),
        (testing::variant("capablanca"), "White may castle: king f1 to i1 with rook j1 to h1, or"),
        (
            chess("start = 'r3k3/8/8/8/8/8/8/R3K3 b q'"),
            "Black to move first\nBlack may castle: king e8 to c8 with rook a8 to d8\n",
        ),
        (chess("promotion.side = 'black'"), "promote on rank 1 to"),
        (chess("promotion = { side = 'black', squares = 'a8' }"), "promote on a1 to"),
        (chess("drops = true\nstart = 'k7/8/8/8/8/8/8/K7[Nq]'"), "In hand at the start: Nq"),
        (chess(own_pawns), "initial moves from rank 7"),
        (testing::variant("dervish"), "first F; turning by 45° at each step; up to 7 steps"),
    ] {
        let kinds = game.rules.spec().kinds().map(|kind| words::piece(&game, kind));
        let words = kinds.chain(words::rules(&game)).collect::<Vec<_>>().join("\n");
        assert!(words.contains(expected), "{words}");
    }
}

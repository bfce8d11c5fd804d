//! The rarer mechanisms of the chess family, each in a position that shows it.

use std::collections::HashSet;

use dasapada_formats::testing::variant;
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Game, Variant, with_game};

use crate::common::{assert_mentions, define, play, try_play};

#[test]
fn a_mimic_takes_each_piece_by_that_pieces_own_capture() {
    let game = variant("mimotaur");
    let seen = play(&game, "9k/10/10/4b5/5n4/r3M3m1/3p6/10/10/K9 w", "");
    assert_eq!(
        ["e5a5", "e5e7", "e5i5", "e5d4"].map(|mv| seen.has(mv)),
        [true, false, false, false]
    );
    assert!(play(&game, "9k/10/10/5n4/3p6/4M5/10/10/10/K9 w", "").targets("e5").contains("d6"));
    assert!(play(&game, "9k/10/10/5n4/10/4M5/10/10/10/K9 w", "").has("e5f7"));
    assert_eq!(play(&game, "9k/10/10/10/10/10/10/1m8/10/K9 w", "").targets("a1"), "b1");
}

#[test]
fn a_petrified_piece_neither_moves_nor_checks() {
    let game = variant("gorgon");
    let fen = "8k1/10/10/10/10/r9/10/2G7/9P/K9";
    assert!(play(&game, &format!("{fen} w"), "").has("j2j3"));
    assert_mentions(try_play(&game, &format!("{fen} w"), "c3c4"), "White would be in check");
    assert_mentions(
        try_play(&game, &format!("{fen} b"), "a5a6"),
        "Black's rook on a5 is petrified",
    );
    let castles = |gorgon| {
        let seen = play(&game, &format!("5k4/10/10/10/10/{gorgon}/10/10/10/R4K3R w KQ"), "");
        [seen.has("f1c1"), seen.has("f1i1")]
    };
    assert_eq!([castles("g9"), castles("10")], [[false, true], [true, true]]);
}

#[test]
fn overtaking_is_compulsory_and_passes_friends() {
    let (game, fen) = (variant("dada"), "3k3/7/7/7/3a3/2pL3/3P3/7/7/3K3 w - - 0 9");
    assert!(play(&game, fen, "d5d7").fen.starts_with("3k3/7/7/3L3/7/2p4/3P3/"));
    assert!(play(&game, fen, "d5d3").fen.starts_with("3k3/7/7/7/3a3/2p4/3P3/3L3/"));
    assert_eq!(play(&game, fen, "").targets("d5"), "b3 b5 b7 d3 d7 f3 f5 f7");
}

#[test]
fn a_chain_takes_where_its_middle_leg_ends() {
    let game = variant("dada-ghost");
    let seen = play(&game, "3k3/7/7/7/7/2a4/7/1a5/7/G2K3 w - - 0 9", "a1c3");
    assert!(seen.fen.starts_with("3k3/7/7/7/7/7/7/1aG4/7/3K3 "));
    assert_eq!(play(&game, "3k3/7/7/7/7/7/7/a6/7/G2K3 w - - 0 9", "").targets("a1"), "");
}

#[test]
fn a_slider_with_a_least_range_checks_by_stepping_back() {
    let game = define("extends = 'chess'\npieces.R.moves = 'R[2-] mW'").unwrap();
    let fen = "k7/R6p/8/8/8/8/8/7K w";
    assert!(play(&game, fen, "h1h2").has("h7h6"));
    assert!(!play(&game, fen, "a7a6").has("h7h6"));
}

#[test]
fn two_pawns_that_promote_on_one_square_have_different_texts() {
    let seen = play(&variant("chess"), "3r3k/2P1P3/8/8/8/8/8/K7 w", "");
    assert!(seen.has("c7d8q") && seen.has("e7d8q"));
}

#[test]
fn halflings_go_half_way_to_the_edge() {
    let seen = play(&variant("dervish-shatranj"), "9pk/11/11/11/11/5R5/11/11/11/11/M9K w", "");
    assert_eq!(seen.targets("f6"), "c6 d6 e6 f3 f4 f5 f7 f8 f9 g6 h6 i6");
    assert_eq!(seen.targets("a1"), "b3 c2 c5 e3");
}

#[test]
fn a_turn_is_one_move_on_each_part() {
    let game = variant("dada");
    assert_mentions(try_play(&game, "", "d1c2"), "no move to make on d1's part");
    assert!(play(&game, "", "c3c5").fen.ends_with(" b - - 1 1"));
    let half = play(&game, "", "c3c5 e8e6");
    assert!(half.fen.ends_with(" b - - 2 1 played=offensive") && !half.has("e6e8"));
    assert_eq!(play(&game, &half.fen, "b8a7").fen, play(&game, "", "c3c5 b8a7 e8e6").fen);
    // With no offensive piece left to move, the turn ends after one.
    assert!(play(&game, "3k3/7/7/7/7/7/7/7/7/3K3 w - - 0 9", "d1c2").fen.ends_with(" b - - 1 9"));
}

#[test]
fn each_half_has_its_own_en_passant() {
    let game = variant("semi-dada");
    let seen = play(&game, "4k3/8/8/8/1p4p1/8/P6P/3K4 w - - 0 9", "a2a4 h2h4");
    assert!(seen.fen.ends_with(" b - a3h3 0 9") && seen.has("b4a3") && seen.has("g4h3"));
    assert!(play(&game, &seen.fen, "b4a3 g4h3").fen.starts_with("4k3/8/8/8/8/p6p/8/3K4 w - - "));
    assert!(!play(&game, &seen.fen, "b4b3 e8e7 d1c1 h4h5").has("g4h3"));
}

#[test]
fn a_side_in_check_may_attack_first() {
    let seen = play(&variant("semi-dada"), "3rk3/8/8/8/8/8/P6P/3K4 w - - 0 9", "h2h3");
    assert_eq!(seen.moves, ["d1c1", "d1c2"]);
}

#[test]
fn drops() {
    let (game, fen) = (variant("crazy-dada"), "3k3/7/7/7/7/2m~4/7/2A4/7/3K3");
    let taken = play(&game, &format!("{fen}[] w - - 0 9"), "c3c5");
    assert!(taken.fen.ends_with("[P] w - - 0 9 played=offensive took=P") && !taken.has("P@b1"));
    assert_mentions(try_play(&game, &taken.fen, "P@b1"), "that pawn was taken in this turn");
    assert!(
        play(&game, &format!("{fen}[P] w - - 7 9"), "c3c5 p@b1")
            .fen
            .ends_with("/1P1K3[P] b - - 0 9")
    );
    assert!(play(&game, &format!("{fen}[A] w - - 7 9"), "A@a1 d1c2").fen.ends_with("[] b - - 8 9"));
    for (mv, expected) in [
        ("A@b1", "that alibaba can't be dropped on b1"),
        ("P@a8", "that pawn can't be dropped on a8"),
        ("L@b1", "White has no lion in hand"),
        ("A@c3", "c3 is not empty"),
        ("xc5", "this game has no removals"),
    ] {
        assert_mentions(try_play(&game, &format!("{fen}[AP] w - - 0 9"), mv), expected);
    }
    let across =
        play(&variant("semi-dada-drops"), "4k3/8/8/8/8/7n/8/3K3R[] w - - 0 9", "h1h3 d1d2 e8e7");
    assert!(across.fen.contains("[N|] ") && across.has("N@a1") && !across.has("N@h1"));
    let stranded = play(
        &variant("dervish-shatranji"),
        "k10/p10/11/11/11/11/11/11/11/11/K10[P] w",
        "P@f11 a10a9",
    );
    assert_eq!(play(&variant("dervish-shatranji"), &stranded.fen, "").targets("f11"), "");
}

#[test]
fn a_pawn_may_promote_and_go_back() {
    let game = variant("nilakantha");
    assert!(play(&game, "2n4k/1P5p/8/8/8/8/8/K7 w", "b7c8q").fen.starts_with("7k/1Q5p/"));
    assert!(play(&game, "n6k/1P5p/8/8/8/8/8/K7 w", "b7a8q").fen.starts_with("Q6k/7p/"));
    assert_eq!(play(&game, "n6k/KP5r/8/8/8/8/8/8 w", "").targets("b7"), "b8q");
}

fn starts(variant: &Variant, count: u64) -> Vec<String> {
    with_game!(&variant.rules, game => (0..count).map(|number| game.fen(&game.start(&mut stream(0, "", number)))).collect())
}

#[test]
fn a_shuffle_keeps_to_its_conditions() {
    let random = variant("dervish-random");
    let unchecked = define("extends = 'dervish'\nendings.royal_capture = true").unwrap();
    let fens = starts(&random, 200);
    assert!(fens.iter().collect::<HashSet<_>>().len() > 195);
    for fen in fens {
        let ranks: Vec<_> = fen.split([' ', '/']).collect();
        assert_eq!(ranks[0].to_uppercase(), ranks[10]);
        for file in 0..11 {
            let lured = format!("{}p{}", "P".repeat(file), "P".repeat(10 - file));
            let lured = format!("{}/{lured}/{} w", ranks[..9].join("/"), ranks[10]);
            let square = format!("{}2", char::from(b'a' + file as u8));
            assert!(
                play(&unchecked, &lured, "").moves.iter().any(|mv| mv.ends_with(&square)),
                "{fen}"
            );
        }
    }
    let combat: HashSet<_> = starts(&variant("great-shatranj-combat"), 6000).into_iter().collect();
    assert_eq!(combat.len(), 24 * 24);
    assert!(combat.iter().all(|fen| fen.starts_with("wne") && fen.contains("ENW w ")));
    let spread = define("extends = 'chess'\ncastling = false\nshuffle.both_colours = 'B'").unwrap();
    assert!(
        starts(&spread, 50)
            .iter()
            .all(|fen| (fen.find('b').unwrap() + fen[..8].rfind('b').unwrap()) % 2 == 1)
    );
}

#[test]
fn wrong_hands_and_turns_in_a_fen_are_explained() {
    let kings = "4k3/8/8/8/8/8/7P/3K4";
    for (id, rest, expected) in [
        ("chess", "[N] w", "this game has no drops"),
        ("semi-dada-drops", "[N w", "expected `]`"),
        ("semi-dada-drops", "[N] w", "a hand for each part"),
        ("semi-dada-drops", "[K|] w", "a king can't be in hand"),
        ("semi-dada-drops", "[X|] w", "no piece has the letter `X`"),
        ("semi-dada-drops", "[] w - - 0 9 played=offensive took=N", "a piece that the mover holds"),
        ("semi-dada", " w - - 0 1 played=offensive", "this turn has one move only"),
        ("semi-dada", " w - - 0 9 played=left", "expected `offensive` or `defensive`"),
        ("semi-dada", " b - - 0 9 played=defensive", "the turn is over"),
        ("semi-dada", " w - - 0 9 checks=1+0", "one field too many"),
        ("nilakantha", " w - - 0 9 checks=1", "like `checks=3+0`"),
        ("nilakantha", " w - - 0 9 checks=1+0 checks=2+0", "given twice"),
    ] {
        assert_mentions(try_play(&variant(id), &format!("{kings}{rest}"), ""), expected);
    }
}

#[test]
fn a_timid_piece_spends_its_escape_only_when_it_must() {
    let (game, fen) =
        (variant("jetan"), crate::common::placed(10, "Qa1 Cj1 wb6 cj10 qa10", "w Ee"));
    assert!(play(&game, &fen, "a1d4").fen.contains(" b Ee "));
    assert!(play(&game, &fen, "a1e5").fen.contains(" b e "));
    assert!(!play(&game, &fen, "a1e5 a10d10").has("e5a1"));
    assert_mentions(try_play(&game, &fen, "a1b4"), "would be attacked on b4");
}

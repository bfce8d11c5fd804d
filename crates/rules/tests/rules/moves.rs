//! Special moves, and the text of moves and positions.

use dasapada_formats::testing::variant;

use crate::common::{assert_mentions, define, play, try_play};

#[test]
fn bent_paths() {
    let game = variant("dervish");
    let mandarin = play(&game, "9pk/11/11/11/11/11/11/11/1p9/11/M9K w", "").targets("a1");
    assert_eq!(mandarin, "b3 c2 e3 g4 i5 k6");
    let dervish = play(&game, "9pk/11/11/11/11/5D5/11/11/11/11/10K w", "").targets("f6");
    assert_eq!(dervish.split(' ').count(), 32);
}

#[test]
fn a_pawn_may_be_taken_on_any_square_that_it_passed() {
    let game = variant("dervish");
    let fen = "k10/11/11/11/11/11/3p7/5p5/11/4P6/K9R w - - 0 1";
    let seen = play(&game, fen, "e2e5");
    assert!(seen.fen.contains(" b - e3e4 ") && seen.has("f4e3") && seen.has("d5e4"));
    assert_eq!(
        play(&game, &seen.fen, "f4e3").fen,
        "k10/11/11/11/11/11/3p7/11/4p6/11/K9R w - - 0 2"
    );
    let promoted = play(&game, "11/3p7/11/4P6/11/11/11/11/k10/11/K9R w", "e8e11d");
    assert!(play(&game, &promoted.fen, "d10e9").fen.starts_with("11/11/4p6/11/"));
}

#[test]
fn only_pawns_give_and_take_en_passant() {
    let game = define("extends = 'chess'\npieces.X = { moves = 'mfWcfF', pawn = true }").unwrap();
    assert!(play(&game, "k7/8/8/8/3x4/8/4P3/K7 w", "e2e4").has("d4e3"));
    assert!(!play(&game, "k7/8/8/8/3p4/8/4R3/K7 w", "e2e4").has("d4e3"));
    assert!(play(&game, "k7/8/8/8/3b4/8/4P3/1K6 w", "e2e4 d4e3").fen.contains("4P3/4b3"));
}

#[test]
fn castling_is_judged_with_the_partner_moved() {
    let game = define("extends = 'chess'\narray = 'NRBQKBNR/PPPPPPPP'").unwrap();
    assert!(play(&game, "4k3/8/8/8/8/8/8/nR2K3 w Q", "").has("e1c1"));
    assert!(!play(&game, "4k3/8/8/8/8/8/8/rR2K3 w Q", "").has("e1c1"));
}

#[test]
fn castling_by_one_square_has_its_own_text() {
    let game = define("extends = 'chess'\narray = 'RNBKQBNR/PPPPPPPP'").unwrap();
    let fen = "3k4/p7/8/8/8/8/8/R2K4 w Q";
    assert!(play(&game, fen, "d1c1").fen.contains("/R1K5 "));
    assert!(play(&game, fen, "d1a1").fen.contains("/2KR4 "));
}

#[test]
fn promotion_to_lost_pieces_only() {
    let game = variant("great-shatranj");
    let choices =
        |rank: &str| play(&game, &format!("9k/P8p/10/10/10/10/10/{rank} w"), "").targets("a7a8");
    assert_eq!(choices("WNEHGKMENW"), "");
    assert_eq!(choices("WNE1GKMEN1"), "h w");
    assert_eq!(choices("WNEHGKM1NW"), "e");
    assert_eq!(choices("WN1HGKMENW"), "");
    assert_eq!(choices("W~NEHGKMEN1"), "");
}

#[test]
fn captures_with_the_same_ends_have_different_texts() {
    let game = variant("draughts");
    let fen = "W:WK4:B13,20,32,37";
    let seen = play(&game, fen, "");
    let results: Vec<_> = seen.moves.iter().map(|mv| play(&game, fen, mv).fen).collect();
    assert_eq!(seen.moves, ["4x27x38x15", "4x31x42x15"]);
    assert_ne!(results[0], results[1]);
    assert_mentions(try_play(&game, fen, "4x15"), "could mean 4x31x42x15 or 4x27x38x15");
}

#[test]
fn a_man_is_crowned_only_where_its_move_ends() {
    let game = variant("draughts");
    assert!(play(&game, "W:W12:B8,9,35", "12x14").fen.starts_with("10/10/7M2/"));
    assert!(play(&game, "W:W12:B8,35", "12x3").fen.starts_with("5K4/"));
}

#[test]
fn moves_and_positions_may_be_spelt_loosely() {
    let [chess, draughts] = ["chess", "draughts"].map(variant);
    assert_eq!(play(&chess, "", "E2E4 d7-d5 e4xd5").fen, play(&chess, "", "e2e4 d7d5 e4d5").fen);
    assert_eq!(
        play(&chess, " 7k/P7/8/8/8/8/8/K7  W \r\n", "a7a8=Q").fen,
        "Q6k/8/8/8/8/8/8/K7 b - - 0 1"
    );
    assert_eq!(play(&draughts, "w:W31-50:b1-20.", "d4e5").fen, play(&draughts, "", "32-28").fen);
}

#[test]
fn a_wrong_move_is_explained() {
    let [chess, draughts] = ["chess", "draughts"].map(variant);
    for (game, fen, moves, expected) in [
        (&chess, "", "e2e5", "White's pawn on e2 can't go to e5; did you mean `e2e"),
        (&chess, "", "e3e4", "there is no piece on e3"),
        (&chess, "", "e7e5", "it is White's turn"),
        (&chess, "", "Nf3", "write it like"),
        (&chess, "", "e2e9", "not a move on this board"),
        (&chess, "", "é2é4", "not a move on this board"),
        (&chess, "", "e2e4q", "doesn't promote"),
        (&chess, "7k/P7/8/8/8/8/8/K7 w", "a7a8", "must promote"),
        (&chess, "7k/P7/8/8/8/8/8/K7 w", "a7a8k", "can't become a king"),
        (&chess, "r6k/8/8/8/8/8/N7/K7 w", "a2c3", "White would be in check"),
        (&chess, "", "f2f3 e7e5 g2g4 d8h4 a2a3", "after the end of the game (checkmate)"),
        (&draughts, "", "32-28 19-23 31-27", "a capture that takes 1 is compulsory"),
        (&draughts, "", "32-51", "not a move on this board"),
    ] {
        assert_mentions(try_play(game, fen, moves), expected);
    }
}

#[test]
fn a_wrong_fen_is_explained() {
    let [chess, draughts] = ["chess", "draughts"].map(variant);
    for (game, fen, expected) in [
        (&chess, " ", "the FEN is empty"),
        (&chess, "k7/8/K7 w", "expected 8 ranks, found 3"),
        (&chess, "k8/8/8/8/8/8/8/K7 w", "rank 8 (`k8`): it has 9 squares"),
        (&chess, "kx6/8/8/8/8/8/8/K7 w", "no piece has the letter `x`"),
        (&chess, "8/8/8/8/8/8/8/K7 w", "Black has 0 royal pieces"),
        (&chess, "kP6/8/8/8/8/8/8/K7 w", "pawn on b8 would have promoted"),
        (&chess, "k6R/8/8/8/8/8/8/K7 w", "Black is in check, but White is to move"),
        (&chess, "k7/8/8/8/8/8/8/K7 x", "side to move"),
        (&chess, "k7/8/8/8/8/8/8/1K5R w H", "only with the king on e1 and its partner on h1 or a1"),
        (&chess, "k7/8/8/8/8/8/8/4K1R1 w G", "only with the king on e1"),
        (&chess, "k7/8/8/8/8/8/8/4K2R w X", "letters from `KQkq`, or files, not `X`"),
        (&chess, "k7/8/8/8/8/8/8/K7 w - e9", "`e9` is not a square"),
        (&draughts, "W:W31:B1:Hx", "halfmove clock"),
        (&chess, "k7/8/8/8/8/8/8/K7 w - - -1", "halfmove clock"),
        (&chess, "k7/8/8/8/8/8/8/K7 w - - 0 1 e2e4", "one field too many"),
        (&draughts, "W:W51:B1", "`51`: expected a square from 1 to 50"),
        (&draughts, "W:W20:B20", "square 20 is given twice"),
        (&draughts, "m9/10/10/10/10/10/10/10/10/M9 w", "on a10 stands on a light square"),
    ] {
        assert_mentions(try_play(game, fen, ""), expected);
    }
}

#[test]
fn other_programs_fens_read_like_our_own() {
    let (rooks, wide) = ("r3k2r/8/8/8/8/8/8/R3K2R w", "r4k3r/10/10/10/10/10/10/R4K3R w");
    let (bare, pawn) = ("6k1/8/8/8/8/8/8/R3K2R w", "4k3/8/8/8/8/8/4P3/4K3 w");
    for (id, start, theirs, ours) in [
        ("chess", rooks, " HAha", " KQkq"),
        ("chess", rooks, " Ha", " Kq"),
        ("chess", rooks, " K--q", " Kq"),
        ("capablanca", wide, " JAja", " KQkq"),
        ("chess", bare, " KQq", " KQ"),
        ("chess", bare, " HAha", " KQ"),
        ("chess", pawn, " KQkq e6", ""),
        ("chess", pawn, " - e2", ""),
        ("shatranj", pawn, " KQkq e6", ""),
        ("draughts", "W:W33,38:B12,17", ":H0:F1", ""),
        ("draughts", "", "W:Wc3,Ka1:Bd4,H8", "W:W37,K46:B32,14"),
        ("draughts", "", "?:W31:B1.", "W:W31:B1"),
        ("draughts", "", "B:WK46:BK1:H7:F30", "1k8/10/10/10/10/10/10/10/10/K9 b - - 7 30"),
        ("kingor", "", "W:WG47,g5:BH2", "W:WG47,29:BH2"),
    ] {
        let [theirs, ours] =
            [theirs, ours].map(|end| play(&variant(id), &format!("{start}{end}"), ""));
        assert_eq!((theirs.fen, theirs.moves), (ours.fen, ours.moves));
    }
    assert_eq!(play(&variant("chess"), &format!("{rooks} HAha - 0 1"), "").moves.len(), 26);
    assert_eq!(play(&variant("draughts"), "W:W33,38:B12,17:H0:F1", "").moves.len(), 3);
}

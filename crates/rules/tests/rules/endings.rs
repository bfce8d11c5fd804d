//! Perft can't see results, so each way of ending a game is played out here.

use dasapada_formats::testing::variant;

use crate::common::{assert_results, define, placed, play};

#[test]
fn chess() {
    let dead = Some(("insufficient-material", 0.5));
    assert_results(
        "chess",
        &[
            ("", "f2f3 e7e5 g2g4 d8h4", Some(("checkmate", 0.0))),
            ("k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "b5b6", Some(("stalemate", 0.5))),
            ("", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1", None),
            ("", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", Some(("repetition", 0.5))),
            ("k7/8/1K6/8/8/8/8/7R w - - 98 80", "h1h2", None),
            ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h2", Some(("no-progress", 0.5))),
            ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8", Some(("checkmate", 1.0))),
            ("k7/8/8/8/8/8/8/K7 w", "", dead),
            ("k7/8/8/8/8/8/8/KN6 w", "", dead),
            ("kb6/8/8/8/8/8/8/K1B1B3 w", "", dead),
            ("kb6/8/8/8/8/8/8/KB6 w", "", None),
            ("k7/8/8/8/8/8/8/KN1N4 w", "", None),
            ("k7/8/8/8/8/8/P7/K7 w", "", None),
            ("kn6/8/1K6/3N4/8/8/8/8 w - - 0 1", "d5c7", Some(("checkmate", 1.0))),
        ],
    );
}

#[test]
fn positions_repeat_only_with_the_same_rights() {
    let shuffle = "e1e2 e8e7 e2e1 e7e8 ";
    let pinned = "e8e7 a1b1 e7e8 b1a1 ".repeat(2);
    assert_results(
        "chess",
        &[
            ("r3k3/8/8/8/8/8/8/R3K3 w Qq", &shuffle.repeat(2), None),
            ("4k3/8/8/8/4p3/8/3P4/K7 w", &format!("d2d4 {pinned}"), None),
            // Here the pawn is pinned, so en passant was never possible.
            ("4k3/8/8/8/4p3/8/3P4/K3R3 w", &format!("d2d4 {pinned}"), Some(("repetition", 0.5))),
        ],
    );
}

#[test]
fn pawns_that_step_sideways_can_repeat_a_position() {
    let game = define("extends = 'chess'\npieces.P.moves = 'mfsW cfF'").unwrap();
    let moves = "a2b2 a7b7 b2a2 b7a7 ".repeat(2);
    assert_eq!(play(&game, "k7/p7/8/8/8/8/P7/K7 w", &moves).result, Some(("repetition", 0.5)));
}

#[test]
fn dead_material_follows_from_the_moves() {
    assert_results("capablanca", &[("k9/10/10/10/10/10/10/KA8 w", "", None)]);
    let strong = define("extends = 'chess'\npieces.N.moves = 'NK'").unwrap();
    assert_eq!(play(&strong, "k7/8/8/8/8/8/8/KN6 w", "").result, None);
    let weak = define("extends = 'chess'\npieces.R.moves = 'W'").unwrap();
    assert_eq!(
        play(&weak, "k7/8/8/8/8/8/8/KR6 w", "").result,
        Some(("insufficient-material", 0.5))
    );
}

#[test]
fn shatranj() {
    let race = "1k6/2R5/8/8/8/8/5r2/6K1 w - - 0 1";
    assert_results(
        "shatranj",
        &[
            (race, "g1f2", None),
            (race, "g1f2 b8c7", Some(("bare-king", 0.5))),
            (race, "g1f2 b8a8", Some(("bare-king", 1.0))),
            ("1k6/2R5/8/8/8/8/P4r2/6K1 w", "g1f2", Some(("bare-king", 1.0))),
            ("k7/8/K7/8/8/8/8/1R6 b", "", Some(("bare-king", 1.0))),
            ("k7/8/K6p/7P/8/8/8/1R6 b", "", Some(("stalemate", 1.0))),
            ("k7/p7/8/8/8/8/P7/K7 w - - 138 90", "a1b1", None),
            ("k7/p7/8/8/8/8/P7/K7 w - - 139 90", "a1b1", Some(("no-progress", 0.5))),
        ],
    );
}

#[test]
fn dervish() {
    assert_results(
        "dervish",
        &[
            ("k10/1R9/11/11/11/11/11/11/11/1p9/K10 w", "a1b2", Some(("bare-king", 1.0))),
            ("k10/11/K10/11/11/10p/10P/11/11/11/2R8 w", "c1b1", Some(("stalemate", 1.0))),
            ("k10/11/1K9/11/11/10p/10P/11/11/11/2R8 w", "c1c11", Some(("checkmate", 1.0))),
        ],
    );
}

#[test]
fn other_results_of_stalemate_and_baring() {
    assert_results(
        "al-adli",
        &[
            ("k7/8/K6p/7P/8/8/8/1R6 b", "", Some(("stalemate", 0.0))),
            ("1k6/2R5/8/8/8/8/5r2/6K1 w", "g1f2", Some(("bare-king", 1.0))),
        ],
    );
    assert_results(
        "great-shatranj-xboard",
        &[("k9/2G7/1K8/9p/9P/10/10/10 b", "", Some(("stalemate", 0.5)))],
    );
    let half = define(
        "extends = 'chess'\nendings = { stalemate = 'stalemater-wins', stalemate_score = 0.75 }",
    );
    assert_eq!(play(&half.unwrap(), "k7/8/1Q6/8/8/8/8/K7 b", "").result, Some(("stalemate", 0.75)));
}

#[test]
fn half_wins_and_perpetual_check() {
    let (chase, lap) = ("7k/p7/8/8/8/8/8/K5R1 w - - 0 1", "g1h1 h8g8 h1g1 g8h8 ");
    let running = |checks| format!("{chase} checks={checks}+0");
    assert_results(
        "nilakantha",
        &[
            ("1k6/2R5/8/8/8/8/5r2/6K1 w", "g1f2", Some(("bare-king", 0.75))),
            ("k6n/8/1K6/8/8/8/8/7R w", "h1h8", Some(("checkmate", 1.0))),
            (chase, &lap.repeat(2), Some(("perpetual-check", 1.0))),
            (chase, &format!("g1g2 h8h7 g2g1 h7h8 {lap}"), Some(("repetition", 0.5))),
            (&running(62), "g1h1", None),
            (&running(63), "g1h1", Some(("perpetual-check", 1.0))),
            (&running(63), "g1g2 h8h7 g2h2", None),
        ],
    );
    let banned = define("extends = 'chess'\nendings.perpetual_check = 'checker-loses'").unwrap();
    assert_eq!(play(&banned, chase, &lap.repeat(2)).result, Some(("perpetual-check", 0.0)));
}

#[test]
fn a_stalemated_side_removes_a_piece() {
    let game = variant("nilakantha");
    let hemmed = "k7/7R/8/7p/7P/8/8/1R5K b - - 9 30";
    assert_eq!(play(&game, hemmed, "").moves, ["xb1", "xh7"]);
    assert_eq!(play(&game, hemmed, "xb1").fen, "k7/7R/8/7p/7P/8/8/7K w - - 0 31");
    // Only the other king hems this one in.
    assert_results("nilakantha", &[("kb6/p1K5/N2p4/3P4/8/8/8/8 b", "", Some(("stalemate", 0.5)))]);
    // The knight hems the king in, but also shields it.
    assert_eq!(play(&game, "k1N4R/2K5/8/7p/7P/8/8/8 b", "").result, Some(("stalemate", 0.5)));
}

#[test]
fn royal_capture() {
    assert_results(
        "centaur-royal",
        &[
            ("c9/10/10/10/10/10/10/10/10/R8C w", "a1a10", Some(("royal-capture", 1.0))),
            ("c9/10/10/10/10/10/10/10/10/R8C w", "j1i3", None),
            ("c9/10/10/10/10/10/10/10/10/9C w", "", None),
        ],
    );
    assert_results(
        "megasaur",
        &[("k9/10/10/10/10/10/10/10/10/1D7K w", "", Some(("stalemate", 0.5)))],
    );
    assert_results(
        "rangers",
        &[("k9/10/10/C9/10/10/10/10/10/9K w", "a7a10", Some(("royal-capture", 1.0)))],
    );
}

#[test]
fn petrified_sides() {
    assert_results(
        "gorgon",
        &[
            ("k9/10/10/10/10/10/10/10/10/G8K b", "", Some(("checkmate", 1.0))),
            // The white gorgon is petrified too, so it gives no check, but its gaze holds.
            ("k9/10/10/10/10/10/10/10/10/G6g1K b", "", Some(("stalemate", 0.5))),
        ],
    );
}

#[test]
fn double_turns_end_games_and_count_as_one() {
    let (kings, shuffle) = ("3k3/7/7/7/7/7/7/7/7/3K3", "d1c2 d10c9 c2d1 c9d10 ");
    let pairs = "3k2a/7/7/7/7/7/7/7/7/A2K3 w - -";
    let turns = "a1a3 d1c2 g10g8 d10c9 c2d1 a3a1 c9d10 g8g10 ";
    assert_results(
        "dada",
        &[
            ("3k3/7/3A3/7/7/7/7/7/7/3K3 w - - 0 9", "d8d10", Some(("royal-capture", 1.0))),
            ("7/4L2/3k3/7/7/7/7/7/7/3K3 w - - 0 9", "e9c7", Some(("royal-capture", 1.0))),
            (&format!("{kings} w - - 0 1"), "", Some(("stalemate", 0.5))),
            (&format!("{kings} w - - 0 9"), &shuffle.repeat(2), Some(("repetition", 0.5))),
            (&format!("{pairs} 0 9"), &format!("{turns} {}", &turns[..turns.len() - 6]), None),
            (&format!("{pairs} 0 9"), &turns.repeat(2), Some(("repetition", 0.5))),
            (&format!("{pairs} 48 9"), "a1a3 d1c2 g10g8", None),
            (&format!("{pairs} 48 9"), "a1a3 d1c2 g10g8 d10c9", Some(("no-progress", 0.5))),
        ],
    );
    assert_results(
        "semi-dada",
        &[
            ("n6k/8/8/8/8/8/5R2/K5R1 w - - 0 9", "f2h2 a1a2", Some(("checkmate", 1.0))),
            ("n6k/8/8/8/8/8/5R2/K5R1 w - - 0 9", "f2h2", None),
        ],
    );
}

#[test]
fn extinction() {
    let lost = |score| Some(("extinction", score));
    let armies = |top: &str, next: &str| format!("{top}/{next}/7/dl4p/7/7/7/7/7/ADLKF2 w - - 0 9");
    assert_results(
        "dada-extinction",
        &[
            (&armies("f2k2a", "P6"), "a9b10a", lost(0.0)),
            (&armies("f2k2a", "P6"), "d1c2", None),
            ("fa1k3/7/1P5/dl4p/7/7/7/7/7/ADLKF2 w - - 0 9", "b8b10a", lost(1.0)),
            ("f2k2a/7/7/dl4p/7/6A/P6/7/7/1DLKF2 w - - 0 9", "g5g7", lost(1.0)),
        ],
    );
}

#[test]
fn a_king_with_a_piece_in_hand_is_not_bare() {
    let board = "k10/1R9/11/11/11/11/11/11/11/1p9/K10";
    assert_results(
        "dervish-shatranji",
        &[
            (&format!("{board}[] w"), "a1b2", Some(("bare-king", 1.0))),
            (&format!("{board}[p] w"), "a1b2", None),
            ("k10/2K8/1P9/11/11/10p/11/11/11/11/11[R] w", "R@b11", Some(("checkmate", 1.0))),
        ],
    );
}

#[test]
fn with_drops_a_position_can_repeat_across_captures() {
    let game = define("extends = 'chess'\ndrops = true").unwrap();
    let lap = "N@g8 h8g8 a1b1 N@a1 b1a1 g8h8 ".repeat(2);
    assert_eq!(play(&game, "7k/8/8/8/8/8/8/K7[N] w", &lap).result, Some(("repetition", 0.5)));
}

#[test]
fn jetan() {
    let with = |pieces: &str, rest: &str| placed(10, &format!("Qa1 qj10 {pieces}"), rest);
    let (many, shuffle) = ("Pa5 Pb5 pi5 pj5", "a5a6 j5j4 a6b6 j4i4 b6a6 i4j4 a6b6 j4i4 b6a6 i4j4");
    assert_results(
        "jetan",
        &[
            (&with("Cc1 cc10 Wj8", "w"), "j8j10", Some(("royal-capture", 1.0))),
            (&with("Ce4 ce7", "w"), "e4e7", Some(("duel", 1.0))),
            (&with("Ce4 ce7", "b"), "e7e4", Some(("duel", 0.0))),
            (&with("Cc1 We5 ce7", "w"), "e5e7", Some(("duel", 0.5))),
            (&with(&format!("Cc1 cc10 {many}"), "w"), shuffle, Some(("repetition", 0.5))),
            (&with(&format!("Cc1 cc10 {many}"), "w - - 99 70"), "a5a6", Some(("no-progress", 0.5))),
            (&with("Cc1 cc10 Pa5 pj5", "w - - 0 70 counted=8"), "a5a6", None),
            (&with("Cc1 cc10 Pa5 pj5", "w - - 0 70 counted=9"), "a5a6", Some(("countdown", 0.5))),
        ],
    );
    let game = variant("jetan");
    let fourth = with("Cc1 cc10 Pa5 pa6 pj5", "w");
    assert!(play(&game, &fourth, "a5a6").fen.ends_with("b - - 0 1"));
    assert!(play(&game, &fourth, "a5a6 j5j4").fen.ends_with(" counted=1"));
    let won = play(&game, &with("Ce4 ce7", "w"), "e4e7").fen;
    assert_eq!(play(&game, &won, "").result, Some(("duel", 1.0)));
    let hemmed = define("extends = 'jetan'\nendings.duel = false\npieces.Q.moves = 'mW'").unwrap();
    assert_eq!(play(&hemmed, &with("pa3 pc1", "w"), "").result, Some(("stalemate", 0.5)));
}

#[test]
fn draughts() {
    let shuffle = "47-42 5-10 42-47 10-5 ";
    let start = "9k/10/10/10/10/10/10/10/10";
    assert_results(
        "draughts",
        &[
            ("W:W28:B23", "28x19", Some(("no-pieces", 1.0))),
            ("W:W36:B31,27", "", Some(("stalemate", 0.0))),
            ("W:WK47,45:BK5,6", &shuffle.repeat(2), Some(("repetition", 0.5))),
            ("9k/m9/10/10/10/10/10/10/9M/2K7 w - - 48 60", "47-42", None),
            ("9k/m9/10/10/10/10/10/10/9M/2K7 w - - 49 60", "47-42", Some(("no-progress", 0.5))),
            (&format!("{start}/2K1M5 w - - 0 1 8"), "48-43", None),
            (&format!("{start}/2K1M5 w - - 0 1 9"), "48-43", Some(("countdown", 0.5))),
            (&format!("{start}/2K1M1M3 w - - 0 1 30"), "48-43", None),
            (&format!("{start}/2K1M1M3 w - - 0 1 31"), "48-43", Some(("countdown", 0.5))),
            (&format!("{start}/2K1M1M1M1 w - - 0 1 40"), "48-43", None),
            (&format!("{start}/2M1M5 w - - 0 1 40"), "48-43", None),
        ],
    );
}

#[test]
fn the_count_against_a_lone_dama_runs_on_after_a_capture() {
    let game = variant("draughts");
    let late = |plies| format!("1k8/2M7/10/10/10/10/10/10/10/2K1K5 b - - 0 1 {plies}");
    assert!(play(&game, &late(28), "1x12").fen.ends_with(" left=3"));
    let moves = "1x12 47-36 12-1 36-47";
    assert_eq!(play(&game, &late(27), moves).result, None);
    assert_eq!(play(&game, &late(28), moves).result, Some(("countdown", 0.5)));
    let resumed = play(&game, &late(28), "1x12 47-36").fen;
    assert_eq!(play(&game, &resumed, "12-1 36-47").result, Some(("countdown", 0.5)));
    // Without the key, as in a definition that is stored with a campaign, the count starts again.
    let rules = "endings.countdowns = [{ pieces = 2, moves = 5 }, { pieces = 3, moves = 16 }]";
    let afresh = define(format!("extends = 'draughts'\n{rules}")).unwrap();
    assert_eq!(play(&afresh, &late(28), moves).result, None);
    assert!(
        !["runs_on", "long_diagonal"].iter().any(|key| afresh.definition.to_toml().contains(key))
    );
}

#[test]
fn a_dama_alone_on_the_long_diagonal_draws_in_five_moves() {
    let game = variant("draughts");
    let (fen, moves) = ("W:WK47,K48,45:BK5", "48-43 5-10 43-49 10-5 49-44 5-10 44-50 10-5 50-39");
    assert_eq!(play(&game, fen, moves).result, None);
    assert_eq!(play(&game, fen, &format!("{moves} 5-10")).result, Some(("countdown", 0.5)));
    assert!(play(&game, fen, "48-43 5-10").fen.ends_with(" 2 held=2"));
    assert!(play(&game, fen, "48-43 5-10 43-49 10-4").fen.ends_with(" 4 3 4"));
    assert!(play(&game, "W:WK47,K48,K46:BK5", "48-43").fen.ends_with(" 1 1 1"));
}

#[test]
fn a_countdown_starts_when_the_material_arises() {
    let game = variant("draughts");
    assert!(play(&game, "W:W7,48:BK5", "7-1").fen.ends_with("b - - 0 1"));
    assert!(play(&game, "W:W7,48:BK5", "7-1 5-10 48-43").fen.ends_with("b - - 0 2 2 held=2"));
}

#[test]
fn a_game_needs_no_king() {
    let rules = "board = '3x3'\narray = 'PPP'\nendings.stalemate = 'stalemated-wins'\npieces.P = { moves = 'mfWcfF', pawn = true }";
    assert_eq!(
        play(&define(rules).unwrap(), "", "a1a2 b3b2 c1c2").result,
        Some(("stalemate", 0.0))
    );
}

//! Regions, restrictions, goals, attrition and the other rules that go with plain turns.

use dasapada_rules::Variant;

use crate::common::{Case, assert_mentions, define, placed, play, try_play};

fn chess(keys: &str) -> Variant {
    define(format!("extends = 'chess'\n{keys}")).unwrap()
}

fn white(pieces: &str) -> String {
    placed(8, pieces, "w")
}

#[track_caller]
fn assert_ends(game: &Variant, cases: &[Case]) {
    for &(pieces, moves, result) in cases {
        let fen = if pieces.is_empty() { String::new() } else { white(pieces) };
        assert_eq!(play(game, &fen, moves).result, result, "{pieces}: {moves}");
    }
}

#[test]
fn a_piece_neither_stops_nor_checks_outside_its_region() {
    let game = chess(
        "pieces.R.region = '*1 *2 a8'\npieces.B = { moves = 'pR', region = { white = 'h5', black = '*' } }",
    );
    let seen = play(&game, &white("Ra1 Kc1 Bh1 Ph2 ka5"), "");
    assert_eq!((&*seen.targets("a1"), &*seen.targets("h1")), ("a2 b1", "h5"));
    assert!(game.rules.spec().symmetry().is_none());
}

#[test]
fn local_moves_are_open_from_their_squares_only() {
    let game = chess("pieces.P.local = [{ from = '*5 *6', moves = 'sW' }]");
    let seen = play(&game, &white("Ka1 Pc4 Pf5 kh8"), "");
    assert_eq!((&*seen.targets("c4"), &*seen.targets("f5")), ("c5", "e5 f6 g5"));
}

#[test]
fn restrictions_forbid_moves_and_say_why() {
    for (key, pieces, mv, why) in [
        ("must_capture", "Ka1 Rd1 nd5 kh8", "a1a2", "has a capture, and must make one"),
        ("no_checks", "Ka1 Rd1 kh8", "d1d8", "it would give check"),
        ("no_facing_royals", "Ke1 Ne2 Pa2 ke8", "e2c3", "facing each other"),
        ("no_dead_ends", "Ka1 Pb7 kh8", "b7b8", "must promote"),
    ] {
        let rules = |on| chess(&format!("promotion.optional = true\nrestrictions.{key} = {on}"));
        assert!(play(&rules(false), &white(pieces), "").has(mv), "{key}");
        assert_mentions(try_play(&rules(true), &white(pieces), mv), why);
    }
    let stranded = chess("promotion = false\nrestrictions.no_dead_ends = true");
    assert_mentions(try_play(&stranded, &white("Ka1 Pb7 kh8"), "b7b8"), "could never move again");
    let pinned =
        play(&chess("restrictions.must_capture = true"), &white("Ka1 Ba2 ra8 nd5 kh8"), "");
    assert_eq!(pinned.moves, ["a1b1", "a1b2"]);
}

#[test]
fn spelled_out_passing_concerns_initial_moves_only() {
    let game = chess(
        "pieces.P.moves = 'mfW cfF imfD mfhnN'\npassing = { passers = 'P', takers = 'PR', squares = 'e* d*' }",
    );
    let after = |moves| play(&game, &white("Kh1 Pe2 Pg2 pf4 ra3 kh8"), moves);
    assert!(after("e2e4").has("f4e3") && !after("e2d4").has("f4e3") && !after("g2g4").has("f4g3"));
    assert!(after("e2e4 a3e3").fen.contains("4Pp2"), "a piece that can move there takes nothing");
}

#[test]
fn a_flip_is_written_with_a_plus_and_goes_back_in_the_hand() {
    let game = chess(
        "drops = true\npieces.G.moves = 'K'\npromotions.over = { pieces = 'N', to = 'G', squares = '*8', leaving = true, flip = true, optional = true }\npromotion.to = 'Q'",
    );
    let start = white("Ka1 Nb8 rc1 kh6 Bb1");
    assert_eq!(play(&game, &start, "").targets("b8"), "a6 a6+ c6 c6+ d7 d7+");
    let flipped = play(&game, &start, "b8c6+").fen;
    assert!(flipped.contains("/2+N4k/"), "{flipped}");
    assert!(play(&game, &flipped, "c1c6").fen.contains("[n]"));
    assert_mentions(try_play(&game, &flipped.replace("+N", "+B"), ""), "no promoted face");
}

#[test]
fn promotion_may_be_limited_by_count_and_by_side() {
    let game = chess(
        "promotion = { side = 'White', most = { Q = 1, R = 1 } }\npromotions.other = { side = 'black', to = 'N' }",
    );
    assert_eq!(play(&game, &white("Ka1 Qb1 Pc7 kh6"), "").targets("c7"), "c8b c8n c8r");
    assert_eq!(play(&game, &placed(8, "Ka3 pc2 kh6", "b"), "").targets("c2"), "c1n");
}

#[test]
fn drops_keep_to_their_limits() {
    let game = chess(
        "drops = { reserves_only = true, no_checks = true, per_file = { P = 1 } }\npieces.P.drop_squares = 'a3 b3 c3 g7'",
    );
    let fen = placed(8, "Ka1 Pa2 nb2 kh8", "w").replace(" w", "/P w");
    assert_eq!(play(&game, &fen, "").targets("P@"), "b3 c3");
    assert!(play(&game, &fen, "a1b2").fen.contains("[P]"));
    let foul = chess("drops.mate_loses = 'P'");
    let mate = play(&foul, &white("Kf7 Bh6 ph7 kh8").replace(" w", "[P] w"), "P@g7");
    assert_eq!(mate.result, Some(("drop-mate", 0.0)));
    assert_eq!(play(&foul, &mate.fen, "").result, mate.result);
}

#[test]
fn a_goal_may_need_safety_or_allow_a_reply() {
    let won = Some(("goal", 1.0));
    let with = |keys| chess(&format!("goal = {{ {keys} }}"));
    let (pieces, safe) = ("Ka1 Rb1 Rc1 ra8 kh5", "Ka1 Rb1 ra7 Pa2 kh5");
    let pieces = &pieces.replace("Ka1", "Kd2");
    assert_ends(&with("pieces = 'R'"), &[(pieces, "b1b8", won), (pieces, "b1b7", None)]);
    assert_ends(
        &with("pieces = 'R', count = 2"),
        &[(pieces, "b1b8 h5h4", None), (pieces, "b1b8 h5h4 c1c8", won)],
    );
    assert_ends(&with("pieces = 'R', safe = true"), &[(pieces, "b1b8", None), (safe, "b1b8", won)]);
    assert_ends(
        &with("pieces = 'R', reply = true"),
        &[(pieces, "b1b8 a8b8", None), (pieces, "b1b8 h5h4", won)],
    );
    let race = with("pieces = 'K', squares = { white = '*5', black = '*5' }, reply = true");
    let (near, far) = ("Ka4 kh6", "Ka4 kh7");
    assert_ends(
        &race,
        &[
            (far, "a4a5", won),
            (near, "a4a5", None),
            (near, "a4a5 h6h5", Some(("goal", 0.5))),
            (near, "a4a3 h6h5", Some(("goal", 0.0))),
        ],
    );
}

#[test]
fn attrition_counts_a_type_or_the_army() {
    let with = |keys| chess(&format!("endings.attrition = {{ {keys} }}"));
    let pieces = "Ka1 Rb1 Rc1 rb8 rd7 kh5";
    assert_ends(
        &with("pieces = 'R', left = 1, result = 'wins'"),
        &[(pieces, "b1b8", Some(("extinction", 0.0)))],
    );
    let baring = with("army = true, left = 1, opponent = 2, reply = true");
    let pieces = "Ka1 Rb1 nb7 kc8";
    assert_ends(
        &baring,
        &[
            (pieces, "b1b7", None),
            (pieces, "b1b7 c8b7", None),
            (pieces, "b1b7 c8d8", Some(("few-pieces", 1.0))),
        ],
    );
}

#[test]
fn the_last_pieces_of_a_type_can_be_under_check() {
    let game = chess("endings.attrition = { pieces = 'N', check = true }");
    assert_eq!(play(&game, &white("Kh1 Na1 ra8 kh5"), "").moves, ["a1b3", "a1c2"]);
    assert!(play(&game, &white("Kh1 Na1 Ng1 ra8 kh5"), "").has("h1g2"));
    assert_ends(&game, &[("Kh1 Na1 ra8 bg8 bh7 kh5", "", Some(("checkmate", 0.0)))]);
}

#[test]
fn checks_are_counted_in_either_form_of_fen() {
    let game = chess("endings.check_limit = 3");
    let board = "4k3/8/8/8/8/8/8/R3K3 w - -";
    assert!(play(&game, board, "a1a8").fen.ends_with("b - - 2+3 1 1"));
    for counts in ["1+3 0 1", "0 1 +2+0"] {
        assert_eq!(
            play(&game, &format!("{board} {counts}"), "a1a8").result,
            Some(("check-limit", 1.0))
        );
    }
    assert_mentions(
        try_play(&chess(""), &format!("{board} 3+3 0 1"), ""),
        "`3+3` is one field too many",
    );
}

#[test]
fn mate_stalemate_and_repetition_can_have_other_results() {
    let (shuffle, mate) = ("g1f3 g8f6 f3g1 f6g8 ".repeat(2), "f2f3 e7e5 g2g4 d8h4");
    for (keys, pieces, moves, result) in [
        ("mated = 'wins'", "", mate, ("checkmate", 1.0)),
        ("repetition = 'repeater-loses'", "", &*shuffle, ("repetition", 1.0)),
        ("repetition = 'black-wins'", "", &shuffle, ("repetition", 0.0)),
        ("draw_odds = 'white'", "", &shuffle, ("repetition", 1.0)),
        (
            "stalemate = 'stalemated-wins', stalemate_by_count = true",
            "Kf7 Qg1 kh8",
            "g1g6",
            ("stalemate", 0.0),
        ),
        (
            "stalemate = 'stalemated-wins', stalemate_by_count = true",
            "Kf7 Qg1 Pa2 pa3 pa4 pa5 kh8",
            "g1g6",
            ("stalemate", 1.0),
        ),
    ] {
        assert_ends(&chess(&format!("endings = {{ {keys} }}")), &[(pieces, moves, Some(result))]);
    }
}

#[test]
fn progress_is_a_move_that_cannot_be_taken_back() {
    let game = chess("pieces.P.moves = 'mfsW cfF'\nendings.progress = 'P'");
    let clock = |mv| {
        play(&game, &placed(8, "Ka1 Pc4 kh8", "w - - 5"), mv)
            .fen
            .split(' ')
            .nth(4)
            .map(String::from)
    };
    assert_eq!([clock("c4c5"), clock("c4d4")].map(Option::unwrap), ["0", "6"]);
}

#[test]
fn the_count_against_a_lone_king_goes_by_the_strongest_pieces() {
    let game = dasapada_formats::testing::variant("makruk");
    let started = play(&game, &white("Ka1 Rb1 Rc1 pb5 kh8"), "b1b5");
    assert!(started.fen.ends_with("count=8/16"), "{}", started.fen);
    let board = placed(8, "Ka1 Rb1 Rc1 kh8", "w -");
    assert_eq!(play(&game, &format!("{board} 16 15 40"), "a1a2").result, None);
    assert_eq!(play(&game, &format!("{board} 16 16 40"), "a1a2").result, Some(("countdown", 0.5)));
}

#[test]
fn a_piece_that_is_not_royal_castles_through_attacks() {
    let game = chess("pieces.K.royal = false\ncastling.king = 'K'\nendings.extinction = 'K'");
    assert!(play(&game, &placed(8, "Ke1 Rh1 re8 rf8 ka8", "w K"), "").has("e1g1"));
}

#[test]
fn a_fen_may_be_short_and_hold_its_hands_as_a_rank() {
    let game = chess("drops = true");
    for (short, full) in
        [("/Np", "[Np] w - - 0 1"), ("/ b 3 9", "[] b - - 3 9"), ("/q w - 3", "[q] w - - 3 1")]
    {
        let board = "4k3/8/8/8/8/8/8/4K3";
        assert_eq!(play(&game, &format!("{board}{short}"), "").fen, format!("{board}{full}"));
    }
    assert_mentions(try_play(&game, "4k3/8/8/8/8/8/8/4K3/8", ""), "expected 8 ranks, found 9");
    assert_mentions(try_play(&chess(""), "4k3/8/8/8/8/8/8/4K3/Np", ""), "this game has no drops");
}

#[test]
fn wrong_keys_are_refused() {
    for (keys, expected) in [
        ("pieces.R.region = 'a9'", "`pieces.R.region`: `a9` is not a square"),
        ("pieces.R.region = { white = 'a1' }", "squares are like"),
        ("pieces.R.immobile = true", "the piece has moves"),
        ("pieces.R.drop_squares = 'a1'", "this needs `drops`"),
        ("promotion = { rank = 7, squares = '*8' }", "not both"),
        ("promotion.flip = true", "one other face"),
        ("goal = { count = 9 }", "expected 1 to 8"),
        ("goal.full = true", "only a game with `family = \"jumping\"`"),
        ("endings.attrition.left = 1", "name the types"),
        (
            "endings.royal_capture = true\nrestrictions.must_capture = true",
            "can't go with `endings.royal_capture`",
        ),
        ("castling.king = 'Q'", "the royal piece's"),
        ("endings.counting.less_pieces = true", "give `moves` or `bare`"),
    ] {
        assert_mentions(define(format!("extends = 'chess'\n{keys}")), expected);
    }
}

//! Jumping games and solitaires: how each ends, and the mechanisms that perft doesn't show.

use dasapada_formats::testing::variant;
use dasapada_rules::{BoardGame, Refused, divide, perft, with_game};

use crate::common::{assert_mentions, assert_results, define, placed, play, try_play};

const WON: f32 = 1.0;
const LOST: f32 = 0.0;

#[test]
fn each_goal_ends_the_game_in_each_style() {
    for style in ["", "-babylon", "-damella"] {
        let kingor = [
            ("W:WG28:BG23,1", "28x19", Some(("extinction", WON))),
            ("B:WH28,50:BG23", "23x32", Some(("extinction", LOST))),
            ("W:W28,G50:BG23", "28-22", None),
            ("W:WG6:BG35", "6-1", None),
        ];
        let scoundrels = [
            ("W:W28,S50:BS23,1", "28x19", Some(("extinction", LOST))),
            ("W:W28,S50:BS23", "28x19", Some(("extinction", LOST))),
            ("W:W28,S50:BS23,S1", "28x19", None),
            ("W:WS6:BS35", "6-1", Some(("goal", LOST))),
            ("B:WS16:BS45", "45-50", Some(("goal", WON))),
            ("W:WS15:B9,10,S36", "15x13", None),
            ("W:W6,S50:BS25", "6-1", None),
        ];
        let traitors = [
            ("W:W28:B23", "28x19", Some(("no-pieces", WON))),
            ("B:W26:B45", "45-50", Some(("no-pieces", WON))),
        ];
        assert_results(&format!("kingor{style}"), &kingor);
        assert_results(&format!("scoundrels{style}"), &scoundrels);
        assert_results(&format!("traitors{style}"), &traitors);
    }
    assert!(play(&variant("kingor"), "W:WG6:BG35", "6-1").fen.starts_with("1H8/"));
}

#[test]
fn only_draughts_counts_moves_against_a_lone_dama() {
    let lone = "9k/10/10/10/10/10/10/10/10/2K1M5 w - - 0 1 9";
    for game in ["damella", "babylon", "traitors"] {
        assert_results(
            game,
            &[
                (lone, "48-43", None),
                (&lone.replace("0 1 9", "49 60"), "47-42", Some(("no-progress", 0.5))),
                ("W:WK47:BK4", &"47-41 4-9 41-47 9-4 ".repeat(2), Some(("repetition", 0.5))),
            ],
        );
    }
}

#[test]
fn wolves_and_dogs() {
    for game in ["wolves-and-dogs", "wolves-and-dogs-3"] {
        assert_results(
            game,
            &[
                ("B:W26:BK41", "41-46", Some(("goal", LOST))),
                ("B:W26,42,43:BK37", "37x48x39", None),
                ("W:W15,50:BK5", "15-10 5x14", None),
                ("W:W10,20:BK5", "20-14", Some(("stalemate", WON))),
                ("W:W1:BK20", "", Some(("stalemate", LOST))),
            ],
        );
    }
    let dogs = variant("wolves-and-dogs");
    assert_eq!(play(&dogs, "W:W28:BK23", "").moves, ["28-22"]);
    assert_mentions(
        try_play(&dogs, "", "2-7"),
        "that is Wolves' wolf on d10, and it is Dogs' turn",
    );
}

#[test]
fn three_cavaliers_have_lost() {
    let with = |more: &str| placed(10, &format!("Ma4 Mh1 Mi1 Mj1 mc5 mj10 mj9 mj8 {more}"), "w");
    assert_results(
        "cavaliers-dama",
        &[(&with(""), "a4xe6", Some(("few-pieces", WON))), (&with("mj7"), "a4xe6", None)],
    );
    assert_results(
        "salterello-dama",
        &[(&placed(10, "Ma2 mj8 mj9", "w"), "", Some(("stalemate", LOST)))],
    );
}

#[test]
fn self_obstruction() {
    for (game, score) in [
        ("self-obstruction", WON),
        ("self-obstruction-relaxed", WON),
        ("self-obstruction-inverted", LOST),
    ] {
        assert_results(game, &[("W:W6:B45", "6-1 45-50", Some(("stalemate", score)))]);
    }
}

#[test]
fn salterello() {
    let runner = "Ma10 Mb10 Me8 me9 mj5 mj6";
    assert_results(
        "salterello",
        &[
            (&placed(10, runner, "w"), "e8e10", Some(("goal", WON))),
            (&placed(10, &runner[5..], "w"), "e8e10", None),
            (
                &placed(10, "Ma2 mj5 mj6", "w"),
                "0000 j6j4 0000 j5j3 0000 j4j2 0000 j3j1",
                Some(("stalemate", 0.5)),
            ),
        ],
    );
    let stuck = play(&variant("salterello"), &placed(10, "Ma2 mj5 mj6", "w"), "");
    assert_eq!(stuck.moves, ["0000"]);
    assert_mentions(try_play(&variant("salterello"), "", "0000"), "may pass only");
    let four = define("extends = 'salterello'\ngoal.count = 4").unwrap();
    assert_eq!(play(&four, &placed(10, runner, "w"), "e8e10").result, None);
}

#[test]
fn grasshopper() {
    let home = "10/10/10/10/3m6/10";
    let late = |pieces: &str| placed(10, pieces, "b - - 0 100");
    assert_results(
        "grasshopper",
        &[
            (&format!("4M1MMMM/6MMMM/7MMM/8MM/9M/{} w", &home[3..]), "e10f10", Some(("goal", WON))),
            // A man that stays at home doesn't keep the other side out.
            (&format!("4M1MMMm/6MMMM/7MMM/8MM/9M/{} w", &home[3..]), "e10f10", Some(("goal", WON))),
            (&format!("4m1MMMM/6MMMM/7MMM/8MM/9M/{} b", &home[3..]), "e10f10", None),
            (&late("Ma1 Me5 mj10 mj9"), "j9i9", Some(("move-limit", WON))),
            (&late("Ma1 Me5 mj10 mj6"), "j6j5", Some(("move-limit", 0.5))),
            (&late("Ma1 Mb1 mj10 mj6"), "j6j5", Some(("move-limit", LOST))),
            (&placed(10, "Ma1 mj10", "w - - 0 100"), "a1a2", None),
            (&placed(10, "Ma1 ma2 mb1 mb2 ma3 mc1 mc3", "w"), "0000", None),
        ],
    );
}

#[test]
fn a_solitaire_ends_with_the_last_jump() {
    assert_results(
        "damary-solitaire",
        &[("W:W28:B23,1", "28x19", Some(("no-jumps", 0.96))), ("W:W28,23:B14", "28x19", None)],
    );
}

#[test]
fn the_board_size_is_a_parameter() {
    let small =
        define("extends = 'kingor-babylon'\nboard = '8x8'\narray = 'M1M1G1M1/M*/M*'").unwrap();
    assert_eq!(
        play(&small, "", "").fen,
        "1m1g1m1m/m1m1m1m1/1m1m1m1m/8/8/M1M1M1M1/1M1M1M1M/M1M1G1M1 w - - 0 1"
    );
    assert_eq!(play(&small, "W:WG22:BG21,1", "").moves, ["22-17", "22-18"]);
    assert_eq!(play(&small, "W:WG21:BG22,1", "21x23").result, Some(("extinction", WON)));
    let odd =
        define("extends = 'draughts'\nboard = '7x6'\narray = 'M*'\nblack_array = 'M*'").unwrap();
    assert!(play(&odd, "", "").fen.starts_with("1m1m1m1/7/"));
}

#[test]
fn tangled_captures_are_merged_and_each_has_its_own_text() {
    let fen = "5m4/m1m1m1m3/3m3m1m/4m1K3/1m3m1m2/2m3m3/7m2/m3m3m1/1m5m2/10 w - - 0 1";
    assert_eq!(play(&variant("babylon"), fen, "").moves.len(), 28);
    with_game!(&variant("salterello-dama").rules, game => {
        let position = game.parse_fen("10/10/10/10/1m1m6/mmmmm5/1m1m6/mmmmm5/1mMm6/10 w").unwrap();
        let legal: Vec<_> = divide(game, &position, 1).unwrap().into_iter().map(|(mv, _)| mv).collect();
        let texts = game.move_texts(&position, &legal);
        assert!(texts.iter().any(|text| text.matches('x').count() > 10), "{texts:?}");
        for (&mv, text) in legal.iter().zip(&texts).step_by(legal.len().div_ceil(20)) {
            assert_eq!(game.find_move(&position, &legal, text), Ok(mv));
        }
    });
}

#[test]
fn captures_past_the_limit_are_refused() {
    let lattice = format!("10/{}Mk1k1k1k2 w", "1k1k1k1k2/kkkkkkkkk1/".repeat(4));
    with_game!(&variant("salterello-dama").rules, game => {
        let position = game.parse_fen(&lattice).unwrap();
        assert_eq!(perft(game, &position, 2), Err(Refused));
        assert_eq!(divide(game, &position, 1).err(), Some(Refused));
    });
}

//! The worked examples of V. R. Parton's "Enduring Spirit of Dasapada".

use dasapada_formats::testing::variant;

use crate::common::{assert_results, placed, play};

/// In `fen`, `route` is the only capture, and it leaves `after`.
#[track_caller]
fn assert_takes(game: &str, fen: &str, route: &str, after: &str) {
    let game = variant(game);
    let board = |fen: String| fen.split(' ').next().unwrap().to_owned();
    assert_eq!(play(&game, fen, "").moves.len(), 1, "{fen}");
    assert_eq!(board(play(&game, fen, route).fen), board(play(&game, after, "").fen));
}

#[test]
fn a_petrified_rook_gives_no_check_and_a_mimotaur_borrows_its_take() {
    let frozen = placed(10, "Ka1 Gc3 Pj2 ra5 ki10", "w");
    assert!(play(&variant("gorgon"), &frozen, "").has("j2j3"));
    let seen = play(&variant("mimotaur"), &placed(10, "Ka1 Md4 rd8 rg7 rf5 mb4 kj10", "w"), "");
    assert_eq!(
        ["d4d8", "d4g7", "d4f5", "d4b4"].map(|mv| seen.has(mv)),
        [true, false, false, false]
    );
}

#[test]
fn polish_takes_and_openings() {
    assert_takes("draughts", "W:W25:B19,20,28", "25-14-23-32", "B:W32:B");
    let long_take = play(&variant("draughts"), "B:W9,27,33:BK16", "16-38-20-3");
    assert_eq!(long_take.fen.split(' ').next(), Some("5k4/10/10/10/10/10/10/10/10/10"));
    assert_takes("draughts", "W:W15:B9,10", "15-4-13", "B:W13:B");
    for opening in ["32-28 19-24", "33-28", "34-30", "33-29"] {
        assert_eq!(play(&variant("draughts"), "", opening).result, None);
    }
}

/// The text has slips in three of these: 5 for 6, 32 for 33, and 24 for 19.
#[test]
fn babylon_takes_along_ranks_and_files() {
    assert_takes("babylon", "W:W26:B16", "26x6", "B:W6:B");
    assert_eq!(play(&variant("babylon"), "W:W26:B6,16", "").moves, ["26-21"]);
    assert_takes("babylon", "B:W33:B34", "34x32", "W:W:B32");
    assert_takes("babylon", "B:W18,22,30,31,33,37:B25", "25-34-32-41-21-23-12", "W:W:B12");
    assert_takes("babylon", "W:WK16:B19", "16x20", "B:WK20:B");
    assert_eq!(play(&variant("babylon"), "W:WK4:B24", "").moves, ["4x34", "4x44"]);
}

#[test]
fn self_obstruction_advances() {
    let (strict, relaxed) = (variant("self-obstruction"), variant("self-obstruction-relaxed"));
    let start = play(&strict, "", "");
    assert_eq!(
        (start.moves.len(), start.targets("37-"), start.targets("40-")),
        (9, "19 26".into(), "18 35".into())
    );
    assert_eq!(play(&strict, "", "38-16 12-34 37-19 15-38 39-17 13-31").result, None);
    assert_eq!(play(&relaxed, "", "").targets("38-"), "16 20 21 24 27 29");
}

#[test]
fn a_solitaire_may_take_with_one_colour_again_and_again() {
    let seen = play(&variant("damary-solitaire"), "", "12x23 1x12 11x22");
    assert!(seen.fen.starts_with("3m1m1m1m/m3m1m1m1/3m1m1m1m/m5m1m1/3m1m4/"), "{}", seen.fen);
}

#[test]
fn cavaliers_take_by_a_double_leap() {
    let game = variant("cavaliers-dama");
    // Three more men a side, far from the rest, keep the game going.
    let with = |pieces: &str| placed(10, &format!("{pieces} Mh1 Mi1 Mj1 mj10 mj9 mj8"), "w");
    assert_eq!(play(&game, &with("Ma4 mc5"), "").moves, ["a4xe6"]);
    assert_eq!(play(&game, &with("Ma4 mb6"), "").moves, ["a4xc8"]);
    let after = play(&game, &with("Ka6 mc5 mf6 me7 mb8"), "a6-e4-g8-c6-a10");
    assert_eq!(after.fen.split(' ').next(), with("Ka10").split(' ').next());
}

#[test]
fn a_traitor_who_crowns_his_last_man_has_lost() {
    assert_results("traitors", &[("W:W6:B25", "6-1", Some(("no-pieces", 0.0)))]);
    assert!(play(&variant("traitors"), "W:W6,50:B25", "6-1").has("1-45"));
}

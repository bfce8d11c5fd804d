//! Sections whose rules are easy to get wrong, and the notes where Fairy-Stockfish plays them otherwise.

use dasapada_formats::ini::IniFile;
use dasapada_rules::Variant;

use crate::common::{assert_mentions, placed, play, try_play};

/// A child of a section of `faults.ini` or of a built-in game, with keys that `;` divides.
fn child(parent: &str, keys: &str) -> Variant {
    let text = format!(
        "{}\n[mine:{parent}]\n{}",
        include_str!("../data/faults.ini"),
        keys.replace(';', "\n")
    );
    let definition = IniFile::parse("faults.ini", &text).definition("mine").unwrap();
    Variant::from_toml("mine", "mine", &definition.to_toml()).unwrap()
}

fn differs(game: &Variant) -> bool {
    game.definition.assumptions.iter().any(|note| note.contains("Fairy-Stockfish plays"))
}

#[test]
fn a_piece_is_not_dropped_where_it_could_never_move() {
    for (keys, moves, is_noted) in [
        ("", 50, true),
        ("customPiece1 = h:fgR", 50, true),
        ("customPiece1 = h:fR", 58, false),
        ("customPiece1 = h:fnD", 50, false),
        ("customPiece1 = h:fW;mobilityRegionWhiteCustomPiece1 = *2 *3", 11, true),
        ("customPiece1 = h:mfWcbW", 65, true),
    ] {
        let game = child("hopper-drops", keys);
        assert_eq!((play(&game, "", "").moves.len(), differs(&game)), (moves, is_noted), "{keys}");
    }
}

#[test]
fn the_last_pseudo_royal_piece_is_not_promoted_away() {
    let game = child("last-guard", "");
    assert!(play(&game, "", "").moves.len() == 5 && differs(&game));
    assert_mentions(try_play(&game, "", "b2b3+"), "give up a piece");
    let optional = play(&child("last-guard", "mandatoryPiecePromotion = false"), "", "");
    assert!(optional.has("b2b3") && !optional.has("b2b3+"));
    // One of two may promote, and loses if the other is then taken.
    assert!(play(&game, &placed(8, "Gb2 Gg1 gh8", "w"), "").has("b2b3+"));
    let taken = play(&game, &placed(8, "Gb2 Gg1 gh8 wh1", "w"), "b2b3+ h1g1");
    assert_eq!(taken.result, Some(("extinction", 0.0)));
    let crowned = child("last-guard", "extinctionPieceTypes = gw");
    assert!(play(&crowned, "", "b2b3+ h8h7").result.is_none() && !differs(&crowned));
}

#[test]
fn a_side_that_loses_its_last_pseudo_royal_piece_has_lost() {
    let open = play(&child("counted-guard", ""), &placed(8, "Ga1 Rh2 gh8", "w"), "h2h8");
    assert_eq!(open.result, Some(("extinction", 1.0)));
    let pawns = child("chess", "extinctionPieceTypes = p;extinctionPseudoRoyal = true");
    let passed = play(&pawns, &placed(8, "Ka1 Pe5 kh8 pd7", "b"), "d7d5 e5d6");
    assert!(passed.result == Some(("extinction", 1.0)) && differs(&pawns));
}

#[test]
fn an_attack_on_a_pseudo_royal_piece_is_counted_but_never_forbidden() {
    let game = child("counted-guard", "");
    assert!(play(&game, "", "b2h2").result == Some(("check-limit", 1.0)) && differs(&game));
    let plain = "checkCounting = false;startFen = 7g/8/8/8/8/8/1R6/G7";
    assert!(!differs(&child("counted-guard", plain)));
    let unchecked = child("counted-guard", &format!("{plain};checking = false"));
    assert!(play(&unchecked, "", "").has("b2h2") && !differs(&unchecked));
}

#[test]
fn a_fenced_pawn_crosses_only_its_own_squares() {
    assert_eq!(play(&child("fenced-pawns", ""), "", "").moves.len(), 18);
    let gap = play(&child("chess", "mobilityRegionWhitePawn = *2 a3 *4"), "", "");
    assert_eq!((&*gap.targets("a2"), &*gap.targets("b2")), ("a3 a4", ""));
}

#[test]
fn terms_that_the_program_mixes_up_are_noted() {
    assert_eq!(play(&child("overlap", ""), "", "").moves.len(), 13);
    let is_noted = |moves| differs(&child("overlap", &format!("customPiece1 = x:{moves}")));
    for moves in
        ["fRW2", "fNnN", "DnD", "RW1", "Q2fQ1", "fRbpR", "R2pR", "pRgR", "fgRbpR", "fnNbNN", "gR0"]
    {
        assert!(is_noted(moves), "{moves}");
    }
    for moves in
        ["W2fR", "RW", "nNfN", "mRcpR", "RpR", "fRspR", "RD", "NNN", "B3W", "gQ", "RnD", "mRcW2"]
    {
        assert!(!is_noted(moves), "{moves}");
    }
}

#[test]
fn the_programs_other_short_cuts_are_noted() {
    assert!(!differs(&child("chess", "")) && !differs(&child("shogi", "")));
    for keys in
        ["flyingGeneral = true", "cannon = n", "checking = false;mobilityRegionWhiteRook = *1"]
    {
        assert!(differs(&child("chess", keys)), "{keys}");
    }
}

//! Four-handed games: seats, dice, stakes, and how each ends.

use dasapada_formats::testing::variant;
use dasapada_rules::{Actor, BoardGame, Game, GameState, Variant, with_game};

use crate::common::{assert_mentions, define, placed, play, try_play};

/// The ending, and each seat's payoff or else its score.
fn result(variant: &Variant, fen: &str, moves: &str) -> Option<(&'static str, [f64; 4])> {
    with_game!(&variant.rules, game => {
        let mut line = GameState::new(game, game.parse_fen(fen).unwrap());
        moves.split_whitespace().for_each(|mv| line.play_text(mv).unwrap());
        let paid = |score: f32| game.payoff().map_or(score.into(), |payoff| payoff.of(score));
        line.outcome().map(|outcome| (outcome.ending.name(), outcome.scores.0.map(paid)))
    })
}

#[test]
fn a_team_wins_when_both_enemy_kings_are_gone() {
    let game = variant("corner-chess");
    let won = |scores| Some(("royal-capture", scores));
    assert_eq!(result(&game, &placed(10, "Ka1 Rb1 kb9 k'j1", "1"), "b1b9"), None);
    assert_eq!(result(&game, &placed(10, "Rb1 kb9 K'j10", "1"), "b1b9"), won([1.0, 0.0, 1.0, 0.0]));
    assert_eq!(result(&game, &placed(10, "Ka1 r'c1 ka10", "4"), "c1a1"), won([0.0, 1.0, 0.0, 1.0]));
    let quiet = |clock| placed(10, "Ka1 Pc3 ka10", &format!("1 - - {clock} 60"));
    assert_eq!(result(&game, &quiet(199), "a1a2"), Some(("no-progress", [0.5; 4])));
    assert_eq!([result(&game, &quiet(198), "a1a2"), result(&game, &quiet(199), "c3d3")], [None; 2]);
}

#[test]
fn who_may_take_what_and_where_pawns_promote() {
    let game = variant("corner-chess");
    let fen = placed(10, "Ka1 Re5 ke8 k'e2 N'b5 n'h5 Pi3 Pc9", "1");
    let seen = play(&game, &fen, "");
    assert_eq!(["e5e8", "e5e2", "e5b5", "e5h5"].map(|mv| seen.has(mv)), [true, false, false, true]);
    assert_eq!([seen.targets("i3"), seen.targets("c9")], ["i4 j3q", "c10q d9"]);
    assert_mentions(try_play(&game, &fen, "e5e2"), "may not take South-east's king on e2");
    assert_mentions(try_play(&game, &fen, "i3j3"), "must promote");
    assert_eq!(play(&game, &placed(10, "Ka1 k'j1", "1"), "a1a2").moves, ["0000"]);
}

#[test]
fn without_teams_the_last_king_wins() {
    let game =
        define("extends = 'corner-chess'\nteams = false\nendings.next_royal_only = false").unwrap();
    assert_eq!(
        result(&game, &placed(10, "Rb1 K'b9 k'j1", "1"), "b1b9"),
        Some(("royal-capture", [0.0, 0.0, 0.0, 1.0]))
    );
    assert_eq!(
        result(&game, &placed(10, "Ka1 k'j1", "1 - - 199 60"), "a1a2"),
        Some(("no-progress", [0.25; 4]))
    );
}

#[test]
fn throws_have_the_odds_of_two_dice() {
    with_game!(&variant("chaturaji").rules, game => {
        let line = GameState::new(game, game.parse_fen(&placed(8, "Kd1", "1")).unwrap());
        assert_eq!(game.actor(line.position()), Actor::Chance);
        let odds = |mv| format!("{}:{}", game.move_text(line.position(), mv), game.weight(line.position(), mv));
        assert_eq!(
            line.moves().into_iter().map(odds).collect::<Vec<_>>().join(" "),
            "1+1:4 1+2:4 1+3:4 1+4:8 2+2:1 2+3:2 2+4:4 3+3:1 3+4:4 4+4:4"
        );
    });
}

#[test]
fn each_die_is_used_if_it_can_be() {
    let game = variant("chaturaji");
    assert_eq!(play(&game, "", "6+5").fen, play(&game, "", "1+4").fen);
    assert_eq!(play(&game, "", "4+4").moves, ["0000"]);
    assert_eq!(play(&game, "", "1+4 a2a3").moves, ["0000"]);
    assert_eq!(play(&game, "", "1+4 c2c3").moves, ["c1c2"]);
    assert!(play(&game, "", "3+3 b1c3").has("c3b5"));
    assert!(play(&game, "", "3+3 b1c3 c3b5").fen.ends_with(" 2 - - 0 1 stakes=1+0+0+0"));
    assert_mentions(try_play(&game, "", "b1c3"), "the dice are thrown first");
    assert_mentions(try_play(&game, "", "1+2 b1c3"), "no die moves South's horse on b1");
    assert_mentions(try_play(&game, "", "1+2 0000"), "may pass only");
}

#[test]
fn stakes_and_sweeps() {
    let game = variant("chaturaji");
    let two_taken = |own: &str| {
        placed(8, &format!("{own} Ra1 ka5"), "1 - - 0 9 dice=4+4 stakes=10+3+0+0 royals=2+0+0+0")
    };
    assert_eq!(
        result(&game, &two_taken("Kd1"), "a1a5"),
        Some(("royal-capture", [53.0, -15.0, -19.0, -19.0]))
    );
    assert_eq!(
        result(&game, &two_taken(""), "a1a5"),
        Some(("royal-capture", [14.0, -2.0, -6.0, -6.0]))
    );
    let shared =
        |own: &str| placed(8, &format!("{own} Ra1 ka5"), "1 - - 0 9 dice=4 stakes=1+0+0+0");
    assert_eq!(result(&game, &shared("Kd1"), "a1a5"), None);
    assert_eq!(
        result(&game, &shared(""), "a1a5"),
        Some(("royal-capture", [6.0, -2.0, -2.0, -2.0]))
    );
    let quiet = placed(8, "Kd1 ka5", "1 - - 199 60 stakes=0+0+3+0");
    assert_eq!(result(&game, &quiet, "1+2 d1d2"), None);
    assert_eq!(
        result(&game, &quiet, "1+2 d1d2 0000"),
        Some(("no-progress", [-1.0, -1.0, 3.0, -1.0]))
    );
}

#[test]
fn wrong_positions_are_explained() {
    let game = variant("chaturaji");
    for (pieces, rest, expected) in [
        ("Kd1", "w", "expected `1` or `2` or `3` or `4`"),
        ("Kd1 Ke1", "1", "South has more than one royal piece"),
        ("Kd1", "1 - - 0 1 dice=1+7", "the dice left to use"),
        ("Kd1", "1 - - 0 1 stakes=1+2", "what each has won"),
        ("Kd1 ka5", "1 - - 0 1 royals=2+1+0+0", "missing royal pieces"),
        ("Kd1 ka5", "1 - - 0 1 stakes=90+0+0+0", "more than the 93"),
    ] {
        assert_mentions(try_play(&game, &placed(8, pieces, rest), ""), expected);
    }
}

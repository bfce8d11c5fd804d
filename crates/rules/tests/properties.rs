//! What must hold in every position of seeded random games.

mod common;

use std::collections::HashSet;

use dasapada_rules::chess::{ChessGame, MoveKind, Position};
use dasapada_rules::random::{Random, stream};
use dasapada_rules::{
    BoardGame, Game, Line, Piece, Player, Rules, Square, Variant, testing, with_game,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The shipped games, and one that crowds awkward mechanisms onto a small board.
fn variants() -> Vec<Variant> {
    let odd = r#"
        extends = "chess"
        board = "7x6"
        array = "RLCKDNR/PPPPPPP"
        castling = { right = "f", left = "c" }
        [pieces]
        P.moves = "mfF2 cfK"
        L.moves = "nN nA0"
        C.moves = "pQ mW"
        N.moves = "NN"
        D.paths = [{ first = "K", turns = [45, 90, -45], move_every = 3 }]
    "#;
    testing::variants().into_iter().chain([common::define(odd).unwrap()]).collect()
}

#[test]
fn texts_and_keys_round_trip() {
    fn check<G: BoardGame>(game: &G) {
        for position in testing::positions(game, 12) {
            let (fen, mut moves) = (game.fen(&position), Vec::new());
            let read = game.parse_fen(&fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
            assert_eq!((game.fen(&read), game.key(&read)), (fen.clone(), game.key(&position)));
            game.moves(&read, &mut moves);
            assert!(!moves.is_empty(), "{fen}");
            assert_eq!(game.count_moves(&position, &mut Vec::new()), moves.len(), "{fen}");
            let texts: Vec<_> = moves.iter().map(|&mv| game.move_text(&position, mv)).collect();
            assert_eq!(texts.iter().collect::<HashSet<_>>().len(), moves.len(), "{fen}");
            for (&mv, text) in moves.iter().zip(&texts) {
                assert_eq!(game.find_move(&position, &moves, text), Ok(mv), "{fen}");
            }
        }
    }
    variants().iter().for_each(|variant| with_game!(&variant.rules, game => check(game)));
}

/// Walks a piece's paths square by square, on the board that `at` describes.
fn walk(
    game: &ChessGame,
    piece: Piece,
    from: Square,
    at: &dyn Fn(Square) -> Option<Piece>,
) -> Vec<Square> {
    let (kit, facing) = (game.kit(), if piece.player() == Player::WHITE { 1 } else { -1 });
    let at_home = kit
        .array()
        .find(piece)
        .into_iter()
        .any(|home| kit.geometry.rank(home) == kit.geometry.rank(from));
    let mut targets = Vec::new();
    for path in kit[piece.kind()].paths.iter().filter(|path| at_home || !path.initial) {
        let mut passed = 0;
        for step in &path.steps {
            let Some(to) =
                kit.geometry.offset(from, (facing * step.offset.0, facing * step.offset.1))
            else {
                break;
            };
            let allowed =
                at(to).map_or(step.quiet, |other| step.capture && other.player() != piece.player());
            targets.extend((allowed && passed == path.screens).then_some(to));
            passed += u8::from(at(to).is_some());
        }
    }
    targets
}

/// Plain moves found by trying each and looking for a reply that takes the king.
fn slow_moves(game: &ChessGame, position: &Position) -> HashSet<(Square, Square)> {
    let (board, mover) = (position.board(), position.mover());
    let mut moves = HashSet::new();
    for (from, piece) in board.iter().filter(|(_, piece)| piece.player() == mover) {
        for to in walk(game, piece, from, &|square| board.get(square)) {
            let after = |square| {
                if square == to {
                    Some(piece)
                } else {
                    board.get(square).filter(|_| square != from)
                }
            };
            let king =
                position.royal(mover).map(|king| if king == from { to } else { king }).unwrap();
            let mut enemies =
                board.iter().filter(|&(square, enemy)| square != to && enemy.player() != mover);
            if !enemies.any(|(square, enemy)| walk(game, enemy, square, &after).contains(&king)) {
                moves.insert((from, to));
            }
        }
    }
    moves
}

#[test]
fn the_generator_agrees_with_a_slow_one() {
    for variant in variants() {
        let Rules::Chess(game) = &variant.rules else { continue };
        let limited =
            variant.definition.promotion.as_ref().is_some_and(|promotion| promotion.lost_only);
        for position in testing::positions(&**game, if variant.id == "mine" { 60 } else { 4 }) {
            let mut moves = Vec::new();
            game.moves(&position, &mut moves);
            let fast: HashSet<_> = moves
                .iter()
                .filter(|mv| mv.kind == MoveKind::Plain)
                .map(|mv| (mv.from, mv.to))
                .collect();
            let slow = slow_moves(game, &position);
            // The slow generator doesn't know that a pawn may have nothing to become.
            let promotes = |&(from, to): &(Square, Square)| {
                game.kit()[position.board().piece(from).kind()].pawn
                    && game.kit().promotion_zone(position.mover()).contains(to)
            };
            assert!(
                fast.is_subset(&slow) && slow.difference(&fast).all(|mv| limited && promotes(mv)),
                "{}",
                game.fen(&position)
            );
        }
    }
}

/// `text` with a few characters changed, dropped or doubled.
fn garble(text: &str, random: &mut Random) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..=2) {
        let (at, other) = (random.random_range(0..chars.len()), *chars.choose(random).unwrap());
        match random.random_range(0..4) {
            0 => chars[at] = other,
            1 => chars[at] = *['0', '9', 'x', '-', '~', ':', 'é', ' '].choose(random).unwrap(),
            2 if chars.len() > 1 => drop(chars.remove(at)),
            _ => chars.insert(at, other),
        }
    }
    chars.into_iter().collect()
}

#[test]
fn garbled_text_is_refused_or_else_sound() {
    fn check<G: BoardGame>(game: &G, random: &mut Random) {
        for position in testing::positions(game, 4) {
            let Ok(read) = game.parse_fen(&garble(&game.fen(&position), random)) else { continue };
            let moves = Line::new(game, read.clone()).moves();
            for &mv in &moves {
                let found =
                    game.find_move(&read, &moves, &garble(&game.move_text(&read, mv), random));
                assert!(found.is_err() || found.is_ok_and(|found| moves.contains(&found)));
                assert!(
                    game.parse_fen(&game.fen(&game.play(&read, mv))).is_ok(),
                    "{}",
                    game.fen(&read)
                );
            }
        }
    }
    let random = &mut stream(0, "garble", 0);
    for variant in variants() {
        with_game!(&variant.rules, game => check(game, random));
        let text = variant.definition.to_toml();
        for _ in 0..40 {
            if let Ok(changed) = Variant::from_toml("changed", "changed", &garble(&text, random)) {
                with_game!(&changed.rules, game => assert!(!testing::positions(game, 2).is_empty()));
            }
        }
    }
}

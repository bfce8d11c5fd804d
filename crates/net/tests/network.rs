use dasapada_net::{Encode, MoverValues, NetEvaluator, Part, Weights, WeightsError};
use dasapada_rules::random::stream;
use dasapada_rules::{Player, Seating, testing, with_game};
use dasapada_search::{Evaluator, Values};

fn untrained<G: Encode>(game: &G) -> Weights {
    Weights::untrained(game.encoder().as_ref(), &mut stream(0, "weights", 0))
}

/// The FEN of a position turned by the game's symmetry, with the sides swapped and no rights.
fn swapped_fen<G: Encode>(game: &G, position: &G::Position) -> String {
    let (kit, geometry) = (game.kit(), game.kit().geometry);
    let board = game.board(position).swapped(geometry, kit.symmetry().unwrap());
    let row = |rank| {
        let squares: Vec<_> =
            (0..geometry.files()).map(|file| board.get(geometry.square(file, rank))).collect();
        let runs = squares.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| {
            run[0].map_or(run.len().to_string(), |piece| {
                kit[piece.kind()].letter_for(piece.player()).into()
            })
        })
        .collect::<String>()
    };
    let side = if game.viewer(position) == Player::WHITE { "b" } else { "w" };
    format!("{} {side}", (0..geometry.ranks()).rev().map(row).collect::<Vec<_>>().join("/"))
}

#[test]
fn swapping_the_sides_changes_neither_value_nor_policy() {
    fn check<G: Encode>(game: &G) {
        let (encoder, weights) = (game.encoder(), untrained(game));
        let mut evaluator = NetEvaluator::new(game, &encoder, &weights);
        let mut judge = |position: &G::Position| {
            let (mut memo, mut moves, mut logits) = (Default::default(), Vec::new(), Vec::new());
            let value = evaluator.value(position, &mut memo)[game.viewer(position)];
            game.moves(position, &mut moves);
            evaluator.policy(position, &memo, &moves, &mut logits);
            logits.sort_by(f32::total_cmp);
            logits.push(value);
            logits
        };
        for position in testing::positions(game, 3) {
            let swapped = game.parse_fen(&swapped_fen(game, &position)).unwrap();
            let back = game.parse_fen(&swapped_fen(game, &swapped)).unwrap();
            let (ours, theirs) = (judge(&back), judge(&swapped));
            assert!(
                ours.len() == theirs.len()
                    && ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-5),
                "{}",
                game.fen(&back)
            );
        }
    }
    testing::variants().iter().for_each(|variant| with_game!(&variant.rules, game => check(game)));
}

#[test]
fn values_turn_with_the_mover() {
    let by_seat = Values([0.1, 0.2, 0.3, 0.4]);
    let (third, four) = (Player::new(2), Seating::EachAlone { players: 4 });
    assert_eq!(MoverValues::new(by_seat, third, four).0, [0.3, 0.4, 0.1, 0.2]);
    assert_eq!(MoverValues::new(by_seat, third, four).by_seat(third, four), by_seat);
    let teams =
        MoverValues([0.5, 0.0, 0.0, 0.0]).by_seat(Player::new(3), Seating::TwoSides { players: 4 });
    assert_eq!(teams.0, [-0.5, 0.5, -0.5, 0.5]);
}

#[test]
fn a_file_reads_back_only_if_whole_and_for_the_same_game() {
    let [mut weights, other] = ["chess", "draughts"]
        .map(|id| with_game!(&testing::variant(id).rules, game => untrained(game)));
    let (bytes, layout) = (weights.to_bytes("chess"), weights.layout().clone());
    assert!(Weights::from_bytes(&bytes, "chess", &layout).unwrap() == weights);
    assert!(matches!(
        Weights::from_bytes(&bytes, "shatranj", &layout),
        Err(WeightsError::OtherGame { .. })
    ));
    assert!(matches!(
        Weights::from_bytes(&bytes, "chess", other.layout()),
        Err(WeightsError::OtherInputs)
    ));
    assert!(matches!(
        Weights::from_bytes(&bytes[..bytes.len() - 1], "chess", &layout),
        Err(WeightsError::Damaged(_))
    ));

    let (mut newer, key) = (bytes.clone(), br#"format\":1"#);
    newer[bytes.windows(key.len()).position(|window| window == key).unwrap() + key.len() - 1] =
        b'2';
    assert!(matches!(Weights::from_bytes(&newer, "chess", &layout), Err(WeightsError::Newer(2))));

    weights[Part::Hidden][0] = f32::NAN;
    assert!(matches!(
        Weights::from_bytes(&weights.to_bytes("chess"), "chess", &layout),
        Err(WeightsError::Damaged(_))
    ));
}

//! What the commands do with a game once it has loaded.

use dasapada_formats::pgn::Recordable;
use dasapada_formats::words;
use dasapada_net::{Encode, NetEvaluator, Network, WIDTH_STEP, Weights};
use dasapada_rules::random::{shown_start, stream};
use dasapada_rules::survey::Territory;
use dasapada_rules::{
    Actor, BoardGame, GameState, Variant, odd_start, other_start, practice_start, with_game,
};
use dasapada_search::{Searcher, Settings};
use rand::seq::IndexedRandom;

const PLIES: usize = 60;
/// Search plays one ply in so many, and chance the others.
const SEARCHED: usize = 8;

/// Describes a game, stores it, and plays it from each kind of start.
pub fn exercise(variant: &Variant) {
    let stored = Variant::from_toml("stored", "stored", &variant.definition.to_toml());
    assert!(stored.expect("a stored definition loads").definition.same_rules(&variant.definition));
    words::rules(variant);
    with_game!(&variant.rules, game => {
        let (start, random) = (shown_start(game), &mut stream(0, "fuzz", 0));
        let territory = Territory::new(game, game.board(&start));
        for kind in game.spec().kinds_in_play().iter() {
            words::piece(variant, kind);
            territory.diagram(kind);
        }
        let others = [practice_start(game, 0.7, random), odd_start(game, 0.3, random)];
        play(game, [start].into_iter().chain(others).chain(other_start(game, random)));
    });
}

pub fn from<G: Encode + Recordable>(game: &G, position: G::Position) {
    play(game, [position].into_iter());
}

fn play<G: Encode + Recordable>(game: &G, starts: impl Iterator<Item = G::Position>) {
    let (encoder, random) = (game.encoder(), &mut stream(0, "fuzz", 1));
    let network = Network::new(&Weights::blank(encoder.as_ref(), WIDTH_STEP));
    let evaluator = NetEvaluator::new(game, &encoder, &network);
    let mut searcher = Searcher::new(game, evaluator, Settings::default().with_sims(6));
    for start in starts {
        let mut line = GameState::new(game, start);
        check_fen(game, line.position());
        while line.outcome().is_none() && line.plies() < PLIES {
            let (position, legal) = (line.position(), line.moves());
            let mut mv = *legal.choose(random).expect("a game in play has a move");
            if line.plies().is_multiple_of(SEARCHED) && game.actor(position) != Actor::Chance {
                mv = searcher.search(&line, 1.0, random).mv;
                let text = game.recorded_text(position, &legal, mv);
                assert_eq!(game.find_recorded(position, &legal, &text), Ok(mv));
                check_fen(game, position);
            }
            // A campaign learns from the texts of its moves, so they must read back.
            let text = game.move_text(position, mv);
            assert_eq!(game.find_move(position, &legal, &text), Ok(mv), "{}", game.fen(position));
            line.play(mv);
        }
    }
}

fn check_fen<G: BoardGame>(game: &G, position: &G::Position) {
    let fen = game.fen(position);
    let read = game.parse_fen(&fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert_eq!(game.fen(&read), fen);
}

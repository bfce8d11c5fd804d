//! The rules, as a report shows them.

use std::collections::BTreeMap;

use dasapada_formats::words;
use dasapada_report::{Diagram, Picture, PieceRules, Rules, Scenery, SquareScenery};
use dasapada_rules::random::shown_start;
use dasapada_rules::survey::{MoveDiagram, Territory, pieces_move};
use dasapada_rules::{Board, BoardGame, GameSpec, Piece, Seat, Square, Variant, with_game};

use super::looks::looks;

pub(super) fn rules<G: BoardGame>(variant: &Variant, game: &G, territory: &Territory<G>) -> Rules {
    let (spec, geometry) = (game.spec(), game.spec().geometry);
    let place = |square: Square| [geometry.file(square), geometry.rank(square)];
    let diagram = |moves: MoveDiagram| {
        let mut marks = BTreeMap::<_, Vec<_>>::new();
        moves
            .marks
            .iter()
            .for_each(|&(square, mark)| marks.entry(mark).or_default().push(place(square)));
        Diagram { seat: moves.piece.player().index(), from: place(moves.from), marks }
    };
    let piece = |kind| PieceRules {
        letter: spec[kind].letter,
        name: spec[kind].name.clone(),
        guess: variant.definition.guesses.get(&spec[kind].letter.to_string()).copied(),
        moves: words::piece(variant, kind),
        diagram: territory.diagram(kind).map(diagram),
    };
    // Where play keeps off a1's colour, that colour is the light one.
    let dark = geometry.dark_squares();
    let dark = if dark.intersects(spec.playing) { dark } else { !dark };
    let scenery = |square: Square| {
        let room = spec.rooms().iter().position(|room| room.contains(square)).unwrap_or(0);
        let (dark, number) = (dark.contains(square), game.square_number(square));
        SquareScenery { place: place(square), dark, number, room }
    };
    Rules {
        files: geometry.files(),
        ranks: geometry.ranks(),
        sentences: words::rules(variant),
        pieces: spec.kinds_in_play().iter().map(piece).collect(),
        definition: variant.definition.to_toml(),
        only_placing: !pieces_move(spec),
        scenery: Scenery {
            files: geometry.files(),
            ranks: geometry.ranks(),
            squares: (0..geometry.ranks())
                .flat_map(|rank| (0..geometry.files()).map(move |file| geometry.square(file, rank)))
                .map(scenery)
                .collect(),
            looks: looks(variant),
            dark_first: spec.player_name(Seat::WHITE).eq_ignore_ascii_case("black"),
            start: picture(spec, game.board(&shown_start(game))),
        },
    }
}

/// The rules in words and drawings.
pub fn describe(variant: &Variant) -> Rules {
    with_game!(&variant.rules, game => rules(variant, game, &Territory::new(game, game.board(&shown_start(game)))))
}

pub fn picture(spec: &GameSpec, board: &Board) -> Picture {
    let place = |at: Square| [spec.geometry.file(at), spec.geometry.rank(at)];
    let man = |(at, piece): (Square, Piece)| {
        (place(at), piece.player().index(), spec[piece.kind()].letter)
    };
    Picture {
        men: board.iter().map(man).collect(),
        blocked: board.blocked().into_iter().map(place).collect(),
    }
}

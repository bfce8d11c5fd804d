//! A game on a board: where it stands, what can be played, and what a network makes of it.

use std::collections::HashMap;
use std::time::Duration;

use dasapada_engine::History;
use dasapada_formats::pgn::{Recordable, numbered};
use dasapada_net::Encode;
use dasapada_rules::{Actor, BoardGame, Piece, Square, with_game};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::diagram::verdict;
use crate::position::history;
use crate::{Analysis, Error, Game, Limit, Monitor, Player, Position};

/// Of a line that is shown.
const MOST_PLIES: usize = 12;

#[derive(Deserialize)]
pub struct Line {
    /// As FEN.
    pub start: String,
    pub moves: Vec<String>,
}

fn places(game: &impl BoardGame, squares: impl IntoIterator<Item = Square>) -> Vec<[usize; 2]> {
    let geometry = game.spec().geometry;
    squares.into_iter().map(|at| [geometry.file(at), geometry.rank(at)]).collect()
}

/// As a FEN writes it.
fn cell(game: &impl BoardGame, piece: Piece) -> String {
    game.spec()[piece.kind()].symbol(piece.player()).collect()
}

/// Each with the squares to point at. Those that share them say how they differ.
fn legal_moves<G: Recordable>(game: &G, position: &G::Position, legal: &[G::Move]) -> Vec<Value> {
    let squares: Vec<_> = legal.iter().map(|&mv| game.squares_of(position, mv)).collect();
    let mut sharing = HashMap::<_, usize>::new();
    squares
        .iter()
        .for_each(|it| *sharing.entry(places(game, it.iter().copied())).or_default() += 1);
    let describe = |((&mv, text), squares): ((&G::Move, String), &Vec<Square>)| {
        let (before, after) = (game.board(position), game.play(position, mv));
        let after = game.board(&after);
        // Some games write a pass as the king's move to its own square.
        let places = places(game, squares.iter().copied().filter(|_| before != after));
        let new =
            game.spec().pieces().find(|&piece| after.find(piece).len() > before.find(piece).len());
        let end = new.or_else(|| squares.iter().rev().find_map(|&at| after.get(at)));
        json!({
            "drop": text.split_once('@').map(|it| it.0.trim_start_matches('+')),
            "label": if places.len() > 1 && sharing[&places] > 1 { game.recorded_text(position, legal, mv) } else { text.clone() },
            "becomes": end.map(|piece| cell(game, piece)),
            "squares": places,
            "text": text,
        })
    };
    legal.iter().zip(game.move_texts(position, legal)).zip(&squares).map(describe).collect()
}

fn view<G: Encode + Recordable>(history: &History<G>) -> Value {
    let (line, earlier) = (history.line(), history.positions().last());
    let (game, position) = (line.game(), line.position());
    let (mover, is_throw) = (game.viewer(position), game.actor(position) == Actor::Chance);
    let royals = game
        .board(position)
        .iter()
        .filter(|(_, it)| it.player() == mover && game.spec()[it.kind()].royal);
    let last =
        earlier.as_ref().zip(history.moves().last()).map(|(it, &mv)| game.squares_of(it, mv));
    let outcome = line.outcome().map(|it| {
        let scores = it.result().ok().filter(|_| game.payoff().is_none());
        json!({ "ending": it.ending.name(), "scores": scores.as_ref().map(|it| it.of(game.seating())), "words": verdict(game, it) })
    });
    json!({
        "start": game.fen(history.start()),
        "fen": game.fen(position),
        "played": history.texts(),
        "written": numbered(game, history.start(), history.moves()),
        "last": places(game, last.unwrap_or_default()),
        "checked": places(game, royals.map(|it| it.0).filter(|_| game.is_check(position))),
        "mover": mover.index(),
        "is_throw": is_throw && outcome.is_none(),
        "hands": game.in_hand(position).map(|piece| cell(game, piece)).collect::<Vec<_>>(),
        "legal": legal_moves(game, position, &if is_throw { Vec::new() } else { line.moves() }),
        "outcome": outcome,
    })
}

impl Line {
    pub fn position(&self, game: &Game) -> Result<Position, Error> {
        with_game!(&game.0.rules, rules => Ok(Position::new(game, history(rules, &self.start, &self.moves)?.line())))
    }

    /// The moves in their usual text.
    pub fn texts(&self, game: &Game) -> Result<Vec<String>, Error> {
        with_game!(&game.0.rules, rules => Ok(history(rules, &self.start, &self.moves)?.texts()))
    }

    pub fn view(&self, game: &Game) -> Result<Value, Error> {
        with_game!(&game.0.rules, rules => Ok(view(&history(rules, &self.start, &self.moves)?)))
    }

    /// The best lines, and the score that each side can expect.
    pub fn analysis(&self, player: &Player, limit: Limit, lines: usize) -> Result<Value, Error> {
        let (game, position) = (player.game(), self.position(player.game())?);
        let limit = if position.moves().len() == 1 {
            Limit::Time(Duration::from_millis(20))
        } else {
            limit
        };
        let found = player.analyse(&position, limit, lines, &Monitor::default())?;
        let sides = game.0.rules.spec().seats.seating.sides();
        let scores = match found.first() {
            Some(best) if sides == 2 => [0, 1]
                .map(
                    |side| if side == position.mover() % 2 { best.score } else { 1.0 - best.score },
                )
                .into(),
            _ => player.evaluate(&position)?[..sides].to_vec(),
        };
        let describe = |Analysis {
                            principal_variation: moves,
                            score,
                            payoff,
                            plies_left,
                            depth,
                            ..
                        }| {
            with_game!(&game.0.rules, rules => {
                let line = history(rules, &position.fen(), &moves[..moves.len().min(MOST_PLIES)])?;
                Ok(json!({
                    "move": moves[0],
                    "squares": places(rules, rules.squares_of(line.start(), line.moves()[0])),
                    "written": numbered(rules, line.start(), line.moves()).join(" "),
                    "score": score, "payoff": payoff, "plies_left": plies_left, "depth": depth,
                }))
            })
        };
        let lines = found.into_iter().map(describe).collect::<Result<Vec<_>, Error>>()?;
        Ok(json!({ "lines": lines, "scores": scores }))
    }
}

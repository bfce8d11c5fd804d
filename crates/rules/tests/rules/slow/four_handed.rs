//! A plain generator for four-handed games whose pieces have only leaps and plain riders.

use std::collections::BTreeSet;

use dasapada_rules::four_handed::{FourHandedGame, Position};
use dasapada_rules::{BoardGame, Definition};

/// The texts of the moves of a position in which a player is to move.
pub fn moves(rules: &Definition, game: &FourHandedGame, position: &Position) -> BTreeSet<String> {
    let (spec, board, seat) = (game.spec(), position.board(), position.mover().index());
    let (geometry, mut moves) = (spec.geometry, BTreeSet::new());
    let turned = |(x, y): (i32, i32)| [(x, y), (y, -x), (-x, -y), (-y, x)][seat];
    for from in board.owned(position.mover()) {
        let piece = &spec[board.piece(from).kind()];
        let shows = |faces: &[String]| {
            position.dice().faces().any(|face| faces[face].contains(piece.letter))
        };
        if rules.dice.as_ref().is_some_and(|dice| !shows(&dice.faces)) {
            continue;
        }
        for path in &piece.paths {
            for step in &path.steps {
                let Some(to) = geometry.offset(from, turned(step.offset)) else { break };
                let is_legal = board.get(to).map_or(step.quiet, |other| {
                    let places = (other.player().index() + 4 - seat) % 4;
                    let spared = spec[other.kind()].royal && rules.endings.next_royal_only;
                    step.capture && [false, true, !rules.teams && !spared, !spared][places]
                });
                let at_edge = |way| geometry.offset(to, turned(way)).is_none();
                let promotion = rules.promotion.as_ref().filter(|promotion| {
                    piece.pawn && (at_edge((0, 1)) || (promotion.far_file && at_edge((1, 0))))
                });
                let text = geometry.name(from) + &geometry.name(to);
                match promotion.and_then(|promotion| promotion.to.as_ref()) {
                    _ if !is_legal => {}
                    Some(letters) => moves
                        .extend(letters.to_lowercase().chars().map(|new| format!("{text}{new}"))),
                    None => drop(moves.insert(text)),
                }
                if board.get(to).is_some() {
                    break;
                }
            }
        }
    }
    if moves.is_empty() { ["0000".into()].into() } else { moves }
}

//! The matrix game of two sides that each choose an order for some pieces.

use std::collections::BTreeSet;

use dasapada_measure::{MatrixGame, Pairing};
use dasapada_report::{Equilibrium, SetUps};
use dasapada_rules::{Board, BoardGame, Square};

use super::summary::Summary;

/// With more orders than this, each would get too few games.
const MOST_ORDERS: f64 = 30.0;

/// Each side's shuffled squares, if the sides are shuffled apart and the orders are few.
pub(crate) fn matrix_squares(game: &impl BoardGame) -> Option<&[Vec<Square>; 2]> {
    let orders = |squares: &Vec<Square>| {
        let pieces: Vec<_> =
            squares.iter().map(|&square| game.spec().array().get(square)).collect();
        let alike =
            |index: usize| pieces[..=index].iter().filter(|&&piece| piece == pieces[index]).count();
        (0..pieces.len()).map(|index| (index + 1) as f64 / alike(index) as f64).product::<f64>()
    };
    game.set_up_squares()
        .filter(|sides| sides.iter().all(|squares| orders(squares).round() <= MOST_ORDERS))
}

pub(super) fn estimate(game: &impl BoardGame, games: &[&Summary]) -> Option<SetUps> {
    let squares = matrix_squares(game)?;
    let order = |board: &Board, side: usize| -> String {
        squares[side]
            .iter()
            .map(|&square| board.get(square).map_or('.', |piece| game.spec()[piece.kind()].letter))
            .collect()
    };
    let starts = || games.iter().filter_map(|game| Some((game, &game.trace.as_ref()?.start)));
    let orders = [0, 1].map(|side| {
        Vec::from_iter(starts().map(|(_, start)| order(start, side)).collect::<BTreeSet<_>>())
    });
    let (mut pairings, mut unfinished) = (Vec::new(), Vec::new());
    for (game, start) in starts() {
        let choice = |side: usize| orders[side].binary_search(&order(start, side)).ok();
        let choices = [choice(0)?, choice(1)?];
        match game.score(0) {
            Some(score) => pairings.push(Pairing { source: game.source, choices, score }),
            None => unfinished.push(choices),
        }
    }
    let solved = MatrixGame::allowing_for(&pairings, &unfinished, orders.each_ref().map(Vec::len));
    let equilibrium = solved.map(|MatrixGame { entries, value, mixes, guaranteed }| Equilibrium {
        value,
        mixes,
        guaranteed,
        matrix: entries,
    });
    Some(SetUps { orders, games: pairings.len(), equilibrium })
}

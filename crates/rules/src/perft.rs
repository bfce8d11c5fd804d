//! Counting move sequences, to check a generator against others.

use crate::Game;

/// The number of sequences of exactly `depth` plies.
pub fn perft<G: Game>(game: &G, position: &G::Position, depth: usize) -> u64 {
    count(game, position, &mut vec![Vec::new(); depth])
}

/// [`perft`] split by first move. `depth` counts that move, so it is at least 1.
pub fn divide<G: Game>(game: &G, position: &G::Position, depth: usize) -> Vec<(G::Move, u64)> {
    let mut moves = Vec::new();
    game.moves(position, &mut moves);
    let below = |mv| (mv, perft(game, &game.play(position, mv), depth - 1));
    moves.into_iter().map(below).collect()
}

/// `lists` has one move list for each ply that remains.
fn count<G: Game>(game: &G, position: &G::Position, lists: &mut [Vec<G::Move>]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else {
        return 1;
    };
    moves.clear();
    if deeper.is_empty() {
        return game.count_moves(position, moves) as u64;
    }
    game.moves(position, moves);
    moves.iter().map(|&mv| count(game, &game.play(position, mv), deeper)).sum()
}

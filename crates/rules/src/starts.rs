//! Starts with uneven material, from which a network learns what pieces are for.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::random::Random;
use crate::{BoardGame, Piece};

/// Gives up on a game in which hardly any thinned array is legal.
const ATTEMPTS: usize = 100;

/// The initial position with each non-royal piece removed with probability `removal`.
///
/// Types that only arise by promotion can't be valued by removal, so each player also has an even
/// chance to start with one of them in place of a pawn. The result is legal and not yet over.
pub fn odd_start<G: BoardGame>(game: &G, removal: f32, random: &mut Random) -> G::Position {
    let kit = game.kit();
    let start = game.start(random);
    let late_kinds: Vec<_> =
        kit.promotions().iter().filter(|&&kind| !kit.starts_with(kind)).collect();
    for _ in 0..ATTEMPTS {
        let mut board = game.board(&start).clone();
        for square in board.occupied() {
            if !kit[board.piece(square).kind()].royal && random.random::<f32>() < removal {
                board.take(square);
            }
        }
        for player in game.seating().seats() {
            let own = board.owned(player).into_iter();
            let pawns: Vec<_> =
                own.filter(|&square| kit[board.piece(square).kind()].pawn).collect();
            if let (Some(&&kind), Some(&square)) = (late_kinds.choose(random), pawns.choose(random))
                && random.random()
            {
                board.take(square);
                board.put(square, Piece::new(player, kind));
            }
        }
        if let Some(position) = game.start_with(board)
            && game.outcome(&position, &[]).is_none()
        {
            return position;
        }
    }
    start
}

//! What no line of jumps can reach.
//!
//! A jump changes whether each of three squares is occupied. So one position can lead to another
//! only if the squares in which they differ are a sum of such triples, counted modulo 2.

use dasapada_rules::{Bitboard, BoardGame};

/// Beyond this many men, looking for a set of squares that passes costs more than it tells.
const MOST_TRIED: usize = 3;

/// Independent sums of jumps. None holds the first square of an earlier one.
pub(super) struct Parity(Vec<Bitboard>);

fn difference(a: Bitboard, b: Bitboard) -> Bitboard {
    (a | b) & !(a & b)
}

impl Parity {
    pub fn new(game: &impl BoardGame) -> Self {
        let (spec, mut parity) = (game.spec(), Self(Vec::new()));
        for (piece, from) in
            spec.pieces().flat_map(|piece| spec.playing.into_iter().map(move |at| (piece, at)))
        {
            for (victim, to) in game.captures_from(piece, from) {
                let new = parity.class([from, victim, to].into_iter().collect());
                parity.0.extend((!new.is_empty()).then_some(new));
            }
        }
        parity
    }

    /// The same for any two sets of squares of which one can become the other.
    pub fn class(&self, squares: Bitboard) -> Bitboard {
        self.0.iter().fold(squares, |left, &sum| match sum.first() {
            Some(first) if left.contains(first) => difference(left, sum),
            _ => left,
        })
    }

    /// No fewer men than this can be left of `men`.
    pub fn fewest(&self, men: Bitboard, playing: Bitboard) -> usize {
        let singles: Vec<_> = playing.into_iter().map(|at| self.class(Bitboard::of(at))).collect();
        let mut classes = vec![self.class(men)];
        for count in 1..=MOST_TRIED {
            classes = classes
                .iter()
                .flat_map(|&class| singles.iter().map(move |&one| difference(class, one)))
                .collect();
            classes.sort_unstable();
            classes.dedup();
            if classes.contains(&Bitboard::EMPTY) {
                return count.min(men.len());
            }
        }
        men.len().min(MOST_TRIED + 1)
    }
}

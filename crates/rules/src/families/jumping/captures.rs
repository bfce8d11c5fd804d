//! Chains of jumps.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::lanes::Jumps;
use super::{JumpingGame, Move, Position};
use crate::game::MAX_CAPTURE_STATES;
use crate::{Bitboard, Piece, Refused, Square};

/// States that one search reaches before it starts to merge equal ones. Merging costs more than it
/// saves in ordinary play, which stays below this.
const BEFORE_MERGING: usize = 256;
/// A larger table is not kept for the next search.
const KEPT_CAPACITY: usize = 1 << 14;

/// For each set of pieces taken, the squares on which the piece that moves has been seen with it.
pub(super) type Seen = FxHashMap<Bitboard, Bitboard>;

thread_local! {
    static SEEN: RefCell<Seen> = RefCell::default();
}

/// A search for the longest chains.
struct Chains<'a> {
    jumps: &'a Jumps,
    seen: &'a mut Seen,
    /// Where to put the moves, and how many were there before.
    moves: Option<(&'a mut Vec<Move>, usize)>,
    longest: usize,
    states: usize,
}

/// The piece whose chains are being followed.
struct Taker {
    piece: Piece,
    from: Square,
    prey: Bitboard,
    others: Bitboard,
}

impl Chains<'_> {
    fn extend(&mut self, taker: &Taker, at: Square, taken: Bitboard, length: usize) {
        self.jumps.each(
            taker.piece,
            at,
            taker.prey & !taken,
            taker.others,
            |victim, mut landings| {
                if self.states > MAX_CAPTURE_STATES {
                    return;
                }
                if self.states > BEFORE_MERGING {
                    let seen = self.seen.entry(taken | victim).or_default();
                    landings &= !*seen;
                    *seen |= landings;
                }
                for to in landings {
                    self.states += 1;
                    self.extend(taker, to, taken | victim, length + 1);
                }
            },
        );
        if length > 0 && length >= self.longest {
            self.note(Move { from: taker.from, to: at, taken }, length);
        }
    }

    fn note(&mut self, mv: Move, length: usize) {
        let is_longer = std::mem::replace(&mut self.longest, length) < length;
        if let Some((moves, first)) = &mut self.moves {
            if is_longer {
                moves.truncate(*first);
            }
            // Only a state reached before the merging began can be reached again.
            if !moves[*first..].iter().take(2 * BEFORE_MERGING).any(|&other| other == mv) {
                moves.push(mv);
            }
        }
    }
}

impl JumpingGame {
    /// Whether the mover has a capture. Those that take the most pieces are appended to `moves`.
    #[inline(always)]
    pub(super) fn captures(
        &self,
        position: &Position,
        mut moves: Option<&mut Vec<Move>>,
    ) -> Result<bool, Refused> {
        let (own, posts) = (position.board.owned(position.mover), self.men.posts(position));
        let (men, others) = (own & position.men & posts, own & !position.men);
        if others.is_empty() {
            if men.is_empty() {
                return Ok(false);
            } else if moves
                .as_mut()
                .is_some_and(|moves| self.men.list_single_jumps(position, men, posts, moves))
            {
                return Ok(true);
            }
        }
        self.chains(position, men | others, moves)
    }

    fn chains(
        &self,
        position: &Position,
        takers: Bitboard,
        moves: Option<&mut Vec<Move>>,
    ) -> Result<bool, Refused> {
        let (board, jumps) = (&position.board, &self.jumps);
        let prey = jumps.prey(board, board.owned(position.mover.opponent()));
        let moves = moves.map(|moves| {
            let first = moves.len();
            (moves, first)
        });
        SEEN.with_borrow_mut(|seen| {
            let mut chains = Chains { jumps, seen, moves, longest: 0, states: 0 };
            for from in takers {
                let (piece, others) = (board.piece(from), board.occupied().without(from));
                let prey = jumps.prey_of(board, prey, piece.kind());
                chains.extend(&Taker { piece, from, prey, others }, from, Bitboard::EMPTY, 0);
                if !chains.seen.is_empty() {
                    chains.seen.clear();
                    chains.seen.shrink_to(KEPT_CAPACITY);
                }
            }
            if chains.states <= MAX_CAPTURE_STATES {
                return Ok(chains.longest > 0);
            }
            if let Some((moves, first)) = chains.moves {
                moves.truncate(first);
            }
            Err(Refused)
        })
    }
}

//! Single jumps: the lines along which each piece takes, and what it may take.

use super::{JumpingGame, Position};
use crate::definition::Definition;
use crate::document::KeyError;
use crate::{Bitboard, Board, BySquare, GameSpec, Kind, Kinds, Piece, Seat, Square};

/// One direction in which a piece captures from afar.
struct Lane {
    /// The squares along it, to the edge.
    squares: Bitboard,
    rises: bool,
}

#[derive(Default)]
struct Lanes {
    /// Where a victim could stand.
    victims: Bitboard,
    lanes: Vec<Lane>,
    /// The short jumps: the victim's square, and the one behind it.
    short: Vec<[Square; 2]>,
}

pub(super) struct Jumps {
    /// By piece.
    lanes: Vec<BySquare<Lanes>>,
    /// By the victim's type, what can take it. Empty if anything takes anything.
    takers: Vec<Kinds>,
}

/// The pieces that a side is out to take.
#[derive(Clone, Copy)]
pub(super) struct Prey {
    all: Bitboard,
    /// Those that only some types can take.
    choosy: Bitboard,
}

impl Jumps {
    pub fn compile(spec: &GameSpec, definition: &Definition) -> Result<Self, KeyError> {
        let (geometry, every) = (spec.geometry, spec.kinds().collect());
        let mut takers = Vec::new();
        for (letter, piece) in &definition.pieces {
            let read = |letters| spec.read_kinds(&format!("pieces.{letter}.taken_by"), letters);
            takers.push(piece.taken_by.as_deref().map_or(Ok(every), read)?);
        }
        if takers.iter().all(|&kinds| kinds == every) {
            takers.clear();
        }
        let lanes = spec.by_piece_and_square(|piece, from| {
            let mut lanes = Lanes::default();
            for leg in &spec[piece.kind()].jumps {
                let step = spec.seats.facing(piece.player()).on_board(leg.leap);
                let walk = std::iter::successors(Some(from), |&at| geometry.offset(at, step));
                let squares: Vec<_> =
                    walk.skip(1).take(if leg.range.is_some() { 2 } else { usize::MAX }).collect();
                if let [victim, landing] = squares[..] {
                    lanes.victims |= Bitboard::of(victim);
                    lanes.short.push([victim, landing]);
                } else if let [first, .., last] = squares[..] {
                    let lane = Lane { squares: squares.into_iter().collect(), rises: last > first };
                    lanes.victims |= lane.squares.without(last);
                    lanes.lanes.push(lane);
                }
            }
            lanes
        });
        Ok(Self { lanes, takers })
    }

    pub fn takes_anything(&self) -> bool {
        self.takers.is_empty()
    }

    #[inline]
    pub fn prey(&self, board: &Board, all: Bitboard) -> Prey {
        let is_choosy = |&square: &Square| {
            self.takers[board.piece(square).kind().index()].len() < self.takers.len()
        };
        let choosy = match self.takers.is_empty() {
            true => Bitboard::EMPTY,
            false => all.into_iter().filter(is_choosy).collect(),
        };
        Prey { all, choosy }
    }

    /// The part of `prey` that a piece of this type can take.
    #[inline]
    pub fn prey_of(&self, board: &Board, prey: Prey, taker: Kind) -> Bitboard {
        let is_immune =
            |&square: &Square| !self.takers[board.piece(square).kind().index()].contains(taker);
        prey.all & !prey.choosy.into_iter().filter(is_immune).collect::<Bitboard>()
    }

    /// Calls `visit` for each single jump over one of `prey`, with the victim and the landings.
    #[inline]
    pub fn each(
        &self,
        piece: Piece,
        from: Square,
        prey: Bitboard,
        occupied: Bitboard,
        mut visit: impl FnMut(Bitboard, Bitboard),
    ) {
        let lanes = &self.lanes[piece.index()][from];
        if !lanes.victims.intersects(prey) {
            return;
        }
        for &[victim, landing] in &lanes.short {
            if prey.contains(victim) & !occupied.contains(landing) {
                visit(Bitboard::of(victim), Bitboard::of(landing));
            }
        }
        for lane in &lanes.lanes {
            let until_blocked = |ray: Bitboard| {
                if lane.rises { ray.up_to(occupied) } else { ray.down_to(occupied) }
            };
            let approach = until_blocked(lane.squares);
            if approach.intersects(prey) {
                let landings = until_blocked(lane.squares & !approach) & !occupied;
                if !landings.is_empty() {
                    visit(approach & prey, landings);
                }
            }
        }
    }

    /// Calls `visit` for each single jump by one of `takers` over one of `victims`, with its origin.
    #[inline]
    pub fn between(
        &self,
        board: &Board,
        takers: Bitboard,
        victims: Bitboard,
        mut visit: impl FnMut(Square, Bitboard, Bitboard),
    ) {
        let prey = self.prey(board, victims);
        for from in takers {
            let piece = board.piece(from);
            let prey = self.prey_of(board, prey, piece.kind());
            self.each(piece, from, prey, board.occupied(), |victim, to| visit(from, victim, to));
        }
    }
}

impl JumpingGame {
    /// The pieces of `owner` that could be taken with the first jump of a move.
    #[inline]
    pub fn threatened(&self, position: &Position, owner: Seat) -> Bitboard {
        let (board, mut threatened) =
            (&position.board, self.men.victims(position, owner.opponent()));
        let takers = self.army(board, owner.opponent()) & !position.men;
        self.jumps
            .between(board, takers, self.army(board, owner), |_, victim, _| threatened |= victim);
        threatened
    }
}

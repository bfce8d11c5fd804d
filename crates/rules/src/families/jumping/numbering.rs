//! The standard numbers of the dark squares: from 1, along each rank from Black's side.

use crate::{Bitboard, Geometry, Square};

pub(super) struct Numbering {
    squares: Vec<Square>,
    numbers: [u8; Bitboard::CAPACITY],
}

impl Numbering {
    pub fn new(geometry: Geometry) -> Self {
        let mut squares: Vec<_> = geometry.dark_squares().into_iter().collect();
        squares.sort_by_key(|&square| std::cmp::Reverse(geometry.rank(square)));
        let mut numbers = [0; Bitboard::CAPACITY];
        for (number, square) in (1..).zip(&squares) {
            numbers[square.index()] = number;
        }
        Self { squares, numbers }
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn number(&self, square: Square) -> u8 {
        self.numbers[square.index()]
    }

    pub fn square(&self, number: usize) -> Option<Square> {
        self.squares.get(number.checked_sub(1)?).copied()
    }
}

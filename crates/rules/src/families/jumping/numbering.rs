//! The standard numbers of the dark squares: from 1, along each rank from Black's side.

use crate::{BySquare, Geometry, Square};

pub(super) struct Numbering {
    squares: Vec<Square>,
    numbers: BySquare<u8>,
}

impl Numbering {
    pub fn new(geometry: Geometry) -> Self {
        let mut squares: Vec<_> = geometry.dark_squares().into_iter().collect();
        squares.sort_by_key(|&square| std::cmp::Reverse(geometry.rank(square)));
        let mut numbers = BySquare::filled(0);
        for (number, &square) in (1..).zip(&squares) {
            numbers[square] = number;
        }
        Self { squares, numbers }
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn number(&self, square: Square) -> u8 {
        self.numbers[square]
    }

    pub fn square(&self, number: usize) -> Option<Square> {
        self.squares.get(number.checked_sub(1)?).copied()
    }
}

//! Squares, sets of them, and tables indexed by them. The width of a board is chosen here alone.

use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Index, IndexMut, Not,
};

use super::mix;

type Bits = u128;

/// A square, numbered along each rank from a1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(super) u8);

impl Square {
    pub const A1: Self = Self(0);

    #[inline]
    pub fn new(index: usize) -> Self {
        debug_assert!(index < Bitboard::CAPACITY);
        Self(index as u8)
    }

    /// The square whose number is `delta` higher. Past either end, the numbers wrap round.
    #[inline(always)]
    pub(crate) fn wrapping_add(self, delta: i32) -> Self {
        Self::new((self.index() as i32 + delta) as usize % Bitboard::CAPACITY)
    }

    /// The remainder changes nothing, but lets the compiler drop bounds checks.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Bitboard::CAPACITY
    }
}

/// A value for each square. Indexing needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BySquare<T>([T; Bitboard::CAPACITY]);

impl<T: Copy> BySquare<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; _])
    }

    /// The squares whose values have another `byte` in `other`. Each byte must be below 128.
    #[inline(always)]
    pub(super) fn differences<const NARROW: bool>(
        &self,
        other: &Self,
        byte: impl Fn(T) -> u8,
    ) -> Bitboard {
        // Adding 127 sets the top bit of each byte that is not zero, and multiplying gathers those bits.
        const LOW: u64 = u64::from_le_bytes([127; 8]);
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let half = |first: usize| {
            let mut bits = 0;
            for index in (0..Bitboard::NARROW).step_by(8) {
                let word = |table: &Self| {
                    u64::from_le_bytes(std::array::from_fn(|place| {
                        byte(table.0[first + index + place])
                    }))
                };
                let tops = ((word(self) ^ word(other)) + LOW) & !LOW;
                bits |= tops.wrapping_mul(GATHER) >> 56 << index;
            }
            Bits::from(bits)
        };
        Bitboard(half(0) | if NARROW { 0 } else { half(Bitboard::NARROW) << Bitboard::NARROW })
    }
}

impl BySquare<u64> {
    /// Zobrist keys. No two tables with different `number`s share a key.
    pub(super) const fn hash_keys(number: usize) -> Self {
        let (mut keys, mut index) = (Self::filled(0), 0);
        while index < Bitboard::CAPACITY {
            keys.0[index] = mix((number * Bitboard::CAPACITY + index) as u64);
            index += 1;
        }
        keys
    }
}

impl<T: Default> Default for BySquare<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| T::default()))
    }
}

impl<T> Index<Square> for BySquare<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Square> for BySquare<T> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}

/// A set of squares. Iterating yields them in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bitboard(Bits);

/// `FROM[i]` holds square `i` and all above it. A load is cheaper than a two-word shift.
static FROM: [Bits; Bitboard::CAPACITY] = shifts(Bits::MAX);
static SINGLE: [Bits; Bitboard::CAPACITY] = shifts(1);

const fn shifts(bits: Bits) -> [Bits; Bitboard::CAPACITY] {
    let mut table = [0; Bitboard::CAPACITY];
    let mut i = 0;
    while i < Bitboard::CAPACITY {
        table[i] = bits << i;
        i += 1;
    }
    table
}

impl Bitboard {
    /// The most squares that a board can have.
    pub const CAPACITY: usize = Bits::BITS as usize;
    /// The most that fit one machine word.
    pub const NARROW: usize = u64::BITS as usize;
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(Bits::MAX);

    #[inline]
    pub fn of(square: Square) -> Self {
        Self(SINGLE[square.index()])
    }

    /// The same squares of the board. If that is `NARROW`, this lets the compiler see that the upper
    /// word is empty, and leave it out of all that follows.
    #[inline(always)]
    pub fn fit<const NARROW: bool>(self) -> Self {
        if NARROW { Self(Bits::from(self.0 as u64)) } else { self }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.intersects(Self::of(square))
    }

    /// Bit `i` says whether `sets[i]` contains `square`. It reads one word of each, of at most 32.
    #[inline(always)]
    pub fn which_contain<const NARROW: bool>(sets: &[Self], square: Square) -> u32 {
        let word = if NARROW { 0 } else { square.index() / Self::NARROW % 2 };
        let word = word ^ usize::from(cfg!(target_endian = "big"));
        sets.iter().rev().fold(0, |bits, set| {
            let words: &[u64; 2] = bytemuck::cast_ref(&set.0);
            2 * bits + (words[word] >> (square.index() % Self::NARROW) & 1) as u32
        })
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// A hash whose upper bits are well mixed.
    #[inline]
    pub fn digest(self) -> u64 {
        let folded = self.0 as u64 ^ ((self.0 >> Self::NARROW) as u64).rotate_left(23);
        (folded ^ folded >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// How many of its squares come before `square`.
    #[inline]
    pub fn count_below(self, square: Square) -> usize {
        Self(self.0 & !FROM[square.index()]).len()
    }

    /// The size of the set, or 3 if it is larger. Cheaper than [`Self::len`].
    #[inline]
    pub fn len_up_to_three(self) -> u8 {
        let second = self.without_first();
        u8::from(!self.is_empty())
            + u8::from(!second.is_empty())
            + u8::from(!second.without_first().is_empty())
    }

    #[inline]
    pub fn with(self, square: Square) -> Self {
        self | Self::of(square)
    }

    #[inline]
    pub fn without(self, square: Square) -> Self {
        self & !Self::of(square)
    }

    /// The squares in ascending order, as [`Self::into_iter`] gives them.
    #[inline(always)]
    pub fn squares<const NARROW: bool>(self) -> Squares<NARROW> {
        Squares(self.fit::<NARROW>())
    }

    /// Calls `visit` for each square in ascending order. It takes one word at a time, which is quicker
    /// than iterating where the width of the board is not known.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Square)) {
        for first in [0, Self::NARROW] {
            let mut word = (self.0 >> first) as u64;
            while word != 0 {
                visit(Square::new(first + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
    }

    #[inline]
    pub fn first(self) -> Option<Square> {
        (self.0 != 0).then(|| Square::new(self.0.trailing_zeros() as usize))
    }

    #[inline]
    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The set with `delta` added to every square's number. What leaves the board may come back anywhere.
    #[inline]
    pub fn shift<const NARROW: bool>(self, delta: i32) -> Self {
        Self(match NARROW {
            true => (self.0 as u64).rotate_left(delta as u32).into(),
            false => self.0.rotate_left(delta as u32),
        })
    }

    /// The squares of this ascending ray, up to and including the first one in `blockers`.
    #[inline]
    pub fn up_to(self, blockers: Self) -> Self {
        let hit = self.0 & blockers.0;
        Self(self.0 & (hit ^ hit.wrapping_sub(1)))
    }

    /// The squares of this descending ray, down to and including the first one in `blockers`.
    #[inline]
    pub fn down_to(self, blockers: Self) -> Self {
        let hit = (self.0 & blockers.0) | 1;
        Self(self.0 & FROM[hit.ilog2() as usize])
    }
}

macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl $op for Bitboard {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        impl $assign for Bitboard {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    };
}
operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitOr::bitor, BitOrAssign::bitor_assign);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl Not for Bitboard {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares of a [`Bitboard`], in ascending order.
pub struct Squares<const NARROW: bool = false>(Bitboard);

impl<const NARROW: bool> Iterator for Squares<NARROW> {
    type Item = Square;
    #[inline]
    fn next(&mut self) -> Option<Square> {
        let rest = self.0.fit::<NARROW>();
        let first = rest.first()?;
        self.0 = rest.without_first().fit::<NARROW>();
        Some(first)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;
    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}

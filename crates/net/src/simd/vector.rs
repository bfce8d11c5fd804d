//! Vectors of 16 numbers.

pub(super) const LANES: usize = 16;
pub(crate) type Lanes = [f32; LANES];

/// Lane-by-lane arithmetic in one instruction set.
pub(super) trait Vector: Copy {
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// Each lane if it is above zero, or else zero.
    fn relu(self) -> Self;
    /// A bit for each lane that is above zero.
    fn positive(self) -> u16;
    /// The sum of the lanes, by adding the upper half to the lower until one is left.
    fn total(self) -> f32;

    #[inline(always)]
    fn splat(number: f32) -> Self {
        Self::load(&[number; LANES])
    }
}

/// Plain arithmetic, which the compiler vectorises as far as the target's baseline allows.
impl Vector for Lanes {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane] + other[lane])
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane] * other[lane])
    }

    #[inline(always)]
    fn relu(self) -> Self {
        self.map(|lane| if lane > 0.0 { lane } else { 0.0 })
    }

    #[inline(always)]
    fn positive(self) -> u16 {
        (0..LANES).map(|lane| u16::from(self[lane] > 0.0) << lane).sum()
    }

    #[inline(always)]
    fn total(mut self) -> f32 {
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                self[lane] += self[lane + half];
            }
        }
        self[0]
    }
}

//! The history heuristic: which moves have caused cutoffs so far, by themselves and as replies.

use dasapada_rules::MoveFacts;

const BITS: u32 = 16;
/// Each count stays within this much of zero.
const LIMIT: f32 = 16_384.0;

/// Where the counts start for the replies to each of the last two plies.
#[derive(Clone, Copy)]
pub(super) struct Context([u32; 2]);

impl Context {
    /// From the [`landing`] of each, the latest first.
    #[inline]
    pub fn new([last, earlier]: [u32; 2]) -> Self {
        Self([scatter(1 << 16 | last), scatter(2 << 16 | earlier)])
    }
}

#[inline]
fn scatter(number: u32) -> u32 {
    number.wrapping_mul(0x9e37_79b9) >> (u32::BITS - BITS)
}

/// It is never 0, which stands for no move.
#[inline]
pub(super) fn landing(facts: MoveFacts) -> u32 {
    (1 + u32::from(facts.piece)) << 8 | u32::from(facts.to)
}

/// The counts share one hashed table, since a full one for the largest games would not fit a cache.
pub(super) struct History(Box<[i16; 1 << BITS]>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; 1 << BITS].try_into().expect("it has that length"))
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// The moves of one piece have their counts side by side, which spares the cache.
    #[inline]
    fn places(facts: MoveFacts, Context([last, earlier]): Context) -> [usize; 3] {
        let own = scatter(u32::from(facts.piece) << 1 | u32::from(facts.is_tactical))
            + u32::from(facts.to);
        [u32::from(facts.from) * 0x2b5, last, earlier]
            .map(|first| (first + own) as usize % (1 << BITS))
    }

    /// From −3 to 3.
    #[inline]
    pub fn get(&self, facts: MoveFacts, context: Context) -> f32 {
        let counts = Self::places(facts, context).map(|place| i32::from(self.0[place]));
        counts.iter().sum::<i32>() as f32 / LIMIT
    }

    /// Moves the counts so much of the way to their upper limit, or if it is negative, to the lower.
    #[inline]
    pub fn reward(&mut self, facts: MoveFacts, context: Context, share: f32) {
        for place in Self::places(facts, context) {
            let count = f32::from(self.0[place]);
            self.0[place] = (count + share * LIMIT - share.abs() * count) as i16;
        }
    }
}

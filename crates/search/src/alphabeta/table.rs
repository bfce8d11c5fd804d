//! The transposition table, which threads share without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::estimate::Estimate;

const WAYS: usize = 4;
/// Searches are numbered modulo this.
const AGES: u8 = 64;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub estimate: Estimate,
    /// The best move, as its place among the legal ones.
    pub best: Option<usize>,
}

impl Entry {
    /// Whether the true score is known to be at least, or else at most, the stored one.
    #[inline]
    pub fn bounds(&self, from_below: bool) -> bool {
        self.bound == Bound::Exact
            || self.bound == if from_below { Bound::Lower } else { Bound::Upper }
    }

    /// From the lowest bit: the score in 16, the estimate's in 12, its levels in 5 each, the move in 11,
    /// the depth in 7, the bound in 2 and the age in 6.
    #[inline]
    fn pack(self, age: u8) -> u64 {
        let best = self.best.map(|place| place as u64 + 1).filter(|&number| number < 1 << 11);
        let Estimate { score, levels: [down, up] } = self.estimate;
        u64::from(self.score as u16)
            | (score as u64 & 0xfff) << 16
            | u64::from(down) << 28
            | u64::from(up) << 33
            | best.unwrap_or(0) << 38
            | (self.depth as u64) << 49
            | (self.bound as u64) << 56
            | u64::from(age) << 58
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        let field = |first: u32, width: u32| bits >> first & ((1 << width) - 1);
        Self {
            score: (bits as i16).into(),
            estimate: Estimate {
                score: (bits as i32) << 4 >> 20,
                levels: [field(28, 5) as u8, field(33, 5) as u8],
            },
            best: (field(38, 11) as usize).checked_sub(1),
            depth: field(49, 7) as i32,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][field(56, 2) as usize],
        }
    }
}

/// The key is stored XORed with the data, so a slot that two threads wrote at once matches no
/// position (Hyatt and Mann, ICGA Journal 25, 2002).
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// Its key and its data.
    #[inline]
    fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline]
    fn store(&self, key: u64, data: u64) {
        self.data.store(data, Relaxed);
        self.check.store(key ^ data, Relaxed);
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; WAYS]);

pub struct Table {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

impl Table {
    /// A table of so many `bytes`, or as near to that as the system grants.
    pub fn new(bytes: usize) -> Self {
        let (mut buckets, mut count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        while count > 1 && buckets.try_reserve_exact(count).is_err() {
            count /= 2;
        }
        buckets.resize_with(count, Bucket::default);
        Self { buckets, age: AtomicU8::new(0) }
    }

    pub fn clear(&self) {
        self.buckets.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.store(0, 0));
        self.age.store(0, Relaxed);
    }

    /// Lets the entries of earlier searches give way to those of the next.
    pub fn grow_older(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// The share of the slots that the latest search has written, judged by a sample.
    pub fn fullness(&self) -> f32 {
        let sample = &self.buckets[..self.buckets.len().min(250)];
        let slots = sample.iter().flat_map(|bucket| &bucket.0).map(Slot::load);
        let fresh = slots.filter(|&(key, data)| key != 0 && self.staleness(data) == 0);
        fresh.count() as f32 / (WAYS * sample.len()) as f32
    }

    #[inline]
    fn staleness(&self, data: u64) -> i32 {
        (self.age.load(Relaxed).wrapping_sub((data >> 58) as u8) % AGES).into()
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        // Multiplying spreads the keys of a game whose hash leaves the upper bits alike.
        let spread = u128::from(key.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        ((spread * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Slot; WAYS] {
        &self.buckets[self.place(key)].0
    }

    /// Starts to bring a position's entry into the cache.
    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.place(key));
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let found = self.bucket(key).iter().map(Slot::load).find(|&(own, _)| own == key);
        found.map(|(_, data)| Entry::unpack(data))
    }

    /// Replaces the position's own entry unless that is much deeper, or else the least useful one.
    #[inline]
    pub(super) fn put(&self, key: u64, mut entry: Entry) {
        let worth = |slot: &&Slot| match slot.load() {
            (own, _) if own == key => i32::MIN,
            (0, _) => i32::MIN + 1,
            (_, data) => Entry::unpack(data).depth - 4 * self.staleness(data),
        };
        let slot = self.bucket(key).iter().min_by_key(worth).expect("a bucket has slots");
        let (own, data) = slot.load();
        if own == key {
            let old = Entry::unpack(data);
            entry.best = entry.best.or(old.best);
            let is_shallow = entry.depth + 4 <= old.depth && self.staleness(data) == 0;
            if entry.bound == Bound::None || (is_shallow && entry.bound != Bound::Exact) {
                entry = Entry { best: entry.best, ..old };
            }
        }
        slot.store(key, entry.pack(self.age.load(Relaxed)));
    }
}

#[cfg(test)]
mod tests {
    use super::{Bound, Entry, Estimate};

    #[test]
    fn an_entry_keeps_the_extremes_of_every_field() {
        let entry = |sign: i32, level, depth, best, bound| Entry {
            score: sign * 30_001,
            bound,
            depth,
            estimate: Estimate { score: sign * -1600, levels: [level, 31 - level] },
            best,
        };
        for entry in
            [entry(1, 0, 0, None, Bound::Exact), entry(-1, 31, 120, Some(2046), Bound::None)]
        {
            assert_eq!([0, 63].map(|age| Entry::unpack(entry.pack(age))), [entry; 2]);
        }
        assert_eq!(
            Entry::unpack(entry(1, 0, 0, Some(2047), Bound::Lower).pack(0)),
            entry(1, 0, 0, None, Bound::Lower)
        );
    }
}

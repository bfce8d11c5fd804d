//! Lists of rows of one table: a bag for each position, or for each move.

/// Takes the rows of one move after another. Training lists them, and play sums them at once.
pub trait MoveSink {
    /// Adds a bias to the open move if it is `wanted`. The row must exist either way.
    fn bias_if(&mut self, wanted: bool, row: usize);

    #[inline(always)]
    fn bias(&mut self, row: usize) {
        self.bias_if(true, row);
    }

    /// Ends the open move, which has these keys.
    fn close<const N: usize>(&mut self, keys: [usize; N]);
}

/// The keys and the biases.
impl MoveSink for (&mut Bags, &mut Bags) {
    #[inline(always)]
    fn bias_if(&mut self, wanted: bool, row: usize) {
        self.1.push_if(wanted, row);
    }

    #[inline(always)]
    fn close<const N: usize>(&mut self, keys: [usize; N]) {
        self.0.append(N).copy_from_slice(&keys.map(|row| row as u16));
        self.0.close();
        self.1.close();
    }
}

#[derive(Clone, Debug, Default)]
pub struct Bags {
    /// The first `len` are in use. The rest let a row be written before it is known to be wanted.
    rows: Vec<u16>,
    len: usize,
    ends: Vec<u32>,
}

impl Bags {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.ends.clear();
    }

    /// Adds a row to the open bag.
    #[inline(always)]
    pub(super) fn push(&mut self, row: usize) {
        self.push_if(true, row);
    }

    /// The same if `wanted`, without a branch that the processor could mispredict.
    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, row: usize) {
        let len = self.len;
        match self.rows.get_mut(len) {
            Some(slot) => *slot = row as u16,
            None => self.grow(row),
        }
        self.len = len + usize::from(wanted);
    }

    /// Adds so many rows to the open bag, for the caller to fill in.
    #[inline(always)]
    pub(super) fn append(&mut self, count: usize) -> &mut [u16] {
        let (first, end) = (self.len, self.len + count);
        if self.rows.len() < end {
            self.rows.resize(2 * end, 0);
        }
        self.len = end;
        &mut self.rows[first..end]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, row: usize) {
        self.rows.resize(2 * self.len + 256, row as u16);
    }

    /// Ends the open bag.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        self.ends.push(self.len as u32);
    }

    /// The rows of all the bags.
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.len]
    }

    /// How many bags there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.rows[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

//! The kernels. They use plain loops, as a closure might be compiled without the instruction set.

use super::vector::{LANES, Lanes, Vector};
use super::{Dense, Key, Level, Line, Network, STEPS, Simd, Units};
use crate::{Bags, Changes, WIDTH_STEP};

/// The vectors in a block of hidden units.
const WIDE: usize = WIDTH_STEP / LANES;

/// Defines a method of [`Simd`] whose body is compiled for every instruction set, with `V` as its
/// [`Vector`].
macro_rules! kernel {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $type:ty),*) $(-> $out:ty)? $body:block) => {
        impl Simd {
            $(#[$doc])*
            #[inline]
            $vis fn $name(self, $($arg: $type),*) $(-> $out)? {
                #[inline(always)]
                fn body<V: Vector>($($arg: $type),*) $(-> $out)? $body

                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx2")]
                fn avx2($($arg: $type),*) $(-> $out)? {
                    body::<super::x86::Avx2>($($arg),*)
                }

                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx512bw")]
                fn avx512($($arg: $type),*) $(-> $out)? {
                    body::<super::x86::Avx512>($($arg),*)
                }

                match self.0 {
                    Level::Portable => body::<Lanes>($($arg),*),
                    // SAFETY: a `Simd` holds this level only if AVX2 was detected.
                    #[cfg(target_arch = "x86_64")]
                    Level::Avx2 => unsafe { avx2($($arg),*) },
                    // SAFETY: a `Simd` holds this level only if AVX-512BW was detected.
                    #[cfg(target_arch = "x86_64")]
                    Level::Avx512 => unsafe { avx512($($arg),*) },
                }
            }
        }
    };
}

/// The sum of some rows of a table that is `width` wide, over `N` vectors from column `first`.
#[inline(always)]
fn sum_rows<V: Vector, const N: usize>(
    table: &[f32],
    width: usize,
    first: usize,
    rows: &[u16],
) -> [V; N] {
    let mut sums = [V::splat(0.0); N];
    for &row in rows {
        let cells = &table[usize::from(row) * width + first..][..N * LANES];
        for (sum, lanes) in sums.iter_mut().zip(cells.as_chunks().0) {
            *sum = sum.add(V::load(lanes));
        }
    }
    sums
}

/// Adds or subtracts some rows, which lie `stride` apart in `table`. Sums wrap round, so that taking a
/// row out always undoes putting it in.
#[inline(always)]
fn add_rows<const ADD: bool>(
    sums: &mut [i16; WIDTH_STEP],
    (table, stride): (&[Units], usize),
    rows: &[u16],
) {
    for &row in rows {
        for (sum, &term) in sums.iter_mut().zip(&table[usize::from(row) * stride].0) {
            *sum = if ADD { sum.wrapping_add(term) } else { sum.wrapping_sub(term) };
        }
    }
}

kernel! {
    /// The dense layer on the rectified sum of `rows` and `placed`, which is first brought up to date.
    /// Most units are below zero, and cost it nothing.
    pub(crate) fn propagate(network: &Network, placed: &mut [Units], changes: &Changes, rows: &[u16]) -> Dense {
        let (blocks, bias) = (network.dense.as_chunks::<WIDTH_STEP>().0, &network.dense_bias);
        let mut outputs = [V::load(&bias[0].0), V::load(&bias[1].0), V::load(&bias[2].0)];
        for (block, (weights, placed)) in blocks.iter().zip(placed).enumerate() {
            let table = (&network.hidden[block..], blocks.len());
            let mut sums = placed.0;
            add_rows::<false>(&mut sums, table, changes.removed.rows());
            add_rows::<true>(&mut sums, table, changes.added.rows());
            placed.0 = sums;
            add_rows::<true>(&mut sums, table, rows);
            let mut units = [0.0; WIDTH_STEP];
            for (unit, sum) in units.iter_mut().zip(sums) {
                *unit = f32::from(sum);
            }
            for (units, weights) in units.as_chunks::<64>().0.iter().zip(weights.as_chunks::<64>().0) {
                let mut active = 0_u64;
                for (index, lanes) in units.as_chunks().0.iter().enumerate() {
                    active |= u64::from(V::load(lanes).positive()) << (index * LANES);
                }
                while active != 0 {
                    let unit = active.trailing_zeros() as usize;
                    active &= active - 1;
                    for (output, weights) in outputs.iter_mut().zip(&weights[unit]) {
                        *output = output.add(V::splat(units[unit]).mul(V::load(&weights.0)));
                    }
                }
            }
        }
        [Line(outputs[0].store()), Line(outputs[1].store()), Line(outputs[2].store())]
    }
}

kernel! {
    /// The dot product of the rectified `units` with `weights`.
    pub(crate) fn project(units: &Line, weights: &Lanes) -> f32 {
        V::load(&units.0).relu().mul(V::load(weights)).total()
    }
}

kernel! {
    /// Adds to each logit the dot product of `query` with its key.
    pub(crate) fn match_keys(query: &Line, keys: &[Key], logits: &mut [f32]) {
        let query = V::load(&query.0).mul(V::splat(1.0 / STEPS));
        for (logit, key) in logits.iter_mut().zip(keys) {
            let mut lanes = [0.0; LANES];
            for (lane, &number) in lanes.iter_mut().zip(&key.0) {
                *lane = f32::from(number);
            }
            *logit += query.mul(V::load(&lanes)).total();
        }
    }
}

kernel! {
    /// Appends the sum of each bag's rows. The table is `width` wide.
    pub fn gather(table: &[f32], width: usize, bags: &Bags, sums: &mut Vec<f32>) {
        for rows in bags.iter() {
            if width.is_multiple_of(WIDTH_STEP) {
                for first in (0..width).step_by(WIDTH_STEP / 2) {
                    for sum in sum_rows::<V, { WIDE / 2 }>(table, width, first, rows) {
                        sums.extend_from_slice(&sum.store());
                    }
                }
            } else if width.is_multiple_of(LANES) {
                for first in (0..width).step_by(LANES) {
                    sums.extend_from_slice(&sum_rows::<V, 1>(table, width, first, rows)[0].store());
                }
            } else {
                for column in 0..width {
                    let cells = rows.iter().map(|&row| table[usize::from(row) * width + column]);
                    sums.push(cells.sum());
                }
            }
        }
    }
}

kernel! {
    /// The transpose of [`Simd::gather`]: adds each bag's row of `sums` to its rows of `table`.
    pub fn scatter(table: &mut [f32], width: usize, bags: &Bags, sums: &[f32]) {
        for (rows, sum) in bags.iter().zip(sums.chunks_exact(width)) {
            let (terms, last_terms) = sum.as_chunks();
            for &row in rows {
                let (cells, last_cells) = table[usize::from(row) * width..][..width].as_chunks_mut();
                for (cells, terms) in cells.iter_mut().zip(terms) {
                    *cells = V::load(cells).add(V::load(terms)).store();
                }
                for (cell, term) in last_cells.iter_mut().zip(last_terms) {
                    *cell += term;
                }
            }
        }
    }
}

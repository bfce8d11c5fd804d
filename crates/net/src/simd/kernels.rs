//! The kernels. They use plain loops, as a closure might be compiled without the instruction set.

use super::vector::{LANES, Lanes, Vector};
use super::{Level, Simd};
use crate::{Bags, HIDDEN, QUERY};

/// The vectors in a row of the hidden layer. A row of the policy's keys is one.
const WIDE: usize = HIDDEN / LANES;

/// Defines a method of [`Simd`] whose body is compiled for every instruction set, with `V` as its
/// [`Vector`].
macro_rules! kernel {
    ($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) $(-> $out:ty)? $body:block) => {
        impl Simd {
            $(#[$doc])*
            #[inline]
            pub fn $name(self, $($arg: $type),*) $(-> $out)? {
                #[inline(always)]
                fn body<V: Vector>($($arg: $type),*) $(-> $out)? $body

                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx2")]
                fn avx2($($arg: $type),*) $(-> $out)? {
                    body::<super::x86::Avx2>($($arg),*)
                }

                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx512f")]
                fn avx512($($arg: $type),*) $(-> $out)? {
                    body::<super::x86::Avx512>($($arg),*)
                }

                match self.0 {
                    Level::Portable => body::<Lanes>($($arg),*),
                    // SAFETY: a `Simd` holds this level only if AVX2 was detected.
                    #[cfg(target_arch = "x86_64")]
                    Level::Avx2 => unsafe { avx2($($arg),*) },
                    // SAFETY: a `Simd` holds this level only if AVX-512F was detected.
                    #[cfg(target_arch = "x86_64")]
                    Level::Avx512 => unsafe { avx512($($arg),*) },
                }
            }
        }
    };
}

/// The sum of some rows of a table that is `N` vectors wide.
#[inline(always)]
fn sum_rows<V: Vector, const N: usize>(table: &[f32], rows: &[u16]) -> [V; N] {
    let table: &[[Lanes; N]] = table.as_chunks().0.as_chunks().0;
    let mut sums = [V::splat(0.0); N];
    for &row in rows {
        for (sum, lanes) in sums.iter_mut().zip(&table[usize::from(row)]) {
            *sum = sum.add(V::load(lanes));
        }
    }
    sums
}

kernel! {
    /// Sets `hidden` to the rectified sum of `rows`.
    fn activate(table: &[f32], rows: &[u16], hidden: &mut [f32; HIDDEN]) {
        for (lanes, sum) in hidden.as_chunks_mut().0.iter_mut().zip(sum_rows::<V, WIDE>(table, rows)) {
            *lanes = sum.relu().store();
        }
    }
}

kernel! {
    /// One output of a dense layer.
    fn project(hidden: &[f32; HIDDEN], weights: &[f32; HIDDEN]) -> f32 {
        let mut sum = V::splat(0.0);
        for (units, weights) in hidden.as_chunks().0.iter().zip(weights.as_chunks().0) {
            sum = sum.add(V::load(units).mul(V::load(weights)));
        }
        sum.total()
    }
}

kernel! {
    /// The policy's query. `weights` has a row for each hidden unit.
    fn query(hidden: &[f32; HIDDEN], weights: &[f32], bias: &[f32; QUERY]) -> [f32; QUERY] {
        // Four running sums, so that each addition need not wait for the one before.
        let mut sums = [V::splat(0.0); 4];
        let rows: &[[Lanes; 4]] = weights.as_chunks().0.as_chunks().0;
        for (units, rows) in hidden.as_chunks::<4>().0.iter().zip(rows) {
            for (part, sum) in sums.iter_mut().enumerate() {
                *sum = sum.add(V::splat(units[part]).mul(V::load(&rows[part])));
            }
        }
        sums[0].add(sums[1]).add(sums[2].add(sums[3])).add(V::load(bias)).store()
    }
}

kernel! {
    /// Appends, for each bag, the dot product of `query` with the sum of its keys.
    fn match_keys(query: &[f32; QUERY], table: &[f32], bags: &Bags, logits: &mut Vec<f32>) {
        let query = V::load(query);
        for rows in bags.iter() {
            let [key] = sum_rows::<V, 1>(table, rows);
            logits.push(query.mul(key).total());
        }
    }
}

kernel! {
    /// Appends the sum of each bag's rows. The table is `width` wide.
    fn gather(table: &[f32], width: usize, bags: &Bags, sums: &mut Vec<f32>) {
        for rows in bags.iter() {
            match width {
                HIDDEN => {
                    for sum in sum_rows::<V, WIDE>(table, rows) {
                        sums.extend_from_slice(&sum.store());
                    }
                }
                QUERY => sums.extend_from_slice(&sum_rows::<V, 1>(table, rows)[0].store()),
                _ => {
                    for column in 0..width {
                        let cells = rows.iter().map(|&row| table[usize::from(row) * width + column]);
                        sums.push(cells.sum());
                    }
                }
            }
        }
    }
}

kernel! {
    /// The transpose of [`Simd::gather`]: adds each bag's row of `sums` to its rows of `table`.
    fn scatter(table: &mut [f32], width: usize, bags: &Bags, sums: &[f32]) {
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

//! The arithmetic kernels, compiled once for each instruction set and chosen at run time.
//!
//! Each kernel is written once, over fixed-width arrays, and the compiler vectorises it. Rust never
//! reorders or fuses floating-point operations, so every instruction set gives the same bits.

#![allow(unsafe_code, reason = "calling a function with `target_feature` is unsafe")]

use crate::{Bags, HIDDEN, QUERY};

const LANES: usize = 16;

/// An instruction set that this processor has. Only detection can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    /// Every usable instruction set, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, is_x86_feature_detected!("avx512f")),
        ];
        levels.into_iter().filter_map(|(level, usable)| usable.then_some(Self(level)))
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    pub fn name(self) -> &'static str {
        ["portable", "avx2", "avx512"][self.0 as usize]
    }
}

/// Defines a method of [`Simd`] whose body is compiled for every instruction set.
macro_rules! kernel {
    ($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) $(-> $out:ty)? $body:block) => {
        impl Simd {
            $(#[$doc])*
            #[inline]
            pub fn $name(self, $($arg: $type),*) $(-> $out)? {
                #[inline(always)]
                fn portable($($arg: $type),*) $(-> $out)? $body

                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx2")]
                fn avx2($($arg: $type),*) $(-> $out)? {
                    portable($($arg),*)
                }

                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx512f")]
                fn avx512($($arg: $type),*) $(-> $out)? {
                    portable($($arg),*)
                }

                match self.0 {
                    Level::Portable => portable($($arg),*),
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

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N]) {
    for lane in 0..N {
        sum[lane] += row[lane];
    }
}

#[inline(always)]
fn sum_rows<const N: usize>(table: &[f32], rows: &[u16]) -> [f32; N] {
    let table = table.as_chunks().0;
    let mut sum = [0.0; N];
    for &row in rows {
        add(&mut sum, &table[usize::from(row)]);
    }
    sum
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    // Without this barrier the compiler works back from the last additions, and vectorises the
    // whole kernel two lanes wide.
    let mut lanes = std::hint::black_box(lanes);
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}

kernel! {
    /// Sets `hidden` to the rectified sum of `rows`.
    fn activate(table: &[f32], rows: &[u16], hidden: &mut [f32; HIDDEN]) {
        let sum = sum_rows::<HIDDEN>(table, rows);
        for lane in 0..HIDDEN {
            hidden[lane] = if sum[lane] > 0.0 { sum[lane] } else { 0.0 };
        }
    }
}

kernel! {
    /// One output of a dense layer.
    fn project(hidden: &[f32; HIDDEN], weights: &[f32; HIDDEN]) -> f32 {
        dot(hidden, weights)
    }
}

kernel! {
    /// The policy's query. `weights` has a row for each hidden unit.
    fn query(hidden: &[f32; HIDDEN], weights: &[f32], bias: &[f32; QUERY]) -> [f32; QUERY] {
        // Four running sums, so that each addition need not wait for the one before.
        let mut sums = [*bias, [0.0; QUERY], [0.0; QUERY], [0.0; QUERY]];
        for (units, rows) in hidden.as_chunks::<4>().0.iter().zip(weights.as_chunks::<QUERY>().0.as_chunks::<4>().0) {
            for part in 0..4 {
                for lane in 0..QUERY {
                    sums[part][lane] += units[part] * rows[part][lane];
                }
            }
        }
        let [mut query, rest @ ..] = sums;
        for sum in &rest {
            add(&mut query, sum);
        }
        query
    }
}

kernel! {
    /// Appends, for each bag, the dot product of `query` with the sum of its keys.
    fn match_keys(query: &[f32; QUERY], table: &[f32], bags: &Bags, logits: &mut Vec<f32>) {
        for rows in bags.iter() {
            logits.push(dot(query, &sum_rows(table, rows)));
        }
    }
}

kernel! {
    /// Appends the sum of each bag's rows. The table is `width` wide.
    fn gather(table: &[f32], width: usize, bags: &Bags, sums: &mut Vec<f32>) {
        for rows in bags.iter() {
            match width {
                HIDDEN => sums.extend(&sum_rows::<HIDDEN>(table, rows)),
                QUERY => sums.extend(&sum_rows::<QUERY>(table, rows)),
                _ => {
                    for column in 0..width {
                        sums.push(rows.iter().map(|&row| table[usize::from(row) * width + column]).sum());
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
            for &row in rows {
                let row = usize::from(row);
                match width {
                    HIDDEN => add::<HIDDEN>(&mut table.as_chunks_mut().0[row], &sum.as_chunks().0[0]),
                    QUERY => add::<QUERY>(&mut table.as_chunks_mut().0[row], &sum.as_chunks().0[0]),
                    _ => table[row * width..].iter_mut().zip(sum).for_each(|(cell, term)| *cell += term),
                }
            }
        }
    }
}

kernel! {
    /// Moves `average` toward `latest` by the fraction `rate`.
    fn blend(average: &mut [f32], latest: &[f32], rate: f32) {
        for (average, latest) in average.iter_mut().zip(latest) {
            *average += rate * (latest - *average);
        }
    }
}

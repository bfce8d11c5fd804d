//! The arithmetic kernels, compiled once for each instruction set and chosen at run time.
//!
//! Each kernel is written once, over vectors of 16 numbers. Every instruction set does the same
//! additions and multiplications in the same order, with none fused, so all give the same bits.

#![allow(
    unsafe_code,
    reason = "SIMD intrinsics need instructions that only detection can vouch for"
)]

mod kernels;
#[deny(unsafe_code)]
mod network;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::{QUERY, WIDTH_STEP};
pub use network::{Network, STEPS};

/// One vector, on a cache line of its own.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Line(pub vector::Lanes);

/// The outputs of the dense layer: the query, the second layer, and a value for each head with the spreads
/// after them.
pub(crate) type Dense = [Line; 3];

/// As many hidden units as the registers hold at once.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Units(pub [i16; WIDTH_STEP]);

/// One move's key, in the same steps.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Key(pub [i16; QUERY]);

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
            (Level::Avx512, is_x86_feature_detected!("avx512bw")),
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

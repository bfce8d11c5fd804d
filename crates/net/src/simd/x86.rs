//! Vectors in AVX2 and AVX-512 registers.
//!
//! Every `unsafe` block here rests on one fact: these types are named only by the `kernel!` macro,
//! in functions that it calls once their instruction set has been detected. The transmutes are
//! between 64 bytes of plain `f32`s.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{Lanes, Vector};

#[derive(Clone, Copy)]
pub(super) struct Avx2([__m256; 2]);

impl Vector for Avx2 {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        Self(unsafe { transmute::<Lanes, [__m256; 2]>(*lanes) })
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        unsafe {
            Self([_mm256_add_ps(self.0[0], other.0[0]), _mm256_add_ps(self.0[1], other.0[1])])
        }
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        unsafe {
            Self([_mm256_mul_ps(self.0[0], other.0[0]), _mm256_mul_ps(self.0[1], other.0[1])])
        }
    }

    #[inline(always)]
    fn relu(self) -> Self {
        unsafe {
            let zero = _mm256_setzero_ps();
            Self([_mm256_max_ps(self.0[0], zero), _mm256_max_ps(self.0[1], zero)])
        }
    }

    #[inline(always)]
    fn positive(self) -> u16 {
        unsafe {
            let zero = _mm256_setzero_ps();
            let low = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(self.0[0], zero));
            let high = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(self.0[1], zero));
            (low | high << 8) as u16
        }
    }

    #[inline(always)]
    fn total(self) -> f32 {
        unsafe {
            let eight = _mm256_add_ps(self.0[0], self.0[1]);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512);

impl Vector for Avx512 {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        Self(unsafe { transmute::<Lanes, __m512>(*lanes) })
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm512_add_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(unsafe { _mm512_mul_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn relu(self) -> Self {
        Self(unsafe { _mm512_max_ps(self.0, _mm512_setzero_ps()) })
    }

    #[inline(always)]
    fn positive(self) -> u16 {
        unsafe { _mm512_cmp_ps_mask::<_CMP_GT_OQ>(self.0, _mm512_setzero_ps()) }
    }

    /// AVX-512 includes AVX2.
    #[inline(always)]
    fn total(self) -> f32 {
        Avx2::load(&self.store()).total()
    }
}

//! Using the instructions of a newer processor from a binary that runs on any.

/// Runs `work` with the instructions that count and find bits, if the processor has them. Only what
/// is inlined into `work` gains, so mark the closure `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn accelerated<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}

/// Evaluates `work` as [`accelerated`] does, with a constant for [`crate::Bitboard::fit`] that says
/// whether a [`crate::Geometry`] is narrow.
#[macro_export]
macro_rules! specialised {
    ($geometry:expr, $narrow:ident => $work:expr) => {
        if $geometry.area() <= $crate::Bitboard::NARROW {
            const $narrow: bool = true;
            $crate::accelerated(
                #[inline(always)]
                || $work,
            )
        } else {
            const $narrow: bool = false;
            $crate::accelerated(
                #[inline(always)]
                || $work,
            )
        }
    };
}

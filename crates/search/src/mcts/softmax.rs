//! Turning logits into weights.

/// e to the power of `x`, for `x` of 0 or less, to five digits. Plain arithmetic gives the same bits
/// everywhere, and the compiler does several at once.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest integer in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let power = if x > -80.0 { x } else { -80.0 } * std::f32::consts::LOG2_E;
    let whole = power + ROUNDER;
    let rest = (power - (whole - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0
        + rest
            * (1.0
                + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(whole.to_bits() << 23))
}

/// Replaces the contents of `shares` with the softmax of `logits` times `sharpness`.
#[inline]
pub(super) fn softmax(logits: &[f32], sharpness: f32, shares: &mut Vec<f32>) {
    let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
    shares.clear();
    shares.extend(logits.iter().map(|logit| exp((logit - top) * sharpness)));
    let scale = 1.0 / shares.iter().sum::<f32>();
    shares.iter_mut().for_each(|share| *share *= scale);
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_has_five_digits() {
        for x in (0..8000).map(|step| step as f32 / -100.0) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 2e-5, "{x}");
        }
    }
}

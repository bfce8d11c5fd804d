//! Every constant of alpha-beta search that can be tuned, with its range, and the kinds of pruning.
//!
//! `scripts/tune.py` tunes them across games. Margins are in the units of a score, and a move's *gap*
//! is how far its logit lies below the best move's. A position's *spreads* are how far the evaluator expects
//! a search to move its score, down and up.

/// Which moves and positions a search may pass over. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pruning {
    /// Every line is searched to the full depth.
    None,
    /// Moves that the policy dislikes are searched less deeply, or not at all.
    Policy,
    /// A position far above or below the window is taken to stay there, which assumes that it
    /// doesn't hurt to have the move.
    Value,
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident: $value:literal in $low:literal..=$high:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tunables {
            $($(#[$doc])* pub(super) $name: f32,)*
        }

        impl Tunables {
            pub const DEFAULT: Self = Self { $($name: $value,)* };

            /// Sets the one with this name.
            pub fn set(&mut self, name: &str, value: f32) -> Result<(), String> {
                let (field, low, high) = match name {
                    $(stringify!($name) => (&mut self.$name, $low, $high),)*
                    _ => return Err(format!("there is no tunable `{name}`")),
                };
                if !(low..=high).contains(&value) {
                    return Err(format!("`{name}` goes from {low} to {high}"));
                }
                *field = value;
                Ok(())
            }
        }
    };
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration: 11.8 in 3.0..=40.0,
    /// The logits that a full history count adds to a move.
    history_weight: 1.58 in 0.0..=4.0,
    /// How far a cutoff moves the history counts, for each ply of depth.
    history_rate: 0.106 in 0.002..=0.12,
    /// The share of a correction that is added to an estimate, and how far each ply of depth moves one.
    correction_weight: 0.7 in 0.0..=2.0,
    correction_rate: 0.03 in 0.0..=0.12,
    /// Doubt: the share that is taken off what a quiet move seems to gain, and off what a capture or
    /// promotion seems to gain or lose. A change beyond `doubt_most` is doubted no further.
    doubt_quiet: 0.3 in 0.0..=0.9,
    doubt_tactical: 0.25 in 0.0..=0.9,
    doubt_most: 60.0 in 0.0..=200.0,
    /// Reverse futility pruning: the margin above beta, the spreads down that it adds, and how each grows
    /// with each ply.
    reverse_futility_base: -24.0 in -80.0..=40.0,
    reverse_futility_ply: 25.0 in 0.0..=60.0,
    reverse_futility_spread: 0.38 in -1.0..=2.0,
    reverse_futility_spread_ply: 0.39 in 0.0..=1.5,
    /// Null move pruning: the margin above beta, and the plies that the reply's search is cut by.
    null_margin: 7.0 in 0.0..=80.0,
    null_reduction: 3.62 in 1.5..=6.0,
    /// Futility pruning of quiet moves: the margin below alpha, the spreads up that it adds, and how each
    /// grows with each ply.
    futility_base: 8.0 in -60.0..=120.0,
    futility_ply: 34.0 in 0.0..=80.0,
    futility_spread: 0.5 in 0.0..=3.0,
    futility_spread_ply: 0.09 in 0.0..=1.5,
    /// The narrowest gap of a move that can be futile.
    futility_gap: 0.47 in 0.0..=4.0,
    /// Late move pruning: the quiet moves that are searched, and their growth with the depth squared.
    late_base: 3.4 in 0.0..=12.0,
    late_growth: 0.511 in 0.1..=3.0,
    /// The widest gap that is searched, and its growth with each ply.
    gap_base: 0.6 in 0.0..=10.0,
    gap_ply: 2.7 in 0.1..=4.0,
    /// Late move reductions, in plies: the least; the factor of ln(depth) × ln(move's number); that of
    /// the gap; and the changes at a cut node, on the principal variation, when not improving, and
    /// for a capture or promotion.
    reduction_base: 0.85 in -1.5..=2.5,
    reduction_late: 0.317 in 0.0..=1.0,
    reduction_gap: 0.49 in 0.0..=1.6,
    reduction_cut: 0.94 in 0.0..=2.5,
    reduction_pv: 0.0433 in 0.0..=2.5,
    reduction_worsening: 0.806 in 0.0..=1.5,
    reduction_tactical: 1.86 in -1.0..=2.5,
    /// The plies by which a move that forces an answer is reduced less.
    reduction_forcing: 0.901 in 0.0..=3.0,
    /// Quiescence: how far a capture's logit must lie above that of a usual best quiet move.
    capture_lead: -1.35 in -5.0..=5.0,
    /// Quiescence: how many answers to a check or the like are tried, and their widest gap.
    answers: 3.5 in 1.0..=6.0,
    answer_gap: 4.66 in 0.0..=6.0,
    /// Quiescence: no capture is tried if alpha lies further off than this margin plus so many spreads up.
    capture_margin: 10.0 in 0.0..=300.0,
    capture_spread: 3.0 in 0.0..=8.0,
    /// A leaf is unsettled if the window is nearer than `unsettled_share` × (spread − least), with one least
    /// for the spread down and one for the spread up.
    unsettled_down: 28.0 in 0.0..=160.0,
    unsettled_up: 70.0 in 0.0..=300.0,
    unsettled_share: 0.6 in 0.0..=3.0,
}

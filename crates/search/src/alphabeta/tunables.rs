//! Every constant of alpha-beta search that can be tuned, with its range, and the kinds of pruning.
//!
//! `scripts/tune.py` tunes them across games. Margins are in the units of a score, and a move's *gap*
//! is how far its logit lies below the best move's.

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
    history_weight: 1.85 in 0.0..=4.0,
    /// How far a cutoff moves the history counts, for each ply of depth.
    history_rate: 0.106 in 0.002..=0.12,
    /// Reverse futility pruning: the margin above beta, and how it grows with each ply.
    reverse_futility_base: -2.3 in -40.0..=40.0,
    reverse_futility_ply: 32.0 in 2.0..=60.0,
    /// Null move pruning: the margin above beta, and the plies that the reply's search is cut by.
    null_margin: 15.8 in 0.0..=80.0,
    null_reduction: 3.62 in 1.5..=6.0,
    /// Futility pruning of quiet moves: the margin below alpha, and how it grows with each ply.
    futility_base: 49.4 in 0.0..=120.0,
    futility_ply: 24.5 in 2.0..=80.0,
    /// The narrowest gap of a move that can be futile.
    futility_gap: 0.441 in 0.0..=4.0,
    /// Late move pruning: the quiet moves that are searched, and their growth with the depth squared.
    late_base: 5.16 in 0.0..=12.0,
    late_growth: 0.511 in 0.1..=3.0,
    /// The widest gap that is searched, and its growth with each ply.
    gap_base: 1.42 in 0.0..=10.0,
    gap_ply: 2.37 in 0.1..=4.0,
    /// Late move reductions, in plies: the least; the factor of ln(depth) × ln(move's number); that of
    /// the gap; and the changes at a cut node, on the principal variation, when not improving, and
    /// for a capture or promotion.
    reduction_base: 0.312 in -1.5..=2.5,
    reduction_late: 0.317 in 0.0..=1.0,
    reduction_gap: 0.549 in 0.0..=1.6,
    reduction_cut: 0.927 in 0.0..=2.5,
    reduction_pv: 0.0433 in 0.0..=2.5,
    reduction_worsening: 0.806 in 0.0..=1.5,
    reduction_tactical: 1.34 in -1.0..=2.5,
    /// The plies by which a move that forces an answer is reduced less.
    reduction_forcing: 0.901 in 0.0..=3.0,
    /// Quiescence: how far a capture's logit must lie above that of a usual best quiet move.
    capture_lead: -1.48 in -5.0..=5.0,
    /// Quiescence: how many answers to a check or the like are tried, and their widest gap.
    answers: 3.69 in 1.0..=6.0,
    answer_gap: 4.66 in 0.0..=6.0,
    /// Quiescence: so far below alpha, no capture is tried.
    capture_margin: 223.0 in 20.0..=500.0,
}

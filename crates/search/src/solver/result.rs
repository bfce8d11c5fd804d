//! Results as whole numbers, and which of them a proof may rest on.

use dasapada_rules::{Actor, Ending, Outcome, Scores, Searchable, Seat};

/// A side's share of the point, in steps of half a percent. A partial win is never taken for a draw
/// or a whole one.
pub(super) type Score = u8;

pub(super) const WIN: Score = 200;
pub(super) const DRAW: Score = WIN / 2;

/// By side. `None` for a position that was refused.
#[inline]
pub(super) fn scores(outcome: Outcome) -> Option<[Score; 2]> {
    let exact = outcome.result().ok()?[Seat::WHITE];
    let rounded = (exact * f32::from(WIN)).round() as Score;
    let first = match exact {
        0.0 | 0.5 | 1.0 => rounded,
        ..0.5 => rounded.clamp(1, DRAW - 1),
        _ => rounded.clamp(DRAW + 1, WIN - 1),
    };
    Some([first, WIN - first])
}

/// The same, unless a repetition might have given another result first. That can happen only while a
/// count runs out, as positions may come again meanwhile.
#[inline]
pub(super) fn scores_on_any_path(game: &impl Searchable, outcome: Outcome) -> Option<[Score; 2]> {
    let is_by_count = matches!(
        outcome.ending,
        Ending::NoProgress | Ending::Countdown | Ending::MoveLimit | Ending::PerpetualCheck
    );
    let may_differ =
        game.repetition_can_win() || (game.repetitions() > 0 && outcome.scores != Scores::DRAW);
    scores(outcome).filter(|_| !(is_by_count && may_differ))
}

pub(super) fn share(score: Score) -> f32 {
    f32::from(score) / f32::from(WIN)
}

/// The side to move.
#[inline]
pub(super) fn side<G: Searchable>(game: &G, position: &G::Position) -> usize {
    match game.actor(position) {
        Actor::Player(mover) => mover.index() % 2,
        Actor::Chance => panic!("the solver needs a game without chance"),
    }
}

//! How many games make intervals as narrow as asked.
//!
//! The rule sees widths and never values, so it can't stop because a figure looks good. It asks for
//! large steps, so that it has few chances to stop on an interval that is narrow by luck.

/// A step multiplies the games by at least this, and at most this.
const STEPS: [f64; 2] = [1.5, 16.0];
/// Games are asked for beyond those that would just do, so that one step is usually enough.
const SPARE: f64 = 1.2;
/// The step while a figure has no interval at all.
const BLIND_STEP: f64 = 4.0;
/// More games are no use once they account for less than this of the target.
const NEGLIGIBLE: f64 = 0.35;
/// Chance alone seldom makes the interval between networks this many times that between games.
const BY_CHANCE: f64 = 1.7;

/// The margin of one interval, in units of the margin that is wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Width {
    /// That of the games that ended.
    pub whole: f64,
    /// What it would be if networks didn't differ.
    pub between_games: f64,
    /// What the games without a result add. More games don't narrow it.
    pub unfinished: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Nothing,
    /// So many times the games.
    Games(f64),
    /// The networks disagree by more than the target, however many games they play.
    Networks,
    /// Too many games have no result, however many are played.
    Endings,
}

impl Need {
    /// What the figures need, all together. `None` is a figure that has no interval yet.
    pub fn of(widths: impl IntoIterator<Item = Option<Width>>) -> Self {
        let each =
            widths.into_iter().map(|width| width.map_or(Self::Games(BLIND_STEP), Self::of_one));
        each.fold(Self::Nothing, |all, one| match (all, one) {
            (Self::Games(a), Self::Games(b)) => Self::Games(a.max(b)),
            (Self::Games(_), _) | (_, Self::Nothing) => all,
            _ => one,
        })
    }

    fn of_one(Width { whole, between_games, unfinished }: Width) -> Self {
        if whole + unfinished <= 1.0 {
            return Self::Nothing;
        }
        // While chance is the larger part, the share of unfinished games is itself too vague to blame.
        let is_blocked = 1.0 - unfinished < NEGLIGIBLE;
        if is_blocked && whole <= unfinished.max(1.0) {
            return Self::Endings;
        }
        let room = if is_blocked { 1.0 } else { 1.0 - unfinished };
        let (whole, between_games) = (whole / room, between_games / room);
        let floor = whole.powi(2) - (BY_CHANCE * between_games).powi(2);
        if between_games < NEGLIGIBLE || (between_games <= 1.0 && floor > 1.0) {
            Self::Networks
        } else {
            Self::Games(SPARE * whole.min(between_games / NEGLIGIBLE).powi(2))
        }
    }

    /// How many games to have in all before the next look, if more than `games`.
    pub fn next_look(self, games: u64) -> Option<u64> {
        let Self::Games(factor) = self else { return None };
        Some((games as f64 * factor.clamp(STEPS[0], STEPS[1])).ceil() as u64)
    }
}

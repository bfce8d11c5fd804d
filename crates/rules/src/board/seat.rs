//! Who plays, and what each of them scores.

use std::ops::Index;

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 4;

/// A seat at the table. Seat 0 is the first player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seat(u8);

impl Seat {
    pub const WHITE: Self = Self(0);
    pub const BLACK: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::WHITE, Self::BLACK];

    #[inline]
    pub fn new(seat: usize) -> Self {
        debug_assert!(seat < MAX_PLAYERS);
        Self(seat as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_PLAYERS
    }

    /// The player so many places later, at a table of `seats`.
    #[inline]
    pub fn after(self, places: usize, seats: usize) -> Self {
        Self::new((self.index() + places) % seats)
    }

    /// The other player of a two-player game.
    #[inline]
    pub fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// How many play, and how their scores are tied together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// Two sides whose scores add up to 1: two players, or four with partners opposite.
    TwoSides { players: usize },
    /// One to four players, each with a score of their own.
    EachAlone { players: usize },
}

impl Seating {
    pub const DUEL: Self = Self::TwoSides { players: 2 };

    #[inline]
    pub fn players(self) -> usize {
        let (Self::TwoSides { players } | Self::EachAlone { players }) = self;
        players
    }

    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        (0..self.players()).map(Seat::new)
    }

    /// The number of parties with interests of their own.
    pub fn sides(self) -> usize {
        match self {
            Self::TwoSides { .. } => 2,
            Self::EachAlone { players } => players,
        }
    }

    #[inline]
    pub fn side(self, player: Seat) -> usize {
        match self {
            Self::TwoSides { .. } => player.index() % 2,
            Self::EachAlone { .. } => player.index(),
        }
    }
}

/// A score for each seat, from 0 (the worst that the game allows) to 1 (the best).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores(pub [f32; MAX_PLAYERS]);

impl Scores {
    pub const DRAW: Self = Self([0.5; MAX_PLAYERS]);

    /// In a game of two sides, `score` for `player`'s side and the rest for the other.
    pub fn split(player: Seat, score: f32) -> Self {
        let own = |seat: usize| seat % 2 == player.index() % 2;
        Self(std::array::from_fn(|seat| if own(seat) { score } else { 1.0 - score }))
    }

    /// The scores of the seats that are taken.
    pub fn of(&self, seating: Seating) -> &[f32] {
        &self.0[..seating.players()]
    }
}

impl Index<Seat> for Scores {
    type Output = f32;
    fn index(&self, player: Seat) -> &f32 {
        &self.0[player.index()]
    }
}

/// What scores stand for, in a game that is played for something that can be counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payoff {
    /// In the plural, to follow a number.
    pub unit: &'static str,
    /// The payoffs that score 0 and 1.
    pub worst: f64,
    pub best: f64,
}

impl Payoff {
    /// Rounded, as scores are kept in single precision.
    pub fn of(self, score: f32) -> f64 {
        (self.of_mean(score.into()) * 1e3).round() / 1e3 + 0.0
    }

    pub fn of_mean(self, score: f64) -> f64 {
        self.worst + score * (self.best - self.worst)
    }

    pub(crate) fn score(self, payoff: f64) -> f32 {
        ((payoff - self.worst) / (self.best - self.worst)) as f32
    }
}

//! The values as the mover sees them.

use dasapada_rules::{MAX_PLAYERS, Seat, Seating};
use dasapada_search::Values;

use crate::Encode;

/// The network's values: the mover's first, then those of the next seats in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoverValues(pub [f32; MAX_PLAYERS]);

impl MoverValues {
    pub fn new(values: Values, mover: Seat, seating: Seating) -> Self {
        Self(std::array::from_fn(|head| values.0[(mover.index() + head) % seating.players()]))
    }

    #[inline]
    pub fn by_seat(self, mover: Seat, seating: Seating) -> Values {
        Values(std::array::from_fn(|seat| match seating {
            Seating::TwoSides { .. } if seat % 2 == mover.index() % 2 => self.0[0],
            Seating::TwoSides { .. } => -self.0[0],
            Seating::EachAlone { players } => self.0[(seat + players - mover.index()) % players],
        }))
    }
}

/// In a game that pays as it goes, the network judges only what is still to come, and its range
/// covers this share of the values'.
const UNBANKED: f32 = 0.5;

impl MoverValues {
    /// What the network should say of a position that is worth `values`.
    pub fn target<G: Encode>(game: &G, position: &G::Position, mut values: Values) -> Self {
        if let Some(banked) = game.banked(position) {
            values = values
                .zip(banked.into(), |all, banked| ((all - banked) / UNBANKED).clamp(-1.0, 1.0));
        }
        Self::new(values, game.viewer(position), game.seating())
    }

    /// What a position is worth, if the network says this of it.
    #[inline]
    pub(crate) fn worth<G: Encode>(self, game: &G, position: &G::Position) -> Values {
        let values = self.by_seat(game.viewer(position), game.seating());
        game.banked(position).map_or(values, |banked| {
            values.zip(banked.into(), |to_come, banked| {
                (banked + UNBANKED * to_come).clamp(-1.0, 1.0)
            })
        })
    }
}

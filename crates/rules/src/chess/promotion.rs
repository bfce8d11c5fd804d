//! Which pieces a pawn may become.

use std::ops::ControlFlow;

use super::generate::Sink;
use super::{ChessGame, Move, Position};
use crate::definition::Promotion;
use crate::document::KeyError;
use crate::{Bitboard, Kind, Kit, Piece, Square};

/// Restrictions on the choice of piece.
#[derive(Default)]
pub(super) struct Limits {
    /// Only a type of which the side has fewer than it started with.
    lost_only: bool,
    /// Only a type of which the side has no promoted piece.
    pub one_of_each: bool,
    /// Types that may not join a friendly one on the same colour.
    other_colour: Vec<Kind>,
    dark: Bitboard,
}

impl Limits {
    pub fn compile(kit: &Kit, promotion: Option<&Promotion>) -> Result<Self, KeyError> {
        let Some(promotion) = promotion else {
            return Ok(Self::default());
        };
        let letters = promotion.other_colour.as_deref().unwrap_or_default();
        Ok(Self {
            lost_only: promotion.lost_only,
            one_of_each: promotion.one_of_each,
            other_colour: kit.read_kinds("promotion.other_colour", letters)?,
            dark: kit.geometry.dark_squares(),
        })
    }

    fn allow(&self, kit: &Kit, position: &Position, piece: Piece, square: Square) -> bool {
        if !self.lost_only && !self.one_of_each && self.other_colour.is_empty() {
            return true;
        }
        let friends = position.board.find(piece);
        let colour = if self.dark.contains(square) { self.dark } else { !self.dark };
        let forbidden = (self.lost_only && friends.len() >= kit.array().find(piece).len())
            || (self.one_of_each && friends.intersects(position.promoted))
            || (self.other_colour.contains(&piece.kind()) && friends.intersects(colour));
        !forbidden
    }
}

impl ChessGame {
    /// Gives `mv` once for each piece that the pawn may become. With none, it can't be played.
    pub(super) fn promotions(
        &self,
        position: &Position,
        mv: Move,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        for &kind in self.kit.promotions() {
            if self.limits.allow(&self.kit, position, Piece::new(position.mover, kind), mv.to) {
                sink.single(Move { promotion: Some(kind), ..mv })?;
            }
        }
        ControlFlow::Continue(())
    }
}

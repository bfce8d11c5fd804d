//! What the network sees. Every input is derived from the rules, and none holds a piece value.

mod activity;
mod bags;
mod chess;
mod chess_moves;
mod common;
mod four_handed;
mod jumping;
mod mechanisms;
mod pawns;
mod race;
mod royal;
mod scan;
mod view;

use dasapada_rules::{BoardGame, Seat};

pub use bags::Bags;

use crate::Layout;

/// A family of games that can be shown to a network.
pub trait Encode: BoardGame {
    /// Where each block of inputs starts, for one game.
    type Encoder: AsRef<Layout> + Send + Sync;
    /// What encoding a position finds out that encoding its moves needs too.
    type Scan: Default + Send;

    fn encoder(&self) -> Self::Encoder;

    /// From whose side the position is shown: the mover's, or at a throw the thrower's.
    fn viewer(&self, position: &Self::Position) -> Seat;

    /// Adds one bag to each of `hidden` and `direct`.
    fn encode(
        &self,
        encoder: &Self::Encoder,
        position: &Self::Position,
        scan: &mut Self::Scan,
        hidden: &mut Bags,
        direct: &mut Bags,
    );

    /// Adds a bag for each move to each of `keys` and `biases`. `scan` comes from [`Encode::encode`].
    fn encode_moves(
        &self,
        encoder: &Self::Encoder,
        position: &Self::Position,
        scan: &Self::Scan,
        moves: &[Self::Move],
        keys: &mut Bags,
        biases: &mut Bags,
    );
}

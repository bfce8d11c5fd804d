//! Inputs about royal pieces: where others stand relative to them, and how hemmed in they are.
//!
//! A mating net looks the same all along an edge, which absolute squares can't show.

use dasapada_rules::{Bitboard, Kind, Kit, Player, Square};

use super::Bags;
use super::common::Flags;
use crate::{Layout, Table};

/// Distances beyond this many files or ranks are shown as this.
const FAR: i8 = 5;
/// Left and right are not told apart.
const OFFSETS: usize = ((FAR + 1) * (2 * FAR + 1)) as usize;
/// Counts of flight squares above this are shown as this.
const MAX_FLIGHTS: usize = 8;

pub(super) struct Royal {
    /// By square: its file and rank.
    places: [(i8, i8); Bitboard::CAPACITY],
    piece_offset: usize,
    flights: Flags,
    move_offset: usize,
}

impl Royal {
    pub fn new(kit: &Kit, layout: &mut Layout) -> Self {
        let (geometry, kinds) = (kit.geometry, kit.types().len());
        let mut places = [(0, 0); Bitboard::CAPACITY];
        for square in geometry.squares() {
            places[square.index()] = (geometry.file(square) as i8, geometry.rank(square) as i8);
        }
        Self {
            places,
            piece_offset: layout.add(
                Table::Hidden,
                "piece x offset from enemy royal",
                2 * kinds * OFFSETS,
            ),
            flights: Flags::new(layout, "side x flights", 2 * (MAX_FLIGHTS + 1)),
            move_offset: layout.add(
                Table::MoveKeys,
                "kind x offset of destination from enemy royal",
                kinds * OFFSETS,
            ),
        }
    }

    #[inline]
    fn offset(&self, mover: Player, square: Square, royal: Square) -> usize {
        let [(file, rank), (royal_file, royal_rank)] =
            [square, royal].map(|square| self.places[square.index()]);
        let ahead = if mover == Player::WHITE { rank - royal_rank } else { royal_rank - rank };
        ((ahead.clamp(-FAR, FAR) + FAR) * (FAR + 1) + (file - royal_file).abs().min(FAR)) as usize
    }

    /// The row for a piece, numbered from the mover's view, whose enemy's royal is on `royal`.
    #[inline]
    pub fn piece(&self, mover: Player, piece: usize, square: Square, royal: Square) -> usize {
        self.piece_offset + piece * OFFSETS + self.offset(mover, square, royal)
    }

    /// The key for a move to `to`.
    #[inline]
    pub fn destination(&self, mover: Player, kind: Kind, to: Square, royal: Square) -> usize {
        self.move_offset + kind.index() * OFFSETS + self.offset(mover, to, royal)
    }

    /// `side` is 0 for the mover's royal, and 1 for the opponent's.
    #[inline]
    pub fn set_flights(
        &self,
        side: usize,
        flights: Bitboard,
        hidden: &mut Bags,
        direct: &mut Bags,
    ) {
        self.flights.set(side * (MAX_FLIGHTS + 1) + flights.len().min(MAX_FLIGHTS), hidden, direct);
    }
}

//! The inputs that every board game has.

use dasapada_rules::{Board, GameSpec, Kind, MAX_KINDS, MAX_PLAYERS, Piece, Seat, Square};

use super::Bags;
use super::view::View;
use crate::{Layout, Table};

/// Counts of one piece type above this are shown as this.
const MAX_COUNT: usize = 20;
const CLOCK_BUCKETS: usize = 8;

/// A block that feeds both the hidden layer and the value directly.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    hidden: usize,
    direct: usize,
}

impl Flags {
    pub fn new(layout: &mut Layout, name: &str, rows: usize) -> Self {
        Self {
            hidden: layout.add(Table::Hidden, name, rows),
            direct: layout.add(Table::Direct, name, rows),
        }
    }

    #[inline(always)]
    pub fn set(self, flag: usize, hidden: &mut Bags, direct: &mut Bags) {
        hidden.push(self.hidden + flag);
        direct.push(self.direct + flag);
    }
}

pub(super) struct Common {
    pub layout: Layout,
    pub kinds: usize,
    /// 1, 2 or 4. A lone player sees both colours as one.
    players: usize,
    area: usize,
    view: View,
    /// Whether the sides look alike once the board is turned.
    symmetric: bool,
    clock_limit: usize,
    piece_square: usize,
    piece_count: usize,
    material: usize,
    /// Exactly one of these is always on, so they are the layers' biases too.
    clock: Flags,
    second_player: Flags,
    move_to: usize,
    move_from: usize,
}

impl Common {
    pub fn new(spec: &GameSpec) -> Self {
        let (kinds, area) = (spec.types().len(), spec.geometry.area());
        let (mut layout, players) = (Layout::new(spec.seats.seating), spec.seats.seating.players());
        Self {
            piece_square: layout.add(Table::Hidden, "piece x square", players * kinds * area),
            piece_count: layout.add(Table::Hidden, "piece x count", players * kinds * MAX_COUNT),
            material: layout.add(Table::Direct, "piece", players * kinds),
            clock: Flags::new(&mut layout, "clock", CLOCK_BUCKETS),
            second_player: Flags::new(&mut layout, "second player", players - 1),
            move_to: layout.add(Table::MoveKeys, "kind x to", kinds * area),
            move_from: layout.add(Table::MoveKeys, "kind x from", kinds * area),
            layout,
            kinds,
            players,
            area,
            view: View::new(spec),
            symmetric: spec.symmetry().is_some(),
            clock_limit: spec.clock_limit(),
        }
    }

    /// Numbers the mover's piece types first, then those of each next seat.
    #[inline(always)]
    pub fn piece(&self, mover: Seat, piece: Piece) -> usize {
        (piece.player().index().wrapping_sub(mover.index()) & (self.players - 1)) * self.kinds
            + piece.kind().index()
    }

    #[inline(always)]
    pub fn encode<const NARROW: bool>(
        &self,
        board: &Board,
        mover: Seat,
        clock: u16,
        hidden: &mut Bags,
        direct: &mut Bags,
    ) {
        let mut counts = [0_u8; MAX_PLAYERS * MAX_KINDS];
        let piece_on = |square| self.piece(mover, board.piece(square));
        let mut material = direct.append(board.occupied().fit::<NARROW>().len()).iter_mut();
        hidden.extend::<NARROW>(board.occupied(), |square| {
            let piece = piece_on(square);
            counts[piece] += 1;
            if let Some(row) = material.next() {
                *row = (self.material + piece) as u16;
            }
            self.piece_square + piece * self.area + self.view.square(mover, square)
        });
        for (piece, &count) in counts[..self.players * self.kinds].iter().enumerate() {
            let row = self.piece_count + piece * MAX_COUNT + usize::from(count).min(MAX_COUNT) - 1;
            hidden.push_if(count > 0, row);
        }
        let bucket =
            (usize::from(clock) * CLOCK_BUCKETS).checked_div(self.clock_limit).unwrap_or(0);
        self.clock.set(bucket.min(CLOCK_BUCKETS - 1), hidden, direct);
        if !self.symmetric && mover != Seat::WHITE {
            self.second_player.set(mover.index() - 1, hidden, direct);
        }
    }

    /// The key for a move from `from`.
    #[inline(always)]
    pub fn origin(&self, mover: Seat, kind: Kind, from: Square) -> usize {
        self.move_from + kind.index() * self.area + self.view.square(mover, from)
    }

    /// A pass has no rival, and nobody chooses a throw, so any rows will do.
    pub fn encode_only_move(&self, keys: &mut Bags, biases: &mut Bags) {
        keys.push(self.move_to);
        keys.close();
        biases.push(0);
        biases.close();
    }

    /// Completes the bag of keys for one move, given the key of its origin.
    #[inline(always)]
    pub fn encode_move(&self, mover: Seat, kind: Kind, origin: usize, to: Square, keys: &mut Bags) {
        keys.push(self.move_to + kind.index() * self.area + self.view.square(mover, to));
        keys.push(origin);
        keys.close();
    }
}

//! Inputs about pawns in relation to each other: which are passed, isolated, doubled or blocked.

use dasapada_rules::chess::Position;
use dasapada_rules::{Bitboard, BySquare, GameSpec, Geometry, Seat, Square};

use super::Bags;
use super::chess::Side;
use super::royal::{OFFSETS, Royal};
use crate::{Layout, Table};

const RANKS: usize = Geometry::MAX_SIDE;

/// The surroundings of a square, for one player.
#[derive(Clone, Copy, Default)]
struct Outlook {
    next: Bitboard,
    /// The rest of the file.
    ahead: Bitboard,
    /// That, and the same ranks of the next files.
    corridor: Bitboard,
    next_files: Bitboard,
    rank: usize,
}

pub(super) struct Pawns {
    outlooks: Box<[BySquare<Outlook>; 2]>,
    kinds: usize,
    structure: usize,
    passed: usize,
    passed_offset: usize,
    file: usize,
    push: usize,
}

impl Pawns {
    pub fn new(spec: &GameSpec, layout: &mut Layout) -> Self {
        let (geometry, kinds) = (spec.geometry, spec.types().len());
        let mut outlooks = Box::new([BySquare::default(), BySquare::default()]);
        for (player, outlooks) in Seat::BOTH.into_iter().zip(outlooks.iter_mut()) {
            for square in geometry.squares() {
                let rank = spec.relative_rank(player, square);
                let apart = |other| geometry.file(other).abs_diff(geometry.file(square));
                let ranks = |test: &dyn Fn(usize) -> bool| {
                    geometry.squares_where(|other| test(spec.relative_rank(player, other)))
                };
                let [file, next_files] =
                    [0, 1].map(|files| geometry.squares_where(|other| apart(other) == files));
                let beyond = ranks(&|other| other > rank);
                outlooks[square] = Outlook {
                    next: file & ranks(&|other| other == rank + 1),
                    ahead: file & beyond,
                    corridor: (file | next_files) & beyond,
                    next_files,
                    rank,
                };
            }
        }
        let mut block = |name, rows| layout.add(Table::Hidden, name, rows);
        Self {
            outlooks,
            kinds,
            structure: block("side x unopposed x isolated x doubled", 2 * 8),
            passed: block("side x rank of a passed pawn x blocked x stopped", 2 * RANKS * 4),
            passed_offset: block("side x royal x offset of a passed pawn", 2 * 2 * OFFSETS),
            file: block("piece x pawns ahead", 2 * kinds * 4),
            push: layout.add(Table::MoveBiases, "rank of a passed pawn's destination", RANKS),
        }
    }

    #[inline(always)]
    pub fn encode<const NARROW: bool>(
        &self,
        position: &Position,
        side: Side,
        royal: &Royal,
        hidden: &mut Bags,
    ) {
        let (board, Side { number, player, enemies, .. }) = (position.board(), side);
        let (outlooks, pawns) =
            (&self.outlooks[player.index() % 2], position.pawns().fit::<NARROW>());
        let (own, enemy) = (pawns & board.owned(player), pawns & !board.owned(player));
        for square in own.squares::<NARROW>() {
            let outlook = &outlooks[square];
            let flaws = usize::from(!outlook.ahead.intersects(enemy)) * 4
                + usize::from(!outlook.next_files.intersects(own)) * 2
                + usize::from(outlook.ahead.intersects(own));
            hidden.push_if(flaws > 0, self.structure + number * 8 + flaws);
            if outlook.corridor.intersects(enemy) {
                continue;
            }
            let state = usize::from(outlook.next.intersects(board.occupied())) * 2
                + usize::from(outlook.next.intersects(enemies.any));
            hidden.push(self.passed + (number * RANKS + outlook.rank) * 4 + state);
            for (whose, owner) in [player, player.opponent()].into_iter().enumerate() {
                if let Some(at) = position.royal(owner) {
                    let offset = royal.offset(player, square, at);
                    hidden.push(self.passed_offset + (number * 2 + whose) * OFFSETS + offset);
                }
            }
        }
        for square in (board.owned(player) & !own).squares::<NARROW>() {
            let (ahead, kind) = (outlooks[square].ahead, board.piece(square).kind());
            let pawns =
                usize::from(ahead.intersects(own)) * 2 + usize::from(ahead.intersects(enemy));
            hidden.push_if(pawns < 3, self.file + (number * self.kinds + kind.index()) * 4 + pawns);
        }
    }

    /// Whether a pawn of the mover's on `square` would have no enemy pawn to get past.
    #[inline(always)]
    pub fn is_passed<const NARROW: bool>(&self, position: &Position, square: Square) -> bool {
        let mover = position.mover();
        let enemy = position.pawns() & position.board().owned(mover.opponent());
        !self.outlooks[mover.index() % 2][square].corridor.intersects(enemy.fit::<NARROW>())
    }

    /// The bias for a passed pawn's move to `to`.
    #[inline(always)]
    pub fn push(&self, mover: Seat, to: Square) -> usize {
        self.push + self.outlooks[mover.index() % 2][to].rank
    }
}

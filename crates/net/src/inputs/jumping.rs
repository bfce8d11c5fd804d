//! Inputs for the jumping family: which pieces are under threat, and what a move exposes.

use dasapada_rules::jumping::{JumpingGame, Move, Position};
use dasapada_rules::{Bitboard, BoardGame, Game, Seat, accelerated};

use super::common::{Common, Flags};
use super::race::Race;
use super::{Bags, Changes, Encode, MoveSink, Placement};
use crate::{Layout, Table};

/// Counts of threatened or taken pieces from here up are shown alike.
const MANY: usize = 4;

/// In a solitaire, counts of men that can be jumped from here up are shown alike.
const OPEN: usize = 16;

pub struct Encoder {
    common: Common,
    threatened: Flags,
    exchange: Flags,
    taken: usize,
    promotion: usize,
    aftermath: usize,
    race: Option<Race>,
    /// In a solitaire: how many men can be jumped, now and after a move.
    open: Option<(Flags, usize)>,
    /// Whether any piece takes by jumping.
    has_jumps: bool,
}

impl AsRef<Layout> for Encoder {
    fn as_ref(&self) -> &Layout {
        &self.common.layout
    }
}

impl Encoder {
    /// The mover's pieces that can be jumped, then the opponent's.
    #[inline]
    fn threats(&self, game: &JumpingGame, position: &Position, mover: Seat) -> [Bitboard; 2] {
        match (self.has_jumps, game.is_solitaire()) {
            (false, _) => [Bitboard::EMPTY; 2],
            (true, true) => [game.threatened(position, mover), Bitboard::EMPTY],
            (true, false) => accelerated(
                #[inline(always)]
                || [game.threatened(position, mover), game.threatened(position, mover.opponent())],
            ),
        }
    }
}

impl Encode for JumpingGame {
    type Encoder = Encoder;
    type Scan = ();

    fn encoder(&self) -> Encoder {
        let mut common = Common::new(self.spec());
        let (layout, kinds) = (&mut common.layout, common.kinds);
        Encoder {
            threatened: Flags::new(layout, "piece x threatened", 2 * kinds),
            exchange: Flags::new(layout, "own threatened x enemy threatened", MANY * MANY),
            taken: layout.add(Table::MoveBiases, "kind x victim", kinds * kinds),
            promotion: layout.add(Table::MoveBiases, "promotion", 1),
            aftermath: layout.add(
                Table::MoveBiases,
                "kind x exposed x own threatened x enemy threatened",
                kinds * 2 * MANY * MANY,
            ),
            race: self.is_race().then(|| Race::new(layout, kinds)),
            open: self.is_solitaire().then(|| {
                (
                    Flags::new(layout, "men that can be jumped", OPEN),
                    layout.add(Table::MoveBiases, "men that can be jumped next", OPEN),
                )
            }),
            has_jumps: self.spec().types().iter().any(|piece| !piece.jumps.is_empty()),
            common,
        }
    }

    fn viewer(&self, position: &Position) -> Seat {
        position.mover()
    }

    fn place(
        &self,
        encoder: &Encoder,
        position: &Position,
        last: &mut Placement,
        changes: &mut Changes,
    ) {
        encoder.common.place(position.board(), position.mover(), last, changes);
    }

    fn encode(
        &self,
        encoder: &Encoder,
        position: &Position,
        (): &mut (),
        hidden: &mut Bags,
        direct: &mut Bags,
    ) {
        let (board, mover) = (position.board(), position.mover());
        encoder.common.encode(mover, position.clock(), hidden, direct);
        let [own, enemy] = encoder.threats(self, position, mover);
        if let Some(race) = &encoder.race {
            race.encode(self, &encoder.common, position, hidden, direct);
        }
        if let Some((open, _)) = encoder.open {
            open.set(own.len().min(OPEN - 1), hidden, direct);
        }
        for square in own | enemy {
            encoder.threatened.set(
                encoder.common.piece(mover, board.piece(square)),
                hidden,
                direct,
            );
        }
        encoder.exchange.set(
            own.len().min(MANY - 1) * MANY + enemy.len().min(MANY - 1),
            hidden,
            direct,
        );
        hidden.close();
        direct.close();
    }

    fn encode_moves(
        &self,
        encoder: &Encoder,
        position: &Position,
        (): &(),
        moves: &[Move],
        sink: &mut impl MoveSink,
    ) {
        let (board, mover) = (position.board(), position.mover());
        for &mv in moves {
            if mv == Move::PASS {
                encoder.common.encode_only_move(sink);
                continue;
            }
            let kind = board.piece(mv.from).kind();
            for square in mv.taken {
                sink.bias(
                    encoder.taken
                        + kind.index() * encoder.common.kinds
                        + board.piece(square).kind().index(),
                );
            }
            if self.promotion(position, mv).is_some() {
                sink.bias(encoder.promotion);
            }
            let [own, enemy] = match encoder.has_jumps {
                true => encoder.threats(self, &self.play(position, mv), mover),
                false => [Bitboard::EMPTY; 2],
            };
            if let Some(race) = &encoder.race {
                sink.bias(race.gain(self, position, mv));
            }
            if let Some((_, open)) = encoder.open {
                sink.bias(open + own.len().min(OPEN - 1));
            }
            let exposed = kind.index() * 2 + usize::from(own.contains(mv.to));
            sink.bias(
                encoder.aftermath
                    + (exposed * MANY + own.len().min(MANY - 1)) * MANY
                    + enemy.len().min(MANY - 1),
            );
            sink.close([
                encoder.common.destination(mover, kind, mv.to),
                encoder.common.origin(mover, kind, mv.from),
            ]);
        }
    }
}

//! Castling, on any board and from any array.

use std::ops::ControlFlow;

use super::generate::Sink;
use super::{ChessGame, Move, MoveKind, Position};
use crate::definition::Castling;
use crate::document::KeyError;
use crate::{Bitboard, Board, Kit, Piece, Player, Square};

/// One player's castling on one wing.
pub(super) struct Castle {
    /// Its letter in FEN.
    pub letter: char,
    pub king_from: Square,
    king_to: Square,
    pub partner_from: Square,
    pub partner_to: Square,
    /// The squares of king and partner.
    homes: Bitboard,
    /// The squares that no third piece may be on.
    clear: Bitboard,
    /// The squares that the king starts on or crosses.
    crossed: Bitboard,
    player: Player,
}

/// Each wing castles with its outermost partner on the king's rank, if it has one.
pub(super) fn compile(kit: &Kit, castling: Option<&Castling>) -> Result<Vec<Castle>, KeyError> {
    let Some(castling) = castling else {
        return Ok(Vec::new());
    };
    let geometry = kit.geometry;
    let partner = match kit.read_kinds("castling.partner", &castling.partner)?[..] {
        [kind] if !kit[kind].royal && !kit[kind].pawn => kind,
        _ => {
            return Err(KeyError::new(
                "castling.partner",
                "expected one letter, of a piece that is neither royal nor a pawn",
            ));
        }
    };
    if castling.left.to_lowercase() >= castling.right.to_lowercase() {
        return Err(KeyError::new("castling", "the file `left` must come before the file `right`"));
    }
    let stretch = |a: Square, b: Square| {
        (a.min(b).index()..=a.max(b).index()).map(Square::new).collect::<Bitboard>()
    };
    let mut castles = Vec::new();
    for (player, letters) in [(Player::WHITE, ['K', 'Q']), (Player::BLACK, ['k', 'q'])] {
        let is_king =
            |&(_, piece): &(Square, Piece)| piece.player() == player && kit[piece.kind()].royal;
        let Some((king_from, _)) = kit.array().iter().find(is_king) else {
            continue;
        };
        let rank = geometry.rank(king_from);
        let partners = || {
            kit.array()
                .find(Piece::new(player, partner))
                .into_iter()
                .filter(|&square| geometry.rank(square) == rank)
        };
        let wings = [
            (
                "castling.right",
                &castling.right,
                partners().last().filter(|&square| square > king_from),
                -1,
            ),
            (
                "castling.left",
                &castling.left,
                partners().next().filter(|&square| square < king_from),
                1,
            ),
        ];
        for (letter, (key, file, partner_from, inward)) in letters.into_iter().zip(wings) {
            let Some(partner_from) = partner_from else {
                continue;
            };
            let name = format!("{file}{}", rank + 1);
            let king_to =
                geometry.read_square(&name).filter(|_| file.len() == 1).map(|(square, _)| square);
            let Some((king_to, partner_to)) =
                king_to.and_then(|to| Some((to, geometry.offset(to, (inward, 0))?)))
            else {
                let cause = format!(
                    "the king can't castle to file `{file}` of this board; give a file's letter, or set `castling = false`"
                );
                return Err(KeyError::new(key, cause));
            };
            let homes = Bitboard::of(king_from).with(partner_from);
            castles.push(Castle {
                letter,
                king_from,
                king_to,
                partner_from,
                partner_to,
                homes,
                clear: (stretch(king_from, king_to) | stretch(partner_from, partner_to)) & !homes,
                crossed: stretch(king_from, king_to).without(king_to).with(king_from),
                player,
            });
        }
    }
    Ok(castles)
}

impl ChessGame {
    #[inline]
    fn castles_where(&self, test: impl Fn(&Castle) -> bool) -> u8 {
        self.castles
            .iter()
            .enumerate()
            .map(|(number, castle)| u8::from(test(castle)) << number)
            .sum()
    }

    /// The castles whose king and partner stand at home.
    pub(super) fn possible_castles(&self, board: &Board) -> u8 {
        self.castles_where(|castle| {
            castle.homes.into_iter().all(|home| board.get(home) == self.kit.array().get(home))
        })
    }

    /// The castles that survive a move from or onto `touched`.
    #[inline]
    pub(super) fn castles_kept(&self, touched: Bitboard) -> u8 {
        self.castles_where(|castle| !castle.homes.intersects(touched))
    }

    pub(super) fn castling_moves(
        &self,
        position: &Position,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        let board = &position.board;
        let enemies = board.owned(position.mover.opponent());
        for (number, castle) in self.castles.iter().enumerate() {
            if position.castling >> number & 1 == 0
                || castle.player != position.mover
                || castle.clear.intersects(board.occupied())
            {
                continue;
            }
            // On the way the partner is still at home; at the end it no longer shields the king.
            let after = (board.occupied() & !castle.homes).with(castle.partner_to);
            if self.unattacked(position, castle.king_from, castle.crossed) == castle.crossed
                && !self.is_attacked(board, enemies, castle.king_to, after)
            {
                let kind = MoveKind::Castle(number as u8);
                sink.single(Move {
                    from: castle.king_from,
                    to: castle.king_to,
                    promotion: None,
                    kind,
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

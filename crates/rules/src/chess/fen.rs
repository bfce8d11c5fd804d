//! Positions of chess-family games as FEN.

use super::{ChessGame, Position};
use crate::fen::{self, Fields};
use crate::movement::Mode;
use crate::{Bitboard, FenError, Kind, Piece, Square};

impl ChessGame {
    pub(super) fn write_fen(&self, position: &Position) -> String {
        let geometry = self.kit.geometry;
        let placement =
            fen::write_placement(geometry, self.kit.types(), &position.board, position.promoted);
        let rights = self
            .castles
            .iter()
            .enumerate()
            .filter(|(number, _)| position.castling >> number & 1 == 1);
        let castling: String = rights.map(|(_, castle)| castle.letter).collect();
        let mut passed: String =
            position.passed.into_iter().map(|square| geometry.name(square)).collect();
        if !passed.is_empty() && self.passers(position, position.passed).len() > 1 {
            geometry.write_square(position.passer, &mut passed);
        }
        let [castling, passed] =
            [&castling, &passed].map(|field| if field.is_empty() { "-" } else { field });
        let side = fen::side_letter(position.mover);
        format!(
            "{placement} {side} {castling} {passed} {} {}",
            position.clock, position.move_number
        )
    }

    pub(super) fn read_fen(&self, text: &str) -> Result<Position, FenError> {
        let fields = Fields::split(text, 0)?;
        let (board, promoted) =
            fen::read_placement(self.kit.geometry, self.kit.types(), fields.placement)?;
        let mut position =
            self.position(board, fields.mover).map_err(|cause| FenError::new("board", cause))?;
        if self.limits.one_of_each {
            position.promoted = promoted;
        }
        (position.clock, position.move_number) = (fields.clock, fields.move_number);
        if fields.castling != "-" {
            position.castling = self
                .read_castling(&position, fields.castling)
                .map_err(|cause| FenError::new("castling", cause))?;
        }
        if fields.en_passant != "-" {
            self.read_en_passant(&mut position, fields.en_passant)
                .map_err(|cause| FenError::new("en passant", cause))?;
        }
        Ok(position)
    }

    fn read_castling(&self, position: &Position, letters: &str) -> Result<u8, String> {
        let mut rights = 0;
        for letter in letters.chars() {
            let Some(number) = self.castles.iter().position(|castle| castle.letter == letter)
            else {
                let valid: String = self.castles.iter().map(|castle| castle.letter).collect();
                return Err(match valid.is_empty() {
                    true => format!("this game has no castling, so expected `-`, not `{letters}`"),
                    false => format!("expected `-` or letters from `{valid}`, not `{letter}`"),
                });
            };
            if self.possible_castles(&position.board) >> number & 1 == 0 {
                let castle = &self.castles[number];
                let [king, partner] = [castle.king_from, castle.partner_from]
                    .map(|square| self.kit.geometry.name(square));
                return Err(format!(
                    "`{letter}` needs the king on {king} and its partner on {partner}"
                ));
            }
            rights |= 1 << number;
        }
        Ok(rights)
    }

    /// The field lists the squares passed over, and the passer too where they don't identify it.
    fn read_en_passant(&self, position: &mut Position, field: &str) -> Result<(), String> {
        if !self.en_passant {
            return Err(format!("this game has no en passant, so expected `-`, not `{field}`"));
        }
        let (mut listed, mut rest) = (Bitboard::EMPTY, field);
        while !rest.is_empty() {
            let (square, after) = self
                .kit
                .geometry
                .read_square(rest)
                .ok_or(format!("`{rest}` is not a square of this board"))?;
            (listed, rest) = (listed.with(square), after);
        }
        let named = listed & position.board.occupied();
        let passed = listed & !named;
        let passers =
            self.passers(position, passed) & if named.is_empty() { Bitboard::ALL } else { named };
        match (passers.first(), passers.len()) {
            (Some(passer), 1) if !passed.is_empty() && named.len() <= 1 => {
                self.offer_en_passant(position, passed, passer)
            }
            (_, 2..) => {
                return Err(format!(
                    "more than one pawn could have passed over `{field}`: add the square of the one that did"
                ));
            }
            _ => return Err(format!("no pawn can just have passed over `{field}`")),
        }
        Ok(())
    }

    /// The pieces that could just have crossed all of `passed` as pawns.
    fn passers(&self, position: &Position, passed: Bitboard) -> Bitboard {
        let (kit, board, owner) = (&self.kit, &position.board, position.mover.opponent());
        let crossed = |pawn: Piece, to: Square| {
            let mut origins =
                kit.geometry.squares().filter(|&from| !board.occupied().contains(from));
            origins.any(|from| {
                let mut routes = kit.tables.routes(pawn, from, to, Mode::Quiet);
                routes.any(|route| {
                    route.screens == 0
                        && route.is_open(board.occupied())
                        && route.between & passed == passed
                })
            })
        };
        let could_have = |&to: &Square| {
            let now = board.piece(to).kind();
            let promoted =
                kit.promotion_zone(owner).contains(to) && kit.promotions().contains(&now);
            let was = |kind: &Kind| *kind == now || promoted;
            kit.kinds()
                .filter(|&kind| kit[kind].pawn)
                .filter(was)
                .any(|kind| crossed(Piece::new(owner, kind), to))
        };
        board.owned(owner).into_iter().filter(could_have).collect()
    }
}

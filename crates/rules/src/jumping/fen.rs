//! Positions of jumping games as text: FEN, and the PDN form for numbered boards.

use super::{JumpingGame, Position};
use crate::fen::{self, Fields};
use crate::{Bitboard, Board, FenError, Kind, Piece, Player};

impl JumpingGame {
    /// A seventh field counts the plies of a countdown, once there are any.
    pub(super) fn write_fen(&self, position: &Position) -> String {
        let placement = self.kit.placement().write(&position.board, Bitboard::EMPTY);
        let side = fen::side_letters(2)[position.mover.index()];
        let counted =
            if position.counted > 0 { format!(" {}", position.counted) } else { String::new() };
        format!("{placement} {side} - - {} {}{counted}", position.clock, position.move_number)
    }

    pub(super) fn read_fen(&self, text: &str) -> Result<Position, FenError> {
        if text.contains(':') {
            return self.read_pdn(text);
        }
        let fields = Fields::split(text, self.kit.placement(), 1)?;
        fields.without_chess_state()?;
        let (board, _) = self.kit.placement().read(fields.placement)?;
        Ok(Position {
            clock: fields.clock,
            move_number: fields.move_number,
            counted: fen::number("countdown", fields.extra.first().unwrap_or(&"0"))?,
            ..self.position(board, fields.mover).map_err(|cause| FenError::new("board", cause))?
        })
    }

    /// PDN's form, if the board has numbers. It has no place for the counts of moves.
    pub(super) fn write_pdn(&self, position: &Position) -> Option<String> {
        let (numbering, board) = (self.numbering.as_ref()?, &position.board);
        let army = |player: Player| {
            let mut squares: Vec<_> = board.owned(player).into_iter().collect();
            squares.sort_by_key(|&square| numbering.number(square));
            let item = |square| {
                let kind =
                    Some(board.piece(square).kind()).filter(|&kind| Some(kind) != self.plain_man());
                let letter: String = kind.map(|kind| self.kit[kind].letter).into_iter().collect();
                format!("{letter}{}", numbering.number(square))
            };
            squares.into_iter().map(item).collect::<Vec<_>>().join(",")
        };
        let side = fen::side_letters(2)[position.mover.index()].to_uppercase();
        let is_fresh = (position.clock, position.counted) == (0, 0);
        is_fresh.then(|| format!("{side}:W{}:B{}", army(Player::WHITE), army(Player::BLACK)))
    }

    /// Reads `W:W31-50,K4:B1,2`: the mover, then each side's squares. A bare number is a plain man.
    fn read_pdn(&self, text: &str) -> Result<Position, FenError> {
        let wrong = |cause: String| FenError::new("board", cause);
        let text: String = text.split_whitespace().collect();
        let mut parts = text.trim_end_matches('.').split(':');
        let mover = fen::side(parts.next().unwrap_or_default(), 2)?;
        let mut board = Board::EMPTY;
        for part in parts {
            let owner = part.get(..1).and_then(|letter| fen::side(letter, 2).ok());
            let owner =
                owner.ok_or_else(|| wrong(format!("`{part}` must start with `W` or `B`")))?;
            for item in part[1..].split(',').filter(|item| !item.is_empty()) {
                self.place(&mut board, owner, item)
                    .map_err(|cause| wrong(format!("`{item}`: {cause}")))?;
            }
        }
        self.position(board, mover).map_err(wrong)
    }

    /// The first of the commonest types of pawn, or else the only type.
    fn plain_man(&self) -> Option<Kind> {
        let kit = &self.kit;
        let count = |kind| kit.array().iter().filter(|(_, piece)| piece.kind() == kind).count();
        let men = kit.kinds().filter(|&kind| kit[kind].pawn || kit.types().len() == 1);
        men.min_by_key(|&kind| std::cmp::Reverse(count(kind)))
    }

    fn place(&self, board: &mut Board, owner: Player, item: &str) -> Result<(), String> {
        let kit = &self.kit;
        let numbering =
            self.numbering.as_ref().ok_or("this board has no square numbers, so write a FEN")?;
        let (kind, numbers) = match item.chars().next().filter(char::is_ascii_alphabetic) {
            Some(letter) => (fen::kind_of(kit.types(), letter)?, &item[1..]),
            None => (self.plain_man().ok_or("it needs a piece's letter")?, item),
        };
        let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
        let read =
            |number: &str| number.parse().ok().filter(|&number| numbering.square(number).is_some());
        let (first, last) = (read(first).zip(read(last)).filter(|(first, last)| first <= last))
            .ok_or(format!(
                "expected a square from 1 to {}, or a rising range of them",
                numbering.len()
            ))?;
        for square in (first..=last).filter_map(|number| numbering.square(number)) {
            if board.get(square).is_some() {
                return Err(format!("square {} is given twice", numbering.number(square)));
            }
            board.put(square, Piece::new(owner, kind));
        }
        Ok(())
    }
}

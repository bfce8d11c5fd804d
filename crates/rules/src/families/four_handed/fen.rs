//! Positions of four-handed games as FEN. The armies are `K`, `k`, `K'` and `k'`, and move as 1 to 4.

use super::{FourHandedGame, Position, SEATS};
use crate::fen::{self, Fields};
use crate::{Bitboard, FenError};

fn read_counts(text: &str) -> Option<[u16; SEATS]> {
    let counts: Vec<_> = text.split('+').map(|count| count.parse().ok()).collect::<Option<_>>()?;
    counts.try_into().ok()
}

impl FourHandedGame {
    pub(super) fn write_fen(&self, position: &Position) -> String {
        let placement = self.spec.placement().write(&position.board, Bitboard::EMPTY);
        let side = fen::side_letters(SEATS)[position.mover.index()];
        let mut text =
            format!("{placement} {side} - - {} {}", position.clock, position.move_number);
        if !position.dice.is_empty() {
            text += &format!(" dice={}", position.dice.text());
        }
        for (name, counts) in [("stakes", position.won), ("royals", position.trophies)] {
            if counts != [0; SEATS] {
                text += &format!(" {name}={}", counts.map(|count| count.to_string()).join("+"));
            }
        }
        text
    }

    pub(super) fn read_fen(&self, text: &str) -> Result<Position, FenError> {
        let fields = Fields::split(text, self.spec.placement(), 3)?;
        fields.without_chess_state()?;
        let (board, _) = self.spec.placement().read(fields.placement)?;
        let on_board = |cause| FenError::new("board", cause);
        let mut position = self.position(board, fields.mover).map_err(on_board)?;
        (position.clock, position.move_number) = (fields.clock, fields.move_number);
        let gone = SEATS - position.royals.len();
        fields.read_named(|name, value| {
            match (name, &self.dice, &self.stakes) {
                ("dice", Some(dice), _) => {
                    position.dice = dice.read(value).ok_or(": expected the dice left to use, like `dice=1+4`")?;
                }
                ("stakes", _, Some(_)) => {
                    position.won = read_counts(value).ok_or(": expected what each has won, like `stakes=5+0+1+0`")?;
                }
                ("royals", _, Some(_)) => {
                    let is_possible = |counts: &[u16; SEATS]| {
                        counts.iter().map(|&count| usize::from(count)).sum::<usize>() <= gone
                            && counts.iter().all(|&count| usize::from(count) < SEATS)
                    };
                    position.trophies = read_counts(value).filter(is_possible).ok_or(
                        ": expected how many of the missing royal pieces each has taken, like `royals=1+0+0+0`",
                    )?;
                }
                _ => return Err(fen::TOO_MANY),
            }
            Ok(())
        })?;
        self.stakes
            .iter()
            .try_for_each(|stakes| stakes.check(&position))
            .map_err(|cause| FenError::new("board", cause))?;
        Ok(position)
    }
}

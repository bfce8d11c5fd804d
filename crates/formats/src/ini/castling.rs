//! Castling, which the program finds from the rights in the first position.

use std::collections::BTreeSet;

use dasapada_rules::definition::{Castling, Region};
use dasapada_rules::document::FileError;
use dasapada_rules::{Bitboard, Square};

use super::army::Army;
use super::keys::COLOURS;
use super::moves::KING;

impl Army<'_> {
    /// The square of the piece that castles for `side`, and of the partner that a right names.
    fn castlers(&self, side: usize, right: char) -> Option<(Square, Square)> {
        let (settings, geometry) = (self.settings, self.geometry);
        let file = |key| settings.number(key) - 1;
        let on_rank = |slots: &[usize]| -> Vec<Square> {
            let own = self.start.iter().filter(|&(&at, &(owner, slot))| {
                owner == side
                    && slots.contains(&slot)
                    && self.rank(side, at) == settings.number("castlingRank")
            });
            own.map(|(&at, _)| at).collect()
        };
        let [kings, partners] = ["castlingKingPiece", "castlingRookPieces"]
            .map(|key| settings.pieces(&format!("{key}{}", COLOURS[side])));
        let king = match on_rank(&kings[kings.len().saturating_sub(1)..])[..] {
            [only] => only,
            ref several => {
                *several.iter().find(|&&at| geometry.file(at) == file("castlingKingFile"))?
            }
        };
        let mut partners = on_rank(partners).into_iter().filter(|&at| at != king);
        let partner = match right.to_ascii_lowercase() {
            'k' => partners.rfind(|&at| geometry.file(at) <= file("castlingRookKingsideFile")),
            'q' => partners.find(|&at| geometry.file(at) >= file("castlingRookQueensideFile")),
            letter => partners.find(|&at| geometry.name(at).starts_with(letter)),
        };
        Some((king, partner?))
    }

    /// The castling that `rights` allow, and those rights as `KQkq`.
    pub fn castling(&self, rights: &str) -> Result<(Option<Castling>, String), FileError> {
        let (mut squares, mut named) = ([Bitboard::EMPTY; 2], BTreeSet::new());
        let (mut kings, mut partners) = (BTreeSet::new(), BTreeSet::new());
        for right in rights
            .chars()
            .filter(|right| right.is_ascii_alphabetic() && self.settings.flag("castling"))
        {
            let side = usize::from(right.is_lowercase());
            if let Some((king, partner)) = self.castlers(side, right) {
                squares[side] = squares[side].with(king).with(partner);
                named.insert([['K', 'Q'], ['k', 'q']][side][usize::from(partner < king)]);
                kings.insert(self.start[&king].1);
                partners.insert(self.start[&partner].1);
            }
        }
        if kings.len() > 1 {
            return Err(self
                .settings
                .blame("castlingKingPiece", "both sides must castle with the same type"));
        }
        let file = |key| char::from(b'a' + self.settings.number(key) as u8 - 1).to_string();
        let castling = kings.first().map(|&king| Castling {
            partner: self.letters(partners),
            right: file("castlingKingsideFile"),
            left: file("castlingQueensideFile"),
            king: (king != KING).then(|| self.letters([king])),
            squares: Some(Region::new(self.geometry, squares)),
        });
        Ok((castling, if named.is_empty() { "-".into() } else { named.into_iter().collect() }))
    }
}

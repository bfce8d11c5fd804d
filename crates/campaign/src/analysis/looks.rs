//! Choosing a glyph for each type of piece, by how it moves.

use std::collections::BTreeMap;

use dasapada_net::gait;
use dasapada_report::Look;
use dasapada_rules::definition::{Dialect, Family};
use dasapada_rules::movement::betza;
use dasapada_rules::survey::pieces_move;
use dasapada_rules::{PieceType, Variant};

/// Moves, with the glyph and the turn that stand for them. Everybody can read the first few.
const MODELS: [(&str, &str, u16); 19] = [
    ("Q", "queen", 0),
    ("R", "rook", 0),
    ("B", "bishop", 0),
    ("N", "knight", 0),
    ("QN", "knight-queen", 0),
    ("RN", "knight-rook", 0),
    ("BN", "knight-bishop", 0),
    ("K", "king", 180),
    ("W", "rook", 180),
    ("F", "bishop", 180),
    ("NN", "knight", 180),
    ("gQ", "queen", 180),
    ("mRcpR", "rook", 270),
    ("mBcpB", "bishop", 270),
    ("C", "knight", 45),
    ("Z", "knight", 315),
    ("A", "equihopper", 0),
    ("D", "equihopper", 90),
    ("fW", "pawn", 0),
];
const WELL_KNOWN: usize = 5;
/// The glyph of a compound shows a knight, and so is only for a piece that is at least this much alike.
const COMPOUND: f64 = 0.85;
/// A glyph that another type has, or that is turned, counts as so much less alike.
const TAKEN: f64 = 0.6;
const TURNED: f64 = 0.8;

/// From 0 to 1, for each of the [`MODELS`].
fn likenesses(piece: &PieceType) -> [f64; MODELS.len()] {
    let own = gait(piece);
    MODELS.map(|(moves, ..)| {
        let paths = betza::moves(moves, Dialect::Standard).expect("the models are valid").paths;
        let model = gait(&PieceType { paths, ..piece.clone() });
        own.intersection(&model).count() as f64 / own.union(&model).count() as f64
    })
}

pub(super) fn looks(variant: &Variant) -> BTreeMap<char, Look> {
    let spec = variant.rules.spec();
    let is_jumping = matches!(variant.definition.family, Family::Jumping | Family::Solitaire);
    let is_crowned = |letter| {
        spec.promotions
            .rules()
            .iter()
            .any(|rule| rule.to.iter().any(|kind| spec[kind].letter == letter))
    };
    let is_flipped = variant.definition.flips.is_some() && spec.types().len() == 1;
    let by_role = |piece: &PieceType| match piece {
        _ if !pieces_move(spec) || is_flipped => Some("stone"),
        _ if is_jumping => Some(if is_crowned(piece.letter) { "dama" } else { "man" }),
        PieceType { royal: true, .. } => Some("king"),
        PieceType { pawn: true, .. } => Some("pawn"),
        // A game without check has its kings as ordinary pieces.
        _ if spec.types().iter().all(|it| !it.royal) && piece.letter == 'K' => Some("king"),
        _ => None,
    };
    let mut pieces: Vec<_> = spec.kinds().map(|kind| (kind, likenesses(&spec[kind]))).collect();
    let best = |all: &[f64]| all.iter().copied().fold(0.0, f64::max);
    let is_idle = |kind| !spec.kinds_in_play().contains(kind);
    pieces.sort_by(|a, b| is_idle(a.0).cmp(&is_idle(b.0)).then(best(&b.1).total_cmp(&best(&a.1))));
    let mut looks = BTreeMap::<char, Look>::new();
    for (kind, likenesses) in pieces {
        let is_taken = |glyph, turn| looks.values().any(|it| (it.glyph, it.turn) == (glyph, turn));
        let fit = |&index: &usize| {
            let (_, glyph, turn) = MODELS[index];
            let factor = if is_taken(glyph, turn) { TAKEN } else { 1.0 }
                * if turn > 0 { TURNED } else { 1.0 };
            let is_misleading = glyph.contains('-') && likenesses[index] < COMPOUND;
            if is_misleading { 0.0 } else { factor * (likenesses[index] + 0.01) }
        };
        let nearest = (0..MODELS.len()).rev().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(0);
        let (piece, (_, glyph, turn)) = (&spec[kind], MODELS[nearest]);
        let (glyph, turn, is_clear) = match by_role(piece) {
            Some(glyph) => (glyph, 0, true),
            None => (glyph, turn, nearest < WELL_KNOWN && likenesses[nearest] == 1.0),
        };
        let (badge, flips_to) =
            (!is_clear || is_taken(glyph, turn), piece.flips_to.map(|kind| spec[kind].letter));
        looks.insert(piece.letter, Look { name: piece.name.clone(), glyph, turn, badge, flips_to });
    }
    looks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glyph_goes_by_the_moves_and_a_strange_piece_shows_its_letter() {
        let text = include_str!("../../../../configs/games/chess.toml")
            .replace("RNBQKBNR", "RNBQKBXY")
            + "X.moves = 'NR'\nY.moves = 'NW'";
        let looks = looks(&Variant::from_toml("game", "game.toml", &text).unwrap());
        let look = |letter| (looks[&letter].glyph, looks[&letter].badge);
        assert_eq!(
            "KPN".chars().map(look).collect::<Vec<_>>(),
            ["king", "pawn", "knight"].map(|it| (it, false))
        );
        assert_eq!([look('X'), look('Y')], [("knight-rook", true), ("knight", true)]);
    }
}

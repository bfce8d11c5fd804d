//! Whether a game stays the same when the board is turned and the sides are swapped.

use crate::definition::{Definition, Family, Goal, Repetition};
use crate::fen::Fields;
use crate::{Bitboard, Kit, Piece, PieceType, Player, Symmetry};

pub(crate) fn derive(kit: &Kit, definition: &Definition) -> Option<Symmetry> {
    match definition.family {
        Family::Solitaire => return None,
        Family::FourHanded => {
            let turned = kit.array().swapped(kit.geometry, Symmetry::QuarterTurn);
            return (turned == *kit.array()).then_some(Symmetry::QuarterTurn);
        }
        Family::Chess | Family::Jumping if names_a_side(kit, definition) => return None,
        Family::Chess | Family::Jumping => {}
    }
    // Castling names files, and Black's left is White's right, so each rules out one symmetry.
    let even_handed = kit.types().iter().all(PieceType::is_even_handed);
    let candidates = [
        (Symmetry::Mirror, even_handed && definition.family == Family::Chess),
        (Symmetry::HalfTurn, definition.castling.is_none()),
    ];
    let holds =
        |&(symmetry, possible): &(Symmetry, bool)| possible && keeps(kit, definition, symmetry);
    candidates.iter().find(|candidate| holds(candidate)).map(|&(symmetry, _)| symmetry)
}

/// Whether a rule treats White and Black differently.
fn names_a_side(kit: &Kit, definition: &Definition) -> bool {
    let endings = &definition.endings;
    let start =
        definition.start.as_ref().and_then(|fen| Fields::split(fen, kit.placement(), 0).ok());
    let checks = start.and_then(|fields| fields.checks?.trim_start_matches('+').split_once('+'));
    // Only Black is given a reply in a race of royal pieces.
    let is_uneven = |goal: &Goal| {
        let racers = kit.read_kinds("", goal.pieces.as_deref().unwrap_or_default());
        goal.black_pieces.is_some()
            || (goal.reply && racers.is_ok_and(|kinds| kinds.iter().any(|kind| kit[kind].royal)))
    };
    endings.draw_odds.is_some()
        || matches!(endings.repetition, Repetition::WhiteWins | Repetition::BlackWins)
        || checks.is_some_and(|(white, black)| white != black)
        || definition.goal.as_ref().is_some_and(is_uneven)
        || definition.promotion_tables().any(|(_, table)| table.side.is_some())
}

fn keeps(kit: &Kit, definition: &Definition, symmetry: Symmetry) -> bool {
    let geometry = kit.geometry;
    let turned = |squares| geometry.turn_all(symmetry, squares);
    let stays = |squares: Bitboard| turned(squares) == squares & geometry.all();
    let held = |piece: Piece| kit.starting_hand().iter().filter(|&&held| held == piece).count();
    let same_for_both = |kind| {
        let [white, black] = Player::BOTH.map(|player| Piece::new(player, kind));
        stays(kit[kind].initial_files)
            && turned(kit.promotions.returns(white)) == kit.promotions.returns(black)
            && held(white) == held(black)
    };
    let shuffled = definition.shuffle.as_ref().and_then(|shuffle| shuffle.files.as_ref());
    kit.array().swapped(geometry, symmetry) == *kit.array()
        && kit.kinds().all(same_for_both)
        && (definition.regions()).all(|region| {
            region.read(geometry, "").is_ok_and(|[white, black]| turned(white) == black)
        })
        && kit.rooms().iter().all(|&room| kit.rooms().contains(&turned(room)))
        && shuffled.is_none_or(|files| geometry.read_files(files).is_ok_and(stays))
}

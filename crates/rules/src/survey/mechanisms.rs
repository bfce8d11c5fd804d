//! The rules that a game has by its family or its first position, and that no one key states.

use super::words::{joined, when};
use crate::chess::Castle;
use crate::definition::{Dialect, Family};
use crate::random::shown_start;
use crate::{Actor, BoardGame, Game, Player, Rules, Variant, with_game};

pub(super) fn groundwork(variant: &Variant) -> Vec<Option<String>> {
    let (definition, kit) = (&variant.definition, variant.rules.kit());
    let (starter, held) = with_game!(&variant.rules, game => {
        let start = shown_start(game);
        let held = game.in_hand(&start).map(|piece| kit[piece.kind()].letter_for(piece.player()));
        (game.actor(&start), held.collect::<String>())
    });
    let jumps = definition.family == Family::Jumping
        && kit.kinds_in_play().iter().any(|kind| !kit[kind].jumps.is_empty());
    vec![
        when(definition.dark_squares_only, "Play is on the dark squares only"),
        match starter {
            Actor::Player(player) if player != Player::WHITE => {
                Some(format!("{} to move first", kit.player_name(player)))
            }
            _ => None,
        },
        when(!held.is_empty(), format!("In hand at the start: {held}")),
        when(
            jumps,
            "Capturing is compulsory, and the longest capture, which takes the most pieces, must be chosen",
        ),
        when(jumps, "Taken pieces stay on the board until the move ends, and none is jumped twice"),
        when(
            jumps && !kit.promotions.rules().is_empty(),
            "A piece promotes only where its move ends",
        ),
        when(definition.family == Family::Jumping && !jumps, "Nothing is ever captured"),
        match definition.betza {
            Dialect::Standard => None,
            Dialect::FairyStockfish => {
                Some("Betza notation is in the dialect of variants.ini".into())
            }
            Dialect::Xboard => Some("Betza notation is in XBoard's dialect".into()),
        },
    ]
}

/// Each side's castles, with the squares of its king and partner.
pub(super) fn castling(rules: &Rules) -> Option<String> {
    let Rules::Chess(game) = rules else { return None };
    let kit = game.kit();
    let name = |square| &kit[kit.array().piece(square).kind()].name;
    let way = |from, to| format!("{} to {}", kit.geometry.name(from), kit.geometry.name(to));
    let wing = |castle: &Castle| {
        let (king, partner) =
            (way(castle.king_from, castle.king_to), way(castle.partner_from, castle.partner_to));
        Some(format!(
            "{} {king} with {} {partner}",
            name(castle.king_from),
            name(castle.partner_from)
        ))
    };
    let side = |player| {
        let wings = joined(
            game.first_castles().filter(|castle| castle.player == player).map(wing),
            ", or ",
        );
        when(!wings.is_empty(), format!("{} may castle: {wings}", kit.player_name(player)))
    };
    Some(joined(Player::BOTH.map(side), ". ")).filter(|text| !text.is_empty())
}

//! The rules of a game as sentences.

use std::collections::BTreeMap;

use super::{endings, mechanisms};
use crate::definition::{
    Chain, FirstTurn, Hurdles, Part, PartsBy, PathShape, Promotion, Region, Side, Slide,
};
use crate::movement::Path;
use crate::{
    Bitboard, Kind, Kinds, Kit, Piece, Player, PromotionRule, Symmetry, Variant, with_game,
};

/// `text` if `applies`.
pub(super) fn when(applies: bool, text: impl Into<String>) -> Option<String> {
    applies.then(|| text.into())
}

pub(super) fn joined(parts: impl IntoIterator<Item = Option<String>>, by: &str) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(by)
}

/// As in "1 Q, 2 R".
fn counts(by_letter: &BTreeMap<String, u8>) -> String {
    joined(by_letter.iter().map(|(letter, count)| Some(format!("{count} {letter}"))), ", ")
}

impl Kit {
    /// Letters such as "B N Q".
    pub fn letters(&self, kinds: Kinds) -> String {
        joined(kinds.iter().map(|kind| Some(self[kind].letter.into())), " ")
    }

    /// The side from which a type is described: White, unless only Black can have it.
    pub fn first_owner(&self, kind: Kind) -> Player {
        let can_have = |side: Player| {
            let held = self.starting_hand().iter().filter(|piece| piece.player() == side);
            let own = self.array().kinds(side) | held.map(|piece| piece.kind()).collect();
            let rules =
                self.promotions.rules().iter().filter(|rule| !rule.zones[side.index()].is_empty());
            let promoted = rules.filter(|rule| !(rule.pieces & own).is_empty());
            promoted.fold(own, |all, rule| all | rule.to).contains(kind)
        };
        Player::BOTH.into_iter().find(|&side| can_have(side)).unwrap_or(Player::WHITE)
    }

    /// The ranks that `squares` touch: "rank 8", or "ranks 9, 10".
    fn ranks(&self, squares: Bitboard) -> String {
        let mut ranks: Vec<_> =
            squares.into_iter().map(|at| (self.geometry.rank(at) + 1).to_string()).collect();
        ranks.dedup();
        format!("rank{} {}", if ranks.len() == 1 { "" } else { "s" }, ranks.join(", "))
    }
}

impl Variant {
    /// What was written about one type of piece, as a list of phrases.
    pub fn piece_in_words(&self, kind: Kind) -> String {
        let kit = self.rules.kit();
        let (piece, home) = (&kit[kind], kit.home(Piece::new(kit.first_owner(kind), kind)));
        let definition = self.definition.spelled_out().expect("the definition has compiled");
        let written = &definition.pieces[&piece.letter.to_string()];
        let chains =
            written.chains.iter().map(chain).chain(written.paths.iter().map(bent_path)).map(Some);
        let initial = match &written.initial_files {
            _ if home.is_empty() => "never gets its initial moves".into(),
            Some(files) => format!("initial moves from {}, on files {files}", kit.ranks(home)),
            None => format!("initial moves from {}", kit.ranks(home)),
        };
        let traits = [
            when(piece.paths.iter().any(Path::starts_at_home), initial),
            when(written.immobile, "never moves"),
            written.region.as_ref().map(|region| format!("keeps to {region}")),
            written.drop_squares.as_ref().map(|region| format!("is dropped on {region}")),
            when(written.chains.iter().any(|chain| chain.self_avoiding), "never revisits a square"),
            when(written.slide == Slide::Farthest, "as far as it can"),
            when(written.slide == Slide::Long, "further than one square if it can"),
            written.hops.as_ref().map(|hops| {
                let over = match hops.over {
                    Hurdles::Any => "any piece",
                    Hurdles::Friends => "a friend",
                    Hurdles::Enemies => "an enemy",
                };
                let times = match hops.most {
                    None => "any number of times".into(),
                    Some(1) => "once".into(),
                    Some(most) => format!("up to {most} times"),
                };
                format!("hops {} over {over} {times}", hops.leaps)
            }),
            written.jumps.as_ref().map(|jumps| format!("jumps {jumps}")),
            written.taken_by.as_ref().map(|kinds| format!("taken only by {kinds}")),
            when(piece.halfling, "goes half way to the edge at most"),
            when(piece.overtakes, "takes an enemy that it leaps over"),
            when(piece.mimics, "takes any enemy that attacks it"),
            written.petrifies.as_ref().map(|gaze| format!("petrifies along {gaze}")),
            when(piece.royal, "royal"),
            when(written.timid, "never moves into attack"),
            when(written.escapes, "may escape once to any safe square"),
            when(piece.pawn, "a pawn"),
        ];
        let moves = written.moves.as_ref().map(|moves| format!("moves {moves}"));
        let local = written
            .local
            .iter()
            .map(|local| Some(format!("moves {} from {}", local.moves, local.from)));
        joined(std::iter::once(moves).chain(chains).chain(local).chain(traits), ", ")
    }

    /// Every rule but the pieces' moves, a sentence each.
    pub fn rules_in_words(&self) -> Vec<String> {
        let (definition, kit) = (&self.definition, self.rules.kit());
        let restrictions = definition.restrictions;
        let mut lines = mechanisms::groundwork(self);
        lines.extend([
            definition.shuffle.as_ref().map(|shuffle| {
                let traits = [
                    Some(format!("Rank {} is shuffled for each game", shuffle.rank.unwrap_or(1))),
                    shuffle.files.as_ref().map(|files| format!("on files {files}")),
                    Some(if shuffle.each_side { "for each side apart" } else { "alike for both sides" }.into()),
                    when(shuffle.protect_pawns, "with every pawn protected"),
                    shuffle.both_colours.as_ref().map(|kinds| format!("with {kinds} on both colours")),
                ];
                joined(traits, ", ")
            }),
            when(!definition.walls.is_empty(), format!("No move crosses a wall: {}", definition.walls.join(", "))),
            match definition.parts {
                PartsBy::None => None,
                PartsBy::Colour => Some("The colour of a king's first square is its side's defensive part, and the other its offensive part".into()),
                PartsBy::Wall => Some("A king's side of the wall is its defensive part, and the other its offensive part".into()),
            },
            definition.double_move.as_ref().map(|keys| {
                let turn = if kit.parts.is_some() { "one move on each part" } else { "two moves" };
                let first = match keys.first_turn {
                    FirstTurn::Double => "",
                    FirstTurn::Single => ", but the first is a single move",
                    FirstTurn::Defensive => ", but the first is one defensive move",
                    FirstTurn::Offensive => ", but the first is one offensive move",
                };
                format!("A turn is {turn}{first}")
            }),
            definition.dice.as_ref().map(|dice| {
                let faces = (1..).zip(&dice.faces).map(|(face, kinds)| Some(format!("{face} {kinds}")));
                let thrown = if dice.count == 1 { "a die" } else { "two dice" };
                format!("A turn throws {thrown}, for a move with each: {}", joined(faces, ", "))
            }),
            definition.drops.as_ref().map(|drops| {
                let traits = [
                    Some(if drops.reserves_only { "The pieces in hand at the start can be dropped" } else { "Captured pieces change sides and can be dropped" }.into()),
                    when(drops.other_part, "on the other part"),
                    drops.defensive.as_ref().map(|kinds| format!("{kinds} on the defensive part only")),
                    drops.offensive.as_ref().map(|kinds| format!("{kinds} on the offensive part only")),
                    when(!drops.pawns_on_first_rank, "no pawn on the first rank"),
                    when(!drops.pawns_in_zone, "no pawn where it could promote"),
                    when(
                        !drops.reserves_only && !kit.promotions.rules().is_empty(),
                        if drops.keep_promotion { "promoted pieces stay so" } else { "promoted pieces go back to what they were" },
                    ),
                    when(definition.double_move.is_some() && !drops.reserves_only, "not in the turn that took them"),
                    when(drops.no_checks, "no drop may give check"),
                    when(!drops.per_file.is_empty(), format!("not on a file that has {}", counts(&drops.per_file))),
                    drops.mate_loses.as_ref().map(|kinds| format!("mating by a drop of {kinds} loses")),
                ];
                joined(traits, "; ")
            }),
            mechanisms::castling(&self.rules),
            match &definition.passing {
                Some(keys) => {
                    let on = keys.squares.as_ref().map(|region| format!(", on {region}"));
                    Some(format!("After an initial move, {} can be taken en passant by {}{}", keys.passers, keys.takers, on.unwrap_or_default()))
                }
                None => when(definition.en_passant, "Pawns can be taken en passant"),
            },
            when(restrictions.must_capture, "A side that can capture must"),
            when(restrictions.no_checks, "No move may give check"),
            when(restrictions.no_facing_royals, "The royal pieces may not face each other along an open rank or file"),
            when(restrictions.no_dead_ends, "No piece may end a move where it could never move again"),
            when(kit.promotions.rules().is_empty(), "Nothing promotes"),
        ]);
        let tables = definition.promotion.iter().chain(definition.promotions.values());
        lines.extend(
            tables.zip(kit.promotions.rules()).map(|(keys, rule)| Some(promotion(kit, keys, rule))),
        );
        lines.extend(endings::sentences(
            kit,
            definition,
            with_game!(&self.rules, game => game.endings()),
        ));
        let symmetry = match kit.symmetry() {
            Some(Symmetry::Mirror) => "The second side is the first, mirrored",
            Some(Symmetry::HalfTurn) => "The second side is the first, turned half round",
            Some(Symmetry::QuarterTurn) => "Each army is the one before it, turned by a quarter",
            None => "The sides differ",
        };
        lines.push(when(kit.seats.seating.players() > 1, symmetry));
        lines.into_iter().flatten().collect()
    }
}

/// As in "45°, -45°".
fn angles(turns: &[i32], by: &str) -> String {
    joined(turns.iter().map(|turn| Some(format!("{turn}°"))), by)
}

fn chain(keys: &Chain) -> String {
    let turns =
        when(!keys.turns.is_empty(), format!("(turning by {})", angles(&keys.turns, " or ")));
    joined([Some(format!("moves {}", keys.legs.join(" then "))), turns], " ")
}

fn bent_path(keys: &PathShape) -> String {
    let traits = [
        Some(format!("first {}", keys.first)),
        Some(format!("turning by {} at each step", angles(&keys.turns, " then "))),
        keys.steps.map(|steps| format!("up to {steps} steps")),
        keys.move_every
            .map(|every| format!("stopping on an empty square only every {every} steps")),
    ];
    format!("follows bent paths ({})", joined(traits, "; "))
}

/// A rule's zone, as it lies for White unless the rule is for Black alone.
fn zone(kit: &Kit, keys: &Promotion, rule: &PromotionRule) -> String {
    let is_blacks = |kind| kit.first_owner(kind) == Player::BLACK;
    let in_play = rule.pieces & kit.kinds_in_play();
    let is_for_black = keys.side.map_or(
        kit.seats.armies() == 2 && !in_play.is_empty() && in_play.iter().all(is_blacks),
        |side| side == Side::Black,
    );
    let (geometry, zone) = (kit.geometry, rule.zones[usize::from(is_for_black)]);
    let on_far_file = |at| keys.far_file && geometry.file(at) + 1 == geometry.files();
    match &keys.squares {
        Some(region) if !is_for_black && keys.side.is_none() => region.to_string(),
        None if !zone.is_empty() => kit.ranks(zone & !geometry.squares_where(on_far_file)),
        // The ranks may lie outside this side's part of the board.
        _ => Region::new(geometry, [zone, geometry.turn_all(Symmetry::Mirror, zone)]).to_string(),
    }
}

fn promotion(kit: &Kit, keys: &Promotion, rule: &PromotionRule) -> String {
    let who = match (&keys.pieces, keys.part) {
        (Some(_), Part::Either) => kit.letters(rule.pieces),
        (Some(_), Part::Defensive) => format!("Defensive {}", kit.letters(rule.pieces)),
        (Some(_), Part::Offensive) => format!("Offensive {}", kit.letters(rule.pieces)),
        (None, Part::Either) => "Pawns".into(),
        (None, Part::Defensive) => "Defensive pawns".into(),
        (None, Part::Offensive) => "Offensive pawns".into(),
    };
    let may = if rule.optional { "may " } else { "" };
    let zone = zone(kit, keys, rule);
    let traits = [
        Some(match rule.to.is_empty() && keys.squares.is_some() {
            true => format!("{who} have nothing to become, and can't move to {zone}"),
            false => format!("{who} {may}promote on {zone} to: {}", kit.letters(rule.to)),
        }),
        keys.side.map(|side| format!("for {} only", kit.player_name(Side::player(side)))),
        when(keys.flip, "the piece is turned over"),
        when(keys.leaving, "on a move from there too"),
        when(!keys.most.is_empty(), format!("up to {} on the board", counts(&keys.most))),
        when(keys.far_file, "on the far file too"),
        when(keys.changes_side, "the new piece changes sides"),
        keys.return_files
            .as_ref()
            .map(|files| format!("on files {files} the piece goes back a move")),
        when(keys.lost_only, "lost pieces only"),
        when(keys.one_of_each, "one promoted piece of a type at a time"),
        keys.other_colour.as_ref().map(|kinds| format!("{kinds} not on a like friend's colour")),
        keys.other_rank_parity
            .as_ref()
            .map(|kinds| format!("{kinds} not an even number of ranks from a like friend")),
        keys.unlike.as_ref().map(|kinds| format!("{kinds} unlike any that remains")),
        keys.most_new.map(|most| format!("at most {most} of a type that didn't start")),
    ];
    joined(traits, "; ")
}

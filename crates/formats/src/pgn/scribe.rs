//! The tags that PGN and PDN are written with: which game a record is of, who played it, and how it ended.

use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, Variant};

use super::{Notation, PDN_GAME, PDN_TYPE, PGN_GAME, Recordable, write};
use crate::Catalog;

/// A game that is to be written.
pub struct Entry<'a, G: BoardGame> {
    pub event: String,
    pub round: String,
    /// By seat, as are `scores`.
    pub players: Vec<String>,
    pub scores: Option<&'a [f32]>,
    pub ending: Option<&'a str>,
    pub start: &'a G::Position,
    pub moves: &'a [G::Move],
}

/// A network as a player, by the number of games that it has learned from.
pub fn network_name(games: u64) -> String {
    format!("Dasapada after {games} games")
}

/// Whether the game's id alone says how to replay it. A stored campaign may count moves to a draw
/// otherwise than the built-in game, but such a draw stops no replay.
fn is_known(variant: &Variant, catalog: &Catalog) -> bool {
    variant.is_built_in
        && catalog.definition(&variant.id).is_ok_and(|mut own| {
            own.endings.countdowns.clone_from(&variant.definition.endings.countdowns);
            own.same_rules(&variant.definition)
        })
}

/// Writes the games of one variant.
pub struct Scribe<'a> {
    variant: &'a Variant,
    is_known: bool,
}

impl<'a> Scribe<'a> {
    pub fn new(variant: &'a Variant, catalog: &Catalog) -> Self {
        Self { variant, is_known: is_known(variant, catalog) }
    }

    pub fn write<G: Recordable>(&self, game: &G, entry: &Entry<G>) -> String {
        let id = self.variant.id.as_str();
        let is_usual = self.is_known && [PGN_GAME, PDN_GAME].contains(&id);
        let [result, closing] = Notation::of(&self.variant.definition).result(entry.scores);
        let player = |seat: usize| entry.players.get(seat).map_or("?", String::as_str).to_owned();
        let mut tags = vec![
            ("Event", entry.event.clone()),
            ("Site", "?".into()),
            ("Date", "????.??.??".into()),
            ("Round", entry.round.clone()),
            ("White", player(0)),
            ("Black", player(1)),
            ("Result", result.into()),
        ];
        tags.extend(["Third", "Fourth"].into_iter().zip(entry.players.iter().skip(2).cloned()));
        tags.extend((is_usual && id == PDN_GAME).then(|| ("GameType", PDN_TYPE.into())));
        tags.extend((!is_usual).then(|| ("Variant", id.into())));
        tags.extend((!self.is_known).then(|| ("Rules", "custom".into())));
        if !is_usual || *entry.start != shown_start(game) {
            tags.extend([("SetUp", "1".into()), ("FEN", game.recorded_fen(entry.start))]);
        }
        let is_told = |scores: &&[f32]| scores.len() == 2 && [0.0, 0.5, 1.0].contains(&scores[0]);
        let scores = entry.scores.filter(|scores| !is_told(scores));
        tags.extend(scores.map(|scores| {
            ("Scores", scores.iter().map(f32::to_string).collect::<Vec<_>>().join(" "))
        }));
        tags.extend(entry.ending.map(|ending| ("Ending", ending.into())));
        write(game, &tags, entry.start, entry.moves, &[], closing)
    }
}

//! The tags that PGN and PDN are written with: which game a record is of, who played it, and how it ended.

use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, Definition, Variant};

use super::{Notation, PGN_GAME, Recordable, write};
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

/// The built-in definition, if the game's id alone says how to replay it. A stored campaign may count
/// moves to a draw otherwise than the built-in game, but such a draw stops no replay.
fn known(variant: &Variant, catalog: &Catalog) -> Option<Definition> {
    let mut own = (variant.is_built_in && catalog.has(&variant.id))
        .then(|| catalog.definition(&variant.id).ok())??;
    own.endings.countdowns.clone_from(&variant.definition.endings.countdowns);
    own.same_rules(&variant.definition).then_some(own)
}

/// The value of the `Result` tag, and the word that closes the moves. PDN closes them with `*`
/// always, as its results look like moves. The first player's score comes first, whatever its colour.
fn result(definition: &Definition, scores: Option<&[f32]>) -> [&'static str; 2] {
    let Some(&[first, second]) = scores else { return ["*"; 2] };
    let index = usize::from(first <= second) + usize::from(first < second);
    let one_point = ["1-0", "1/2-1/2", "0-1"][index];
    match Notation::of(definition) {
        Notation::Pgn => [one_point; 2],
        Notation::Pdn if definition.notation.one_point => [one_point, "*"],
        Notation::Pdn => [["2-0", "1-1", "0-2"][index], "*"],
    }
}

/// Writes the games of one variant.
pub struct Scribe<'a> {
    variant: &'a Variant,
    is_known: bool,
    game_type: Option<u8>,
}

impl<'a> Scribe<'a> {
    pub fn new(variant: &'a Variant, catalog: &Catalog) -> Self {
        let known = known(variant, catalog);
        // A stored definition may be older than the key.
        let game_type = known.as_ref().unwrap_or(&variant.definition).notation.game_type;
        Self { variant, is_known: known.is_some(), game_type }
    }

    pub fn write<G: Recordable>(&self, game: &G, entry: &Entry<G>) -> String {
        let id = self.variant.id.as_str();
        let is_usual = self.is_known && (id == PGN_GAME || self.game_type.is_some());
        let [result, closing] = result(&self.variant.definition, entry.scores);
        let white = usize::from(self.variant.definition.notation.black_first);
        let player = |seat: usize| entry.players.get(seat).map_or("?", String::as_str).to_owned();
        let mut tags = vec![
            ("Event", entry.event.clone()),
            ("Site", "?".into()),
            ("Date", "????.??.??".into()),
            ("Round", entry.round.clone()),
            ("White", player(white)),
            ("Black", player(1 - white)),
            ("Result", result.into()),
        ];
        tags.extend(["Third", "Fourth"].into_iter().zip(entry.players.iter().skip(2).cloned()));
        tags.extend(self.game_type.map(|number| ("GameType", number.to_string())));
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

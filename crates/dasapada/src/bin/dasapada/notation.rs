//! The tags of PGN and PDN: which game a record is of, who played it, and how it ended.

use anyhow::{Result, bail};
use dasapada::internal;
use dasapada_rules::definition::Family;
use dasapada_rules::portable::{self, Recorded};
use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, Variant};

/// The games that each notation stands for unless a tag says otherwise, and PDN's number for its own.
const PGN_GAME: &str = "chess";
const PDN_GAME: &str = "draughts";
const PDN_TYPE: &str = "20";
/// PDN also has `1-1` for a draw, but some readers take the move `1-12` for that.
const RESULTS: [&str; 3] = ["1-0", "1/2-1/2", "0-1"];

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

pub fn is_pdn(variant: &Variant) -> bool {
    matches!(variant.definition.family, Family::Jumping | Family::Solitaire)
}

/// Whether a file's name says that it is PDN, or PGN.
pub fn named_pdn(file: &str) -> Option<bool> {
    let (_, extension) = file.rsplit_once('.')?;
    ["pgn", "pdn"]
        .iter()
        .position(|known| known.eq_ignore_ascii_case(extension))
        .map(|index| index == 1)
}

/// Whether the game's id alone says what its rules are.
fn is_known(variant: &Variant) -> bool {
    variant.is_built_in
        && internal::catalog()
            .definition(&variant.id)
            .is_ok_and(|own| own.same_rules(&variant.definition))
}

/// Writes the games of one variant.
pub struct Scribe<'a> {
    variant: &'a Variant,
    is_known: bool,
}

impl<'a> Scribe<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        Self { variant, is_known: is_known(variant) }
    }

    pub fn write<G: BoardGame>(&self, game: &G, entry: &Entry<G>) -> String {
        let id = self.variant.id.as_str();
        let is_usual = self.is_known && [PGN_GAME, PDN_GAME].contains(&id);
        let result = match entry.scores {
            Some(&[white, black]) => {
                RESULTS[usize::from(white <= black) + usize::from(white < black)]
            }
            _ => "*",
        };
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
        portable::write(game, &tags, entry.start, entry.moves, result)
    }
}

/// The built-in game that a record's tags name. A tag is never taken for a path.
pub fn id_of(record: &Recorded, is_pdn: bool) -> Result<String> {
    let kind = record.tag("GameType").map(|kind| kind.split(',').next().unwrap_or_default().trim());
    let id = match (record.tag("Variant").map(str::to_lowercase).as_deref(), kind) {
        (None | Some("standard" | "normal" | "from position" | ""), None) if !is_pdn => {
            PGN_GAME.into()
        }
        (None, None | Some(PDN_TYPE)) => PDN_GAME.into(),
        (None, Some(other)) => format!("GameType {other}"),
        (Some(id), _) => id.to_owned(),
    };
    if record.tag("Rules") == Some("custom") || !internal::catalog().ids().any(|known| known == id)
    {
        bail!(
            "the rules of `{id}` are not built in; name them, as in `dasapada show GAME --replay FILE`"
        );
    }
    Ok(id)
}

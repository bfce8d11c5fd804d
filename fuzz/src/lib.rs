//! What each fuzz target does with its input. Bad input may be refused, but nothing may panic.
//!
//! A target returns whether the input was accepted. Those that need a game take its id from the
//! first line, so that an input keeps its meaning when games are added.

mod mutation;
mod play;
mod seeds;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use dasapada_formats::ini::IniFile;
use dasapada_formats::pgn::{GameFile, Notation};
use dasapada_formats::uci::{Go, option, position};
use dasapada_formats::{Catalog, testing};
use dasapada_net::{Encode, Layout, Network, Weights};
use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, GameState, Variant, with_game};

pub use mutation::{mutate, splice_keys, splice_lines};
pub use seeds::seeds;

pub type Target = fn(&[u8]) -> bool;

pub const TARGETS: [(&str, Target); 9] = [
    ("definition", definition),
    ("betza", betza),
    ("fen", fen),
    ("moves", moves),
    ("ini", ini),
    ("pgn", pgn),
    ("pdn", pdn),
    ("uci", uci),
    ("weights", weights),
];

/// The game of the `weights` target, whose network is small.
const TINY: &str = "board = '2x4'\narray = 'PP'\npieces.P.moves = 'mfWcfF'";

static CATALOG: LazyLock<Catalog> = LazyLock::new(testing::catalog);
static PARENTS: LazyLock<IniFile> = LazyLock::new(|| IniFile::parse("parents", "[any:chess]"));

/// A built-in game, or after `ini:` a parent of ini sections.
fn named(id: &str) -> Option<Variant> {
    static LOADED: Mutex<BTreeMap<String, Variant>> = Mutex::new(BTreeMap::new());
    let mut loaded = LOADED.lock().ok()?;
    if !loaded.contains_key(id) {
        let variant = match id.strip_prefix("ini:") {
            Some(name) => section(&PARENTS, name)?,
            None => CATALOG.load(CATALOG.ids().find(|&known| known == id)?).ok()?,
        };
        loaded.insert(id.into(), variant);
    }
    loaded.get(id).cloned()
}

fn section(file: &IniFile, name: &str) -> Option<Variant> {
    let text = file.definition(name).ok()?.to_toml();
    Some(Variant::from_toml("fuzzed", "fuzzed", &text).expect("a translated section loads"))
}

fn with_named(data: &[u8], read: impl FnOnce(&Variant, &str) -> bool) -> bool {
    let text = String::from_utf8_lossy(data);
    let (id, rest) = text.split_once('\n').unwrap_or_default();
    named(id).is_some_and(|variant| read(&variant, rest))
}

/// A definition without a parent, which would be looked for on disk.
pub fn definition(data: &[u8]) -> bool {
    let variant = Variant::from_toml("fuzzed", "fuzzed", &String::from_utf8_lossy(data));
    variant.inspect(play::exercise).is_ok()
}

/// The moves of a piece, and on a second line those of a pawn.
pub fn betza(data: &[u8]) -> bool {
    let text = String::from_utf8_lossy(data);
    let (piece, pawn) = text.split_once('\n').unwrap_or((&text, "mfWcfF"));
    let [piece, pawn] = [piece, pawn].map(toml::Value::from);
    let rules = "board = '6x7'\narray = 'XKX3/PPP3'\nen_passant = true\npromotion.to = 'X'";
    let pieces = format!(
        "K = {{ moves = 'K', royal = true }}\nX.moves = {piece}\nP = {{ moves = {pawn}, pawn = true }}"
    );
    definition(format!("{rules}\n[pieces]\n{pieces}").as_bytes())
}

pub fn ini(data: &[u8]) -> bool {
    let file = IniFile::parse("fuzzed.ini", &String::from_utf8_lossy(data));
    file.names().last().and_then(|name| section(&file, name)).inspect(play::exercise).is_some()
}

pub fn fen(data: &[u8]) -> bool {
    with_named(data, |variant, text| {
        with_game!(&variant.rules, game => {
            game.parse_fen(text).map(|position| play::from(game, position)).is_ok()
        })
    })
}

pub fn moves(data: &[u8]) -> bool {
    with_named(data, |variant, text| {
        with_game!(&variant.rules, game => {
            let mut line = GameState::new(game, shown_start(game));
            text.split(' ').all(|text| line.play_text(text).map_err(|it| it.to_string()).is_ok())
        })
    })
}

pub fn pgn(data: &[u8]) -> bool {
    with_named(data, replay)
}

pub fn pdn(data: &[u8]) -> bool {
    named("draughts").is_some_and(|game| replay(&game, &String::from_utf8_lossy(data)))
}

fn replay(variant: &Variant, text: &str) -> bool {
    GameFile::parse("fuzzed", text, Notation::of(&variant.definition)).is_ok_and(|file| {
        assert_eq!(file.games().count(), file.count);
        with_game!(&variant.rules, game => {
            file.games().all(|record| record.replay(game, "fuzzed", usize::MAX).is_ok())
        })
    })
}

pub fn uci(data: &[u8]) -> bool {
    with_named(data, |variant, text| {
        text.lines().all(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["position", ref words @ ..] => {
                with_game!(&variant.rules, game => position(game, words).is_ok())
            }
            ["go", ref words @ ..] => Go::read(words, 'w', 30).is_ok(),
            ["setoption", ref words @ ..] => !option(words).0.is_empty(),
            _ => false,
        })
    })
}

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let variant = Variant::from_toml("tiny", "tiny", TINY).expect("the tiny game loads");
    with_game!(&variant.rules, game => AsRef::<Layout>::as_ref(&game.encoder()).clone())
});

/// A file, or its JSON header alone. A whole file is nearly all numbers, which would take most of
/// the mutations, so such a header gets its length before it and zeros after it.
pub fn weights(data: &[u8]) -> bool {
    static BODY: LazyLock<Vec<u8>> = LazyLock::new(|| seeds::blank_network().1);
    let file = match data.first() {
        Some(b'{') => [&(data.len() as u64).to_le_bytes(), data, &BODY].concat(),
        _ => data.into(),
    };
    Weights::from_bytes(&file, "tiny", &LAYOUT).map(|weights| Network::new(&weights)).is_ok()
}

//! Sound inputs for each target to start from, made from the built-in games.

use dasapada_formats::ini;
use dasapada_formats::pgn::{self, Recordable};
use dasapada_net::{WIDTH_STEP, Weights};
use dasapada_rules::random::{shown_start, stream};
use dasapada_rules::{GameState, with_game};
use rand::seq::IndexedRandom;

use crate::{CATALOG, LAYOUT, named};

const BETZA: [&str; 8] =
    ["NW", "mRcpR", "fmWfcF\nfmWfcFifmnD", "nAnN", "W3F2", "fhNbsW\nmfFcfW", "NN", "CZHG"];

/// The inputs, each after the name of its target.
pub fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let mut texts: Vec<_> = BETZA.map(|moves| ("betza", moves.to_owned())).into();
    let parents = ini::parents().map(|name| format!("ini:{name}"));
    for id in CATALOG.ids().map(String::from).chain(parents) {
        let Some(variant) = named(&id) else { continue };
        texts.push(("definition", variant.definition.to_toml()));
        texts.extend(id.strip_prefix("ini:").map(|name| ("ini", format!("[mine:{name}]\n"))));
        texts.extend(with_game!(&variant.rules, game => notations(&id, game)));
    }
    let mut seeds: Vec<_> = texts.into_iter().map(|(target, text)| (target, text.into())).collect();
    seeds.push(("weights", blank_network().0));
    seeds
}

/// A short random game, in each notation.
fn notations<G: Recordable>(id: &str, game: &G) -> Vec<(&'static str, String)> {
    let (start, random) = (shown_start(game), &mut stream(0, id, 0));
    let (mut line, mut moves, mut texts) =
        (GameState::new(game, start.clone()), Vec::new(), Vec::new());
    while let Some(&mv) = line.moves().choose(random).filter(|_| line.plies() < 40) {
        texts.push(game.move_text(line.position(), mv));
        moves.push(mv);
        line.play(mv);
    }
    let (texts, tags) = (texts.join(" "), [("FEN", game.recorded_fen(&start))]);
    let record = pgn::write(game, &tags, &start, &moves, &[], "{a note} (1. a3 $2) *");
    let commands = "setoption name A value 1\ngo wtime 900 winc 9 movestogo 9 nodes 9 depth 9";
    let inputs = [
        ("fen", game.fen(line.position())),
        ("uci", format!("position fen {} moves {texts}\n{commands}", game.fen(&start))),
        ("moves", texts),
        ("pgn", record.clone()),
    ];
    let named = inputs.into_iter().map(|(target, text)| (target, format!("{id}\n{text}")));
    named.chain((id == "draughts").then_some(("pdn", record))).collect()
}

/// The header and the numbers of a network's file.
pub(crate) fn blank_network() -> (Vec<u8>, Vec<u8>) {
    let file = Weights::blank(&LAYOUT, WIDTH_STEP).to_bytes("tiny");
    let (length, rest) = file.split_first_chunk().expect("a header has a length");
    let (header, numbers) = rest.split_at(u64::from_le_bytes(*length) as usize);
    (header.into(), numbers.into())
}

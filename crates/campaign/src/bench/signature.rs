//! A fixed workload whose result a change of structure must leave as it is.

use std::path::Path;

use dasapada_net::{Encode, Weights};
use dasapada_records::GameRecord;
use dasapada_rules::random::{digest, shown_start, stream};
use dasapada_rules::{Variant, perft, with_game};
use dasapada_selfplay::{Arena, play_numbered};
use dasapada_train::{Device, Losses, ReplayBuffer, Trainer};

use crate::error::{At, Error};
use crate::files::json::checksum;
use crate::settings::Settings;
use crate::snapshot::Snapshot;

const PERFT_DEPTH: usize = 3;
const TRAINING_GAMES: u64 = 6;
/// The match has a short search against a long one, as the two choose differently at the root.
const MATCH_SIMS: [u32; 2] = [256, 16];

/// What one game's share of the workload came to. It has no timing in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The game's id.
    pub game: String,
    /// The move sequences of three plies.
    pub perft: u64,
    /// The simulations that search ran.
    pub simulations: u64,
    /// A hash of the games that were played, and of what search found in them.
    pub games: String,
    /// A hash of the network that was trained on them.
    pub network: String,
}

/// Counts moves, plays training games, trains on them, and has the result play a match.
pub fn signature(variant: &Variant) -> Result<Signature, Error> {
    with_game!(&variant.rules, game => work(game, &variant.id))
}

fn work<G: Encode>(game: &G, id: &str) -> Result<Signature, Error> {
    let (arena, mut settings, place) = (Arena::new(game, 0), Settings::default(), Path::new(id));
    (settings.train.batch, settings.selfplay.ply_cap) = (64, 60);
    let random = &mut stream(0, "signature", 0);
    let weights = Weights::untrained(arena.encoder.as_ref(), settings.train.width, random);
    let untrained = Snapshot::new((&weights, 0));
    let mut played = play_numbered(
        0..TRAINING_GAMES,
        |_| true,
        |number| arena.training_game(number, untrained.agent(settings.search), &settings.selfplay),
    );

    let mut buffer = ReplayBuffer::after(0);
    for played in &played {
        buffer.add(game, &played.record, &settings.train).at(place)?;
    }
    let mut trainer = Trainer::new(weights, 0, settings.train, Device::Cpu).at(place)?;
    trainer.catch_up(game, &arena.encoder, &buffer, 0, &mut Losses::default()).at(place)?;

    let trained = Snapshot::new((trainer.weights(), TRAINING_GAMES));
    let players = MATCH_SIMS.map(|sims| trained.agent(settings.search.with_sims(sims)));
    played.push(arena.match_game(0, 0, players, 0, &settings.selfplay));
    Ok(Signature {
        game: id.into(),
        perft: perft(game, &shown_start(game), PERFT_DEPTH).at(place)?,
        simulations: played.iter().map(|played| played.sims).sum(),
        games: format!("{:016x}", played.iter().map(|played| &played.record).fold(0, hash)),
        network: checksum(&trainer.weights().to_bytes(id)),
    })
}

fn hash(before: u64, GameRecord { start, moves, scores, samples, .. }: &GameRecord) -> u64 {
    let found: Vec<_> = samples.iter().map(|sample| (&sample.policy, &sample.values)).collect();
    digest(before, &format!("{start} {moves:?} {scores:?} {found:?}"))
}

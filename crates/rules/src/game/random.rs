//! Seeded randomness. Every game and training step draws from a stream of its own, so results
//! don't depend on which thread runs what.

use rand::{RngExt, SeedableRng};

use crate::board::mix;
use crate::{Actor, Game, GameState};

/// A generator whose output is the same on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The generator for item `number` of the given purpose, under a campaign's `seed`.
pub fn stream(seed: u64, purpose: &str, number: u64) -> Random {
    Random::seed_from_u64(mix(digest(seed, purpose) ^ number))
}

/// A hash of `text` that is the same on every platform and in every release.
pub fn digest(seed: u64, text: &str) -> u64 {
    text.bytes().fold(mix(seed), |hash, byte| mix(hash ^ u64::from(byte)))
}

/// An index drawn in proportion to `weights`, of which there is at least one.
pub fn weighted(random: &mut Random, weights: impl Iterator<Item = f32> + Clone) -> usize {
    let mut left = random.random::<f32>() * weights.clone().sum::<f32>();
    let mut chosen = 0;
    for (index, weight) in weights.enumerate() {
        chosen = index;
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    chosen
}

/// The initial position. Of a shuffled game's many, it is always the same one.
pub fn shown_start<G: Game>(game: &G) -> G::Position {
    game.start(&mut stream(0, "shown", 0))
}

/// A throw of the dice, if that is what comes next in `line`.
pub fn throw<G: Game>(line: &GameState<G>, random: &mut Random) -> Option<G::Move> {
    let (game, position, throws) = (line.game(), line.position(), line.moves());
    let weights = throws.iter().map(|&throw| game.weight(position, throw));
    (game.actor(position) == Actor::Chance && !throws.is_empty())
        .then(|| throws[weighted(random, weights)])
}

//! Examples encoded for the model.

use dasapada_net::{Bags, Changes, Encode, MoverValues};

use dasapada_rules::Actor;

use crate::replay_buffer::Example;

/// Positions have different numbers of moves, so all the moves lie end to end, without padding.
#[derive(Default)]
pub(crate) struct Batch {
    /// The rows of each sparse table, in the order of [`crate::model::SPARSE`]: a bag for each
    /// position in the first two, and for each move in the others.
    pub bags: [Bags; 4],
    /// `[moves]`: the position that each move belongs to.
    pub owners: Vec<i64>,
    /// `[moves]`
    pub policy: Vec<f32>,
    /// `[positions, heads]`
    pub values: Vec<f32>,
    /// `[positions]`: the first head's value, as the next few searches saw it.
    pub soon: Vec<f32>,
}

impl Batch {
    pub fn positions(&self) -> usize {
        self.bags[0].count()
    }

    pub fn new<'a, G: Encode + 'a>(
        game: &G,
        encoder: &G::Encoder,
        examples: impl Iterator<Item = &'a Example<G>>,
    ) -> Self {
        let mut batch = Self::default();
        let (mut scan, mut changes, mut moves) =
            (G::Scan::default(), Changes::default(), Vec::new());
        for (owner, Example { position, policy, values, soon }) in (0..).zip(examples) {
            let [hidden, direct, keys, biases] = &mut batch.bags;
            moves.clear();
            game.moves(position, &mut moves);
            if game.actor(position) == Actor::Chance {
                // With one move there is no policy to learn.
                moves.truncate(1);
            }
            game.encode_whole(encoder, position, (&mut scan, &mut changes), hidden, direct);
            game.encode_moves(encoder, position, &scan, &moves, &mut (keys, biases));
            let first = batch.policy.len();
            batch.owners.resize(first + moves.len(), owner);
            batch.policy.resize(first + moves.len(), 0.0);
            for &(index, share) in policy {
                batch.policy[first + index as usize] += share;
            }
            let values = MoverValues::target(game, position, *values);
            batch.values.extend(&values.0[..encoder.as_ref().heads()]);
            batch.soon.push(*soon);
        }
        batch
    }
}

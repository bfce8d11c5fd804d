//! The latest positions, with their targets.

use std::collections::VecDeque;

use dasapada_net::{Encode, MoverValues};
use dasapada_records::{GameRecord, Sample};
use dasapada_rules::{Actor, BoardGame, Ending, Scores};
use dasapada_search::Values;
use dasapada_selfplay::{ReplayError, replay};

use crate::Settings;

pub(crate) struct Example<G: BoardGame> {
    pub position: G::Position,
    /// Places in the list of legal moves, with probabilities that add up to 1.
    pub policy: Box<[(u32, f32)]>,
    pub values: Values,
    /// The first head's value as the next few searches saw it, from which the spreads are learned.
    pub soon: f32,
}

/// The λ for [`Example::soon`].
const SOON: f32 = 0.5;

/// What the trainer samples from. It is filled from records alone, so a buffer rebuilt from
/// Parquet is the same as one that never left memory.
pub struct ReplayBuffer<G: BoardGame> {
    pub(crate) examples: VecDeque<Example<G>>,
    positions: u64,
    /// The trainer keeps up with so many positions more than were played. Those that had a deeper
    /// search are worth more uses.
    pub extra: u64,
}

impl<G: Encode> ReplayBuffer<G> {
    /// An empty buffer, for games that follow `positions` earlier ones.
    pub fn after(positions: u64) -> Self {
        Self { examples: VecDeque::new(), positions, extra: 0 }
    }

    /// How many positions have been played in all.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Passes over games that are lost, so that `positions` have been played in all.
    pub fn skip_to(&mut self, positions: u64) {
        self.positions = positions;
    }

    pub fn add(
        &mut self,
        game: &G,
        record: &GameRecord,
        settings: &Settings,
    ) -> Result<(), ReplayError> {
        // A discount hurries a winner. Where every point counts as it is, it would only blur them.
        let discount = if game.payoff().is_some() { 1.0 } else { settings.discount };
        let result = result(game, record)?;
        let targets = |lambda| {
            value_targets(
                &record.samples,
                result.as_deref(),
                &Settings { discount, lambda, ..*settings },
            )
        };
        let targets = targets(settings.lambda).into_iter().zip(targets(SOON));
        let mut samples = record.samples.iter().zip(targets).peekable();
        replay(game, record, |ply, position, legal| {
            let (policy, (values, soon)) = match samples
                .next_if(|(sample, _)| sample.ply as usize == ply)
            {
                Some((sample, values)) => (policy_target(game, position, legal, sample)?, values),
                // Search asks for values before a throw too. What follows it is a fair sample.
                None => match samples.peek().filter(|_| game.actor(position) == Actor::Chance) {
                    Some(&(_, values)) => ([(0, 1.0)].into(), values),
                    None => return Ok(()),
                },
            };
            self.positions += 1;
            // Dropping first keeps the buffer from doubling just as it becomes full.
            while self.examples.len() >= settings.window(self.positions) {
                self.examples.pop_front();
            }
            let soon = MoverValues::target(game, position, soon).0[0];
            self.examples.push_back(Example { position: position.clone(), policy, values, soon });
            Ok(())
        })?;
        Ok(())
    }
}

/// The scores to learn from. Until a network can finish a race, every one is drawn at the move
/// limit and would teach nothing, so such a draw counts for the side that got further.
fn result<G: BoardGame>(game: &G, record: &GameRecord) -> Result<Option<Vec<f32>>, ReplayError> {
    if record.ending == Ending::MoveLimit.name()
        && record.scores.as_deref() == Some(Scores::DRAW.of(game.seating()))
        && let Some(standing) = game.standing(&replay(game, record, |_, _, _| Ok(()))?)
    {
        return Ok(Some(standing.of(game.seating()).into()));
    }
    Ok(record.scores.clone())
}

fn policy_target<G: BoardGame>(
    game: &G,
    position: &G::Position,
    legal: &[G::Move],
    sample: &Sample,
) -> Result<Box<[(u32, f32)]>, String> {
    let total: f32 = sample.policy.iter().map(|(_, share)| share).sum();
    if !(total > 0.0 && total.is_finite()) {
        return Err("the policy has no weight".into());
    }
    let entry = |(text, share): &(String, f32)| {
        let mv = game.find_move(position, legal, text).map_err(|error| error.to_string())?;
        Ok((legal.iter().take_while(|&&other| other != mv).count() as u32, share / total))
    };
    sample.policy.iter().map(entry).collect()
}

/// TD(λ) over the searches' values, ending in the result, or in the last search of a game that was stopped.
pub(crate) fn value_targets(
    samples: &[Sample],
    result: Option<&[f32]>,
    settings: &Settings,
) -> Vec<Values> {
    let values = |scores: &[f32]| {
        Values::from(Scores(std::array::from_fn(|seat| scores.get(seat).copied().unwrap_or(0.5))))
    };
    let last = result.or(samples.last().map(|sample| &*sample.values));
    let mut target = last.map_or_else(Values::default, values);
    let mut targets: Vec<_> = (samples.iter().rev())
        .map(|sample| {
            let blend = |searched, later| {
                settings.discount * ((1.0 - settings.lambda) * searched + settings.lambda * later)
            };
            target = values(&sample.values).zip(target, blend);
            target
        })
        .collect();
    targets.reverse();
    targets
}

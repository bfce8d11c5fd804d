//! The latest positions, with their targets.

use std::collections::VecDeque;

use dasapada_records::{GameRecord, Sample};
use dasapada_rules::{BoardGame, Scores};
use dasapada_search::Values;
use dasapada_selfplay::{ReplayError, replay};

use crate::Settings;

pub(crate) struct Example<G: BoardGame> {
    pub position: G::Position,
    /// Places in the list of legal moves, with probabilities that add up to 1.
    pub policy: Box<[(u32, f32)]>,
    pub values: Values,
}

/// What the trainer samples from. It is filled from records alone, so a window rebuilt from
/// Parquet is the same as one that never left memory.
pub struct Window<G: BoardGame> {
    pub(crate) examples: VecDeque<Example<G>>,
    positions: u64,
}

impl<G: BoardGame> Window<G> {
    /// An empty window, for games that follow `positions` earlier ones.
    pub fn after(positions: u64) -> Self {
        Self { examples: VecDeque::new(), positions }
    }

    /// How many positions have been played in all.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn add(
        &mut self,
        game: &G,
        record: &GameRecord,
        settings: &Settings,
    ) -> Result<(), ReplayError> {
        let mut samples = record.samples.iter().zip(value_targets(record, settings)).peekable();
        replay(game, record, |ply, position, legal| {
            if let Some((sample, values)) =
                samples.next_if(|(sample, _)| sample.ply as usize == ply)
            {
                self.positions += 1;
                // Dropping first keeps the buffer from doubling just as it becomes full.
                while self.examples.len() >= settings.window(self.positions) {
                    self.examples.pop_front();
                }
                let policy = policy_target(game, position, legal, sample)?;
                self.examples.push_back(Example { position: position.clone(), policy, values });
            }
            Ok(())
        })?;
        Ok(())
    }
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

/// TD(λ) over the searches' values, ending in the result, or at the ply cap in the last search.
pub(crate) fn value_targets(record: &GameRecord, settings: &Settings) -> Vec<Values> {
    let values = |scores: &[f32]| {
        Values::from(Scores(std::array::from_fn(|seat| scores.get(seat).copied().unwrap_or(0.5))))
    };
    let last = record.scores.as_ref().or(record.samples.last().map(|sample| &sample.values));
    let mut target = last.map_or_else(Values::default, |scores| values(scores));
    let mut targets: Vec<_> = (record.samples.iter().rev())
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

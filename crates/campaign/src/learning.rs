//! Self-play and training side by side.

use std::ops::Range;

use dasapada_net::Encode;
use dasapada_records::GameRecord;
use dasapada_selfplay::{Arena, play_numbered};

use crate::learner::{Learner, Snapshot};
use crate::progress::Meter;
use crate::{Campaign, Error};

impl Campaign {
    /// Plays step k, with the weights that step k − 2 left, while step k − 1 is trained on.
    ///
    /// The lag is fixed, so the games don't depend on which thread finishes first, nor on where an
    /// earlier process was stopped. A new campaign always gets one step.
    pub(crate) fn learn<G: Encode>(&self, game: &G, meter: &Meter) -> Result<(), Error> {
        let step = self.settings.step_games;
        let next_step = |first: u64| match meter.end() {
            0 if first == 0 => 0..step,
            end => first..end.min(first + step),
        };
        let mut numbers = next_step(self.latest(game)?.games);
        if numbers.is_empty() {
            return Ok(());
        }
        let arena = Arena::new(game, self.seed);
        let mut learner = Learner::resume(self, &arena)?;
        let mut in_hand = self.play_step(&arena, numbers.clone(), &learner.lagged());
        while !in_hand.is_empty() {
            numbers = next_step(numbers.end);
            let (player, last) = (learner.snapshot(), numbers.is_empty());
            let train = || {
                learner.absorb(in_hand)?;
                if last || learner.generation_is_full() { learner.store() } else { Ok(()) }
            };
            let (trained, played) =
                rayon::join(train, || self.play_step(&arena, numbers.clone(), &player));
            trained?;
            in_hand = played;
            meter.report(learner.games());
        }
        Ok(())
    }

    pub(crate) fn play_step<G: Encode>(
        &self,
        arena: &Arena<G>,
        numbers: Range<u64>,
        player: &Snapshot,
    ) -> Vec<GameRecord> {
        let agent = player.agent(self.settings.search);
        play_numbered(
            numbers,
            |_| true,
            |number| arena.training_game(number, agent, &self.settings.selfplay).record,
        )
    }
}

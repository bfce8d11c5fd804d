//! Self-play and training side by side.

use std::ops::Range;

use dasapada_net::Encode;
use dasapada_records::GameRecord;
use dasapada_selfplay::{Arena, play_numbered};

use crate::cluster::Shards;
use crate::learner::{Learner, Snapshot, Trained};
use crate::progress::Meter;
use crate::{Campaign, Error, Settings};

/// Games that are ready to be played here, or are being played elsewhere.
enum Step<'a> {
    Here(Box<Snapshot>),
    Away(Shards<'a>),
}

pub(crate) fn play_training_games<G: Encode>(
    arena: &Arena<G>,
    settings: &Settings,
    numbers: Range<u64>,
    player: &Snapshot,
) -> Vec<GameRecord> {
    let agent = player.agent(settings.search);
    play_numbered(
        numbers,
        |_| true,
        |number| arena.training_game(number, agent, &settings.selfplay).record,
    )
}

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
        let play = |step, numbers| match step {
            Step::Here(player) => Ok(play_training_games(&arena, &self.settings, numbers, &player)),
            Step::Away(mut shards) => shards.take(numbers, |_| true, |_| ()),
        };
        let mut in_hand = play(self.step(&numbers, learner.lagged())?, numbers.clone())?;
        while !in_hand.is_empty() {
            numbers = next_step(numbers.end);
            let (step, last) = (self.step(&numbers, learner.latest())?, numbers.is_empty());
            let train = || {
                learner.absorb(in_hand)?;
                if last || learner.generation_is_full() { learner.store() } else { Ok(()) }
            };
            let (trained, played) = rayon::join(train, || play(step, numbers.clone()));
            trained?;
            in_hand = played?;
            meter.report(learner.games());
        }
        Ok(())
    }

    fn step(&self, numbers: &Range<u64>, player: Trained) -> Result<Step<'_>, Error> {
        match self.means.relay.as_deref().filter(|_| !numbers.is_empty()) {
            None => Ok(Step::Here(Box::new(Snapshot::new(player)))),
            Some(relay) => Shards::training(self, relay, player, numbers.clone()).map(Step::Away),
        }
    }
}

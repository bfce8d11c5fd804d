//! Learning: self-play and training, side by side or as separate steps.

mod learner;
mod steps;

use std::ops::Range;

use dasapada_net::Encode;
use dasapada_records::GameRecord;
use dasapada_rules::with_game;
use dasapada_selfplay::{Arena, play_numbered};

use crate::cluster::Shards;
use crate::error::Error;
use crate::meter::Meter;
use crate::monitor::Monitor;
use crate::resources::Resources;
use crate::settings::Settings;
use crate::snapshot::{Snapshot, Trained};
use crate::store::Store;
use learner::Learner;
pub(crate) use steps::train_on_stored_games;
pub use steps::{selfplay, train};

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
    monitor: &Monitor,
) -> Result<Vec<GameRecord>, Error> {
    let agent = player.agent(settings.search);
    let games = play_numbered(
        numbers,
        |_| !monitor.is_cancelled(),
        |number| arena.training_game(number, agent, &settings.selfplay).record,
    );
    // Part of a step would change what is learned, so a cancelled one is thrown away.
    monitor.check().map(|()| games)
}

/// Plays step k, with the weights that step k − 2 left, while step k − 1 is trained on.
///
/// The lag is fixed, so the games don't depend on which thread finishes first, nor on where an
/// earlier process was stopped. A new campaign always gets one step.
pub(crate) fn learn(store: &Store, meter: &Meter, resources: &Resources) -> Result<(), Error> {
    with_game!(&store.variant.rules, game => learn_game(game, store, meter, resources))
}

fn learn_game<G: Encode>(
    game: &G,
    store: &Store,
    meter: &Meter,
    resources: &Resources,
) -> Result<(), Error> {
    let settings = &store.settings;
    let next_step = |first: u64| match meter.end() {
        0 if first == 0 => 0..settings.step_games,
        end => first..end.min(first + settings.step_games),
    };
    let mut numbers = next_step(store.latest(game)?.games);
    if numbers.is_empty() {
        return Ok(());
    }
    let arena = Arena::new(game, store.seed);
    let mut learner = Learner::resume(store, &arena, resources)?;
    let prepare = |numbers: &Range<u64>, player: Trained| match resources
        .relay
        .as_deref()
        .filter(|_| !numbers.is_empty())
    {
        None => Ok(Step::Here(Box::new(Snapshot::new(player)))),
        Some(relay) => Shards::training(store, relay, player, numbers.clone()).map(Step::Away),
    };
    let play = |step, numbers| match step {
        Step::Here(player) => {
            play_training_games(&arena, settings, numbers, &player, &resources.monitor)
        }
        Step::Away(mut shards) => {
            resources.monitor.check().and_then(|()| shards.take(numbers, |_| true, |_| ()))
        }
    };
    let mut in_hand = play(prepare(&numbers, learner.lagged())?, numbers.clone())?;
    while !in_hand.is_empty() {
        numbers = next_step(numbers.end);
        let (step, last) = (prepare(&numbers, learner.latest())?, numbers.is_empty());
        let train = || {
            learner.train_on(in_hand)?;
            if last || learner.generation_is_full() { learner.store() } else { Ok(()) }
        };
        let (trained, played) = rayon::join(train, || play(step, numbers.clone()));
        trained?;
        in_hand = played?;
        meter.report(learner.games());
    }
    Ok(())
}

//! The speed of self-play.

use std::time::{Duration, Instant};

use dasapada_net::simd::Simd;
use dasapada_net::{Encode, Network, Weights};
use dasapada_rules::random::stream;
use dasapada_rules::{Rules, with_game};
use dasapada_selfplay::{Agent, Arena, play_numbered};
use serde::Serialize;

use crate::error::Error;
use crate::monitor::Monitor;
use crate::settings::Settings;

/// How fast self-play ran.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Speed {
    /// Leaves reached, not nodes passed.
    pub sims_per_second: f64,
    /// Plies played.
    pub positions_per_second: f64,
    /// The games that were played.
    pub games: usize,
    /// The time that they took.
    pub seconds: f64,
    /// The threads that played them.
    pub threads: usize,
    /// The instruction set that the network ran on.
    pub simd: &'static str,
}

/// Plays training games for about `time`, with the default settings and an untrained network.
pub fn speed(rules: &Rules, time: Duration, monitor: &Monitor) -> Result<Speed, Error> {
    let speed = with_game!(rules, game => play(game, time, monitor));
    monitor.check().map(|()| speed)
}

fn play<G: Encode>(game: &G, time: Duration, monitor: &Monitor) -> Speed {
    let (arena, settings) = (Arena::new(game, 0), Settings::default());
    let weights = Weights::untrained(
        arena.encoder.as_ref(),
        settings.train.width,
        &mut stream(0, "bench", 0),
    );
    let network = Network::new(&weights);
    let agent = Agent::new(&network, 0, settings.search);
    let start = Instant::now();
    let games = play_numbered(
        0..u64::MAX,
        |_| start.elapsed() < time && !monitor.is_cancelled(),
        |number| {
            let played = arena.training_game(number, agent, &settings.selfplay);
            (played.sims as f64, played.record.moves.len() as f64)
        },
    );
    let seconds = start.elapsed().as_secs_f64();
    Speed {
        sims_per_second: games.iter().map(|(sims, _)| sims).sum::<f64>() / seconds,
        positions_per_second: games.iter().map(|(_, plies)| plies).sum::<f64>() / seconds,
        games: games.len(),
        seconds,
        threads: rayon::current_num_threads(),
        simd: Simd::best().name(),
    }
}

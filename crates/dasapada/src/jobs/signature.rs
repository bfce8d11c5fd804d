//! The workload that tells whether two builds behave alike.

use dasapada_campaign::Signature;

use crate::{Error, Game, Resources};

/// Every family, boards of one word and of two, drops, double moves, a gaze, a race and dice.
const GAMES: [&str; 10] = [
    "chess",
    "capablanca",
    "dervish-shatranji",
    "dada",
    "gorgon",
    "draughts",
    "salterello",
    "damary-solitaire",
    "chaturaji",
    "al-biruni",
];

/// Runs perft, self-play, training and a match on games of every family. On one kind of machine the
/// result repeats exactly, whatever the number of threads.
///
/// # Errors
/// If it is cancelled.
pub fn signature(resources: &Resources) -> Result<Vec<Signature>, Error> {
    let work = |id| {
        let game = Game::load(id)?;
        resources.run(|it| it.monitor.check().and_then(|()| dasapada_campaign::signature(&game.0)))
    };
    GAMES.into_iter().map(work).collect()
}

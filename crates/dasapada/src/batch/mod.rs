//! Many games that are stepped together, for reinforcement learning.

mod actions;
mod slot;

use std::any::Any;

use dasapada_net::Encode;
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, MAX_PLAYERS, with_game};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::{Error, Game, Position};
use actions::Actions;
use slot::{Slot, Terms};

/// One thread takes at least so many games, and fewer than twice that are not worth waking one for.
const SHARE: usize = 32;
/// Of the observations and masks of one step.
const MAX_BYTES: usize = 1 << 32;

/// What one action brought about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// By seat, from −1 to 1: twice the score less 1 if the game ended, and else 0.
    pub rewards: [f32; MAX_PLAYERS],
    /// Whether the game ended by its rules.
    pub terminated: bool,
    /// Whether it was stopped without a result.
    pub truncated: bool,
}

/// Games with numbered actions and observations of a fixed shape, as `docs/python.md` describes them.
/// Dice are thrown by themselves. One seed gives the same games on any number of threads.
///
/// ```
/// use dasapada::{Batch, Game};
///
/// let mut batch = Batch::new(&Game::load("chess")?, 2, 1000, true, 0)?;
/// let (action, text) = batch.moves(0).remove(0);
/// batch.step(&[action, action])?;
/// assert_eq!(batch.position(1).fen(), batch.game().start().play(&text)?.fen());
/// # Ok::<(), dasapada::Error>(())
/// ```
pub struct Batch {
    game: Game,
    size: usize,
    terms: Terms,
    /// Their type depends on the game's family.
    slots: Box<dyn Any + Send + Sync>,
    /// With the process that made it. The child of a fork has none of its threads.
    pool: Option<(ThreadPool, u32)>,
}

fn slots<'a, G: Encode + 'static>(_: &G, slots: &'a dyn Any) -> &'a Vec<Slot<G>> {
    slots.downcast_ref().expect("the slots are this game's")
}

fn own_pool(pool: &Option<(ThreadPool, u32)>) -> Option<&ThreadPool> {
    pool.as_ref().filter(|it| it.1 == std::process::id()).map(|it| &it.0)
}

impl Batch {
    /// So many games, with the seed 0. Each is stopped after `most_plies`, and one that is over starts again at once
    /// if it `restarts`. 0 `threads` are one for each core.
    ///
    /// # Errors
    /// If there would be no games or plies, or one step would need over 4 GiB.
    pub fn new(
        game: &Game,
        size: usize,
        most_plies: usize,
        restarts: bool,
        threads: usize,
    ) -> Result<Self, Error> {
        let spec = game.0.rules.spec();
        let pieces = spec.seats.armies() * spec.types().len();
        let (hands, seats) =
            (if game.has_hands() { pieces } else { 0 }, spec.seats.seating.players());
        let terms =
            Terms { actions: Actions::new(spec), pieces, hands, seats, most_plies, restarts };
        let most = MAX_BYTES / (terms.actions.count() + terms.actions.area * terms.planes());
        if !(1..=most).contains(&size) {
            return Err(Error::of_argument("size", format!("expected 1 to {most} games")));
        } else if most_plies < 2 {
            return Err(Error::of_argument("most_plies", "expected 2 or more"));
        }
        let pool = (size >= 2 * SHARE && threads != 1)
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().map_err(Error::new)?.map(|pool| (pool, std::process::id()));
        let mut batch = Self { game: game.clone(), size, terms, slots: Box::new(()), pool };
        batch.reset(0);
        Ok(batch)
    }

    /// Starts every game again. `seed` is for dice and shuffled arrays.
    pub fn reset(&mut self, seed: u64) {
        self.slots = with_game!(&self.game.0.rules, game => {
            let slot = |index| Slot::new(game, &self.terms, stream(seed, "batch", index));
            Box::new((0..self.size as u64).map(slot).collect::<Vec<_>>())
        });
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many actions there are.
    pub fn actions(&self) -> usize {
        self.terms.actions.count()
    }

    /// The ranks, files and planes of one observation.
    pub fn shape(&self) -> [usize; 3] {
        let geometry = self.game.0.rules.spec().geometry;
        [geometry.ranks(), geometry.files(), self.terms.planes()]
    }

    /// The seat that is to act in each game.
    pub fn movers(&self) -> Vec<usize> {
        with_game!(&self.game.0.rules, game => slots(game, &*self.slots).iter().map(|slot| slot.mover(game)).collect())
    }

    /// Where one game stands.
    ///
    /// # Panics
    /// This, [`played`](Self::played) and [`moves`](Self::moves) panic if there is no game with that `index`.
    pub fn position(&self, index: usize) -> Position {
        with_game!(&self.game.0.rules, game => Position::new(&self.game, &slots(game, &*self.slots)[index].state(game)))
    }

    /// One game's first position as FEN, and its moves since.
    pub fn played(&self, index: usize) -> (String, Vec<String>) {
        with_game!(&self.game.0.rules, game => slots(game, &*self.slots)[index].played(game))
    }

    /// The moves that are open in one game, each after its next action.
    pub fn moves(&self, index: usize) -> Vec<(usize, String)> {
        with_game!(&self.game.0.rules, game => {
            let slot = &slots(game, &*self.slots)[index];
            let state = slot.state(game);
            slot.actions.iter().copied().zip(slot.moves.iter().map(|&mv| game.move_text(state.position(), mv))).collect()
        })
    }

    /// Takes an action in each game. One that is over, and doesn't restart, ignores its own.
    ///
    /// # Errors
    /// If there are too few or too many, or one is not legal. No game has then changed.
    pub fn step(&mut self, actions: &[usize]) -> Result<Vec<Transition>, Error> {
        if actions.len() != self.size {
            return Err(Error::of_argument(
                "actions",
                format!("expected {}, not {}", self.size, actions.len()),
            ));
        }
        with_game!(&self.game.0.rules, game => {
            let is_wrong = |(slot, action): (&Slot<_>, _)| !slot.actions.is_empty() && !slot.actions.contains(action);
            if let Some(index) = slots(game, &*self.slots).iter().zip(actions).position(is_wrong) {
                return Err(Error::of_argument("actions", format!("{} is not legal in game {index}", actions[index])));
            }
            let all: &mut Vec<Slot<_>> = self.slots.downcast_mut().expect("the slots are this game's");
            let step = |(slot, &action): (&mut Slot<_>, &usize)| slot.step(game, &self.terms, action);
            Ok(match own_pool(&self.pool) {
                Some(pool) => pool.install(|| all.par_iter_mut().zip(actions).with_min_len(SHARE).map(step).collect()),
                None => all.iter_mut().zip(actions).map(step).collect(),
            })
        })
    }

    /// Writes each game's observation, and its mask with a 1 for each legal action, into buffers of zeros.
    /// Games that they have no room for are left out.
    pub fn observe(&self, observations: &mut [u8], masks: &mut [u8]) {
        let (cells, actions) = (self.shape().iter().product(), self.actions());
        with_game!(&self.game.0.rules, game => {
            let all = slots(game, &*self.slots);
            let observe = |((slot, observation), mask): ((&Slot<_>, &mut [u8]), &mut [u8])| slot.observe(game, &self.terms, observation, mask);
            match own_pool(&self.pool) {
                Some(pool) => pool.install(|| {
                    let all = all.par_iter().zip(observations.par_chunks_exact_mut(cells)).zip(masks.par_chunks_exact_mut(actions));
                    all.with_min_len(SHARE).for_each(observe);
                }),
                None => all.iter().zip(observations.chunks_exact_mut(cells)).zip(masks.chunks_exact_mut(actions)).for_each(observe),
            }
        })
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Batch").field(&self.game).field(&self.size).finish()
    }
}

//! Handicap games, for a game that one side always seems to lose.
//!
//! That side's values are flat, so it learns nothing, and self-play can't tell a lost game from one
//! that is only hard to play. So the underdog searches deeper than the favourite (Wu, arXiv 1902.10565),
//! from positions part of the way through a game (Trudeau and Bowling, arXiv 2302.12359).

use dasapada_net::{Encode, NetEvaluator};
use dasapada_rules::random::{Random, throw, weighted};
use dasapada_rules::{Actor, GameState, Seat, Seating};
use dasapada_search::Evaluator;
use rand::RngExt;

use crate::{Agent, Arena};

/// A side that expects less than this from the initial position is the underdog.
const UNDERDOG: f32 = 0.25;
/// It gets so many times the simulations.
const ODDS: u32 = 4;
/// A start may look this much worse for it than the initial position does, and must not look won.
const SLACK: f32 = 0.03;
const WON: f32 = 0.9;
/// On the way to a start, the policy's logits count so many times.
const SHARPNESS: f32 = 2.0;

impl<G: Encode> Arena<'_, G> {
    /// The start of a handicap game, and an agent for each side. `None` unless one of two sides is the
    /// underdog.
    ///
    /// The start is from a game of at most so many `plies` without search, in which some of the
    /// favourite's moves are random.
    pub(crate) fn handicap<'w>(
        &self,
        agent: Agent<'w>,
        plies: usize,
        random: &mut Random,
    ) -> Option<(G::Position, [Agent<'w>; 2])> {
        let game = self.game;
        let Seating::TwoSides { .. } = game.seating() else { return None };
        let mut evaluator = NetEvaluator::new(game, &self.encoder, agent.network);
        let (mut state, mut memo) = (GameState::new(game, game.start(random)), Default::default());
        let expected = evaluator.value(state.position(), &mut memo).scores();
        let underdog = Seat::BOTH.into_iter().find(|&seat| expected[seat] < UNDERDOG)?;
        let (hopes, slips) = (expected[underdog] - SLACK..WON, random.random::<f32>().powi(2));
        let (mut starts, mut logits) = (Vec::new(), Vec::new());
        while let (position, moves @ [_, ..]) = (state.position(), &state.moves()[..])
            && state.plies() < plies
        {
            let hope = evaluator.value(position, &mut memo).scores()[underdog];
            starts.extend(hopes.contains(&hope).then(|| position.clone()));
            let mv = match game.actor(position) {
                Actor::Chance => throw(&state, random)?,
                Actor::Player(seat)
                    if game.seating().side(seat) != underdog.index()
                        && random.random::<f32>() < slips =>
                {
                    moves[random.random_range(0..moves.len())]
                }
                Actor::Player(_) => {
                    logits.clear();
                    evaluator.policy(position, &memo, moves, &mut logits);
                    let top = logits.iter().copied().fold(f32::MIN, f32::max);
                    moves[weighted(
                        random,
                        logits.iter().map(|logit| (SHARPNESS * (logit - top)).exp()),
                    )]
                }
            };
            state.play(mv);
        }
        let mut agents = [agent; 2];
        agents[underdog.index()].settings.sims *= ODDS;
        (!starts.is_empty())
            .then(|| (starts.swap_remove(random.random_range(0..starts.len())), agents))
    }
}

//! Books of near-best openings, which vary games without noise in the play.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use dasapada_engine::{Agent, History, Limits};
use dasapada_net::Encode;
use dasapada_rules::random::{Random, throw};
use dasapada_rules::{Actor, GameState};
use rand::seq::IndexedRandom;

use crate::Arena;

/// The moves of a position that are searched for a score of their own.
const CANDIDATES: usize = 6;
/// That search has so many times the budget of a move.
const EFFORT: u64 = 3;
/// Payoffs fill little of their range, so their margin is this much of the usual.
const PAYOFF_SCALE: f32 = 0.125;
/// An opening ends once it is one of so many, or after so many choices.
const LINES: usize = 1000;
const MOST_CHOICES: usize = 16;
/// A position is remembered if it comes up once in so many openings, or more often.
const COMMON: usize = 250;

/// One player's near-best moves. They are searched for when a position first comes up, and depend on
/// that position alone.
pub struct Book<'w, M> {
    pub(crate) agent: Agent<'w>,
    margin: f32,
    /// By FEN.
    known: Mutex<HashMap<String, Vec<M>>>,
}

impl<'w, M: Copy> Book<'w, M> {
    /// In an even position, a move is near-best if its score is within `margin` of the best. In an
    /// uneven one the margin shrinks as the standard deviation of a result does.
    pub fn new(agent: Agent<'w>, margin: f32) -> Self {
        Self { agent, margin, known: Mutex::default() }
    }

    fn moves<G: Encode<Move = M>>(
        &self,
        arena: &Arena<G>,
        position: &G::Position,
        is_common: bool,
    ) -> Vec<M> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let fen = arena.game.fen(position);
        if let Some(moves) = known().get(&fen) {
            return moves.clone();
        }
        let nodes = EFFORT * u64::from(self.agent.settings.sims);
        let limits = Limits { lines: CANDIDATES, ..Limits::new(Some(nodes), None) };
        let history = History::new(arena.game, position.clone(), &[]);
        let analysis = arena.player(self.agent).analyse(&history, &limits, &mut |_| true);
        let lines =
            analysis.ok().flatten().expect("a network finds a move in a game in play").lines;
        let angle = |score: f32| score.sqrt().asin();
        let least = angle(lines[0].score)
            - self.margin * if arena.game.payoff().is_some() { PAYOFF_SCALE } else { 1.0 };
        // A line without a depth has not been searched, and has only the position's own score.
        let near = lines[1..].iter().filter(|line| line.depth > 0 && angle(line.score) >= least);
        let moves: Vec<_> = lines[..1].iter().chain(near).map(|line| line.moves[0]).collect();
        known().extend(is_common.then(|| (fen, moves.clone())));
        moves
    }
}

impl<G: Encode> Arena<'_, G> {
    /// An opening in which each side draws its moves from its own book. A learner that has failed on
    /// one side would else spoil that side's games for the others.
    pub(crate) fn opening(
        &self,
        start: &G::Position,
        books: &[&Book<G::Move>],
        random: &mut Random,
    ) -> Vec<G::Move> {
        let (mut state, mut opening) = (GameState::new(self.game, start.clone()), Vec::new());
        let (mut lines, mut choices) = (1, 0);
        while let legal @ [first, ..] = &state.moves()[..]
            && lines < LINES
            && choices < MOST_CHOICES
            && opening.len() < LINES
        {
            let mv = match self.game.actor(state.position()) {
                _ if legal.len() == 1 => *first,
                Actor::Chance => {
                    lines *= legal.len();
                    throw(&state, random).unwrap_or(*first)
                }
                Actor::Player(seat) => {
                    let book = books[self.game.seating().side(seat)];
                    let near = book.moves(self, state.position(), lines <= COMMON);
                    (lines, choices) = (lines * near.len(), choices + 1);
                    *near.choose(random).unwrap_or(first)
                }
            };
            opening.push(mv);
            state.play(mv);
        }
        opening
    }
}

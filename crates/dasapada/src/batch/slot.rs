//! One game of a batch.

use dasapada_engine::History;
use dasapada_net::Encode;
use dasapada_rules::random::{Random, weighted};
use dasapada_rules::{Actor, GameState, Piece, Scores};

use super::Transition;
use super::actions::Actions;

/// The planes after those of the pieces, the hands and the mover.
const FURTHER_PLANES: usize = 5;

/// What all the games of a batch share.
pub(super) struct Terms {
    pub actions: Actions,
    /// How many planes the pieces have, and how many the hands.
    pub pieces: usize,
    pub hands: usize,
    pub seats: usize,
    pub most_plies: usize,
    pub restarts: bool,
}

impl Terms {
    pub fn planes(&self) -> usize {
        self.pieces + self.hands + self.seats + FURTHER_PLANES
    }
}

pub(super) struct Slot<G: Encode> {
    position: G::Position,
    history: Vec<u64>,
    start: G::Position,
    played: Vec<G::Move>,
    random: Random,
    /// The moves that are still open, each with its next action. There are none once the game is over.
    pub moves: Vec<G::Move>,
    pub actions: Vec<usize>,
    /// Whether an action has begun a move, and not settled it.
    is_choosing: bool,
}

impl<G: Encode> Slot<G> {
    pub fn new(game: &G, terms: &Terms, mut random: Random) -> Self {
        let (start, (history, played, moves, actions)) =
            (game.start(&mut random), Default::default());
        let mut slot = Self {
            position: start.clone(),
            history,
            start,
            played,
            random,
            moves,
            actions,
            is_choosing: false,
        };
        slot.settle(game, terms);
        slot
    }

    pub fn state<'g>(&self, game: &'g G) -> GameState<'g, G> {
        GameState::with_history(game, self.position.clone(), self.history.clone())
    }

    /// The first position as FEN, and the moves since.
    pub fn played(&self, game: &G) -> (String, Vec<String>) {
        (game.fen(&self.start), History::new(game, self.start.clone(), &self.played).texts())
    }

    pub fn mover(&self, game: &G) -> usize {
        game.viewer(&self.position).index()
    }

    fn play(&mut self, game: &G, mv: G::Move) {
        self.history.push(game.key(&self.position));
        self.played.push(mv);
        game.advance(&mut self.position, mv);
    }

    /// Throws any dice, and lists the moves. If the game is over, returns its scores, or `Some(None)` if a
    /// limit stopped it.
    fn settle(&mut self, game: &G, terms: &Terms) -> Option<Option<Scores>> {
        self.is_choosing = false;
        self.actions.clear();
        loop {
            self.moves.clear();
            if let Some(outcome) = game.outcome(&self.position, &self.history) {
                return Some(outcome.result().ok());
            } else if self.history.len() >= terms.most_plies {
                return Some(None);
            }
            game.moves(&self.position, &mut self.moves);
            if game.actor(&self.position) != Actor::Chance {
                self.actions.extend(
                    self.moves.iter().map(|&mv| terms.actions.first(game, &self.position, mv)),
                );
                return None;
            }
            let weights = self.moves.iter().map(|&throw| game.weight(&self.position, throw));
            let throw = self.moves[weighted(&mut self.random, weights)];
            self.play(game, throw);
        }
    }

    /// `action` is legal, unless the game is over.
    pub fn step(&mut self, game: &G, terms: &Terms, action: usize) -> Transition {
        let mut wanted = self.actions.iter().map(|&own| own == action);
        self.moves.retain(|_| wanted.next() == Some(true));
        let end = match self.moves[..] {
            [] => None,
            [mv] => {
                self.play(game, mv);
                self.settle(game, terms)
            }
            _ => {
                (self.actions, self.is_choosing) =
                    (terms.actions.further(game, &self.position, &self.moves), true);
                None
            }
        };
        if end.is_some() && terms.restarts {
            *self = Self::new(game, terms, self.random.clone());
        }
        Transition {
            rewards: end
                .flatten()
                .map_or([0.0; _], |scores| scores.0.map(|score| 2.0 * score - 1.0)),
            terminated: matches!(end, Some(Some(_))),
            truncated: matches!(end, Some(None)),
        }
    }

    /// Fills in buffers that hold zeros.
    pub fn observe(&self, game: &G, terms: &Terms, observation: &mut [u8], mask: &mut [u8]) {
        let (board, planes, types) =
            (game.board(&self.position), terms.planes(), game.spec().types().len());
        let plane_of = |piece: Piece| piece.player().index() * types + piece.kind().index();
        let [blocked, from, to, repeated, clock] =
            std::array::from_fn(|index| planes - FURTHER_PLANES + index);
        // What holds for the whole board is written on one square, and copied to the others.
        for piece in game.in_hand(&self.position).filter(|_| terms.hands > 0) {
            let count = &mut observation[terms.pieces + plane_of(piece)];
            *count = count.saturating_add(1);
        }
        let key = game.key(&self.position);
        observation[terms.pieces + terms.hands + self.mover(game)] = 1;
        observation[repeated] = self.history.iter().filter(|&&it| it == key).count().min(255) as u8;
        observation[clock] = game.clock_left(&self.position).unwrap_or(0).min(255) as u8;
        (1..terms.actions.area).for_each(|place| observation.copy_within(..planes, place * planes));
        let mut mark = |place: usize, plane: usize| observation[place * planes + plane] = 1;
        board.iter().for_each(|(at, piece)| mark(terms.actions.place(at), plane_of(piece)));
        board.blocked().for_each(|at| mark(terms.actions.place(at), blocked));
        if self.is_choosing {
            let [start, end] = terms.actions.ends(game.facts(&self.position, self.moves[0]));
            mark(start, from);
            mark(end, to);
        }
        self.actions.iter().for_each(|&action| mask[action] = 1);
    }
}

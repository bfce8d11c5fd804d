//! The order in which a node's moves are searched: the table's move, and then by policy and history.

use dasapada_rules::{MoveFacts, Searchable};

use super::AlphaBeta;
use super::history::{Context, landing};
use super::node::Frame;
use crate::Evaluator;

/// The most of the way to their limit that one cutoff moves the history counts.
const MOST_REWARD: f32 = 0.4;

/// How fast the usual logit of a best quiet move follows the latest.
const QUIET_RATE: f32 = 0.1;

/// A move that is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate<M> {
    pub mv: M,
    /// Among the legal moves.
    pub place: usize,
    /// How far its logit lies below the best one's.
    pub gap: f32,
    pub facts: MoveFacts,
}

/// The moves of one node. The policy costs more than anything else there, so it is not asked for
/// until the table's move has failed to cut off.
pub(super) struct Moves<M> {
    pub legal: Vec<M>,
    /// By place, once they are ranked. A move that has been handed out has minus infinity.
    logits: Vec<f32>,
    top: f32,
    first: Option<usize>,
    pub tried: Vec<MoveFacts>,
    taken: usize,
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Self {
            legal: Vec::new(),
            logits: Vec::new(),
            top: 0.0,
            first: None,
            tried: Vec::new(),
            taken: 0,
        }
    }
}

impl<M> Moves<M> {
    #[inline]
    fn clear(&mut self) {
        self.legal.clear();
        self.logits.clear();
        self.tried.clear();
        (self.first, self.taken) = (None, 0);
    }
}

impl<G: Searchable, E: Evaluator<G>> AlphaBeta<'_, G, E> {
    /// Lists the moves of the node at `ply`. The one at the place `first` will come first.
    #[inline]
    pub(super) fn list_moves(&mut self, position: &G::Position, ply: usize, first: Option<usize>) {
        let moves = &mut self.frames[ply].moves;
        moves.clear();
        self.game.moves(position, &mut moves.legal);
        moves.first = if moves.legal.len() == 1 {
            Some(0)
        } else {
            first.filter(|&place| place < moves.legal.len())
        };
    }

    /// Lists only the captures and promotions, ranked, with their gaps below the usual best quiet
    /// move. That spares the policy of all the others. Returns whether there are any.
    #[inline]
    pub(super) fn list_tactical_moves(
        &mut self,
        position: &G::Position,
        ply: usize,
        side: usize,
    ) -> bool {
        let moves = &mut self.frames[ply].moves;
        moves.clear();
        self.game.tactical_moves(position, &mut moves.legal);
        if moves.legal.is_empty() {
            return false;
        }
        self.ask_policy(position, ply);
        self.frames[ply].moves.top = self.quiet_logits[side].unwrap_or(0.0);
        true
    }

    #[inline]
    fn ask_policy(&mut self, position: &G::Position, ply: usize) {
        if !self.frames[ply].has_memo {
            self.evaluate(position, ply);
        }
        let Frame { moves, memo, .. } = &mut self.frames[ply];
        self.evaluator.policy(position, memo, &moves.legal, &mut moves.logits);
    }

    #[inline]
    fn context(&self, ply: usize) -> Context {
        let landing =
            |back| ply.checked_sub(back).map_or(0, |earlier: usize| self.frames[earlier].landing);
        Context::new([landing(1), landing(2)])
    }

    fn rank(&mut self, position: &G::Position, ply: usize) {
        self.ask_policy(position, ply);
        let (context, weight) = (self.context(ply), self.tunables.history_weight);
        let frame = &mut self.frames[ply];
        let Moves { legal, logits, top, first, .. } = &mut frame.moves;
        let mut best_quiet = f32::MIN;
        let mut highest = f32::MIN;
        for (logit, &mv) in logits.iter_mut().zip(&*legal) {
            let facts = self.game.facts(position, mv);
            let quiet = if facts.is_tactical { f32::MIN } else { *logit };
            best_quiet = if quiet > best_quiet { quiet } else { best_quiet };
            *logit += weight * self.history.get(facts, context);
            highest = if *logit > highest { *logit } else { highest };
        }
        *top = highest;
        if frame.estimate.is_some() && best_quiet > f32::MIN {
            let usual = self.quiet_logits[frame.side].get_or_insert(best_quiet);
            *usual += QUIET_RATE * (best_quiet - *usual);
        }
        if let Some(place) = *first {
            logits[place] = f32::NEG_INFINITY;
        }
    }

    /// The best move that is left, unless its gap is wider than `widest`.
    #[inline]
    pub(super) fn next_move(
        &mut self,
        position: &G::Position,
        ply: usize,
        widest: f32,
    ) -> Option<Candidate<G::Move>> {
        let moves = &self.frames[ply].moves;
        if moves.taken == moves.legal.len() {
            return None;
        }
        let (place, gap) = match moves.first.filter(|_| moves.taken == 0) {
            Some(place) => (place, 0.0),
            None => {
                if moves.logits.is_empty() {
                    self.rank(position, ply);
                }
                let Moves { logits, top, .. } = &mut self.frames[ply].moves;
                let mut best = (0, f32::NEG_INFINITY);
                for (place, &logit) in logits.iter().enumerate() {
                    best = if logit > best.1 { (place, logit) } else { best };
                }
                logits[best.0] = f32::NEG_INFINITY;
                (best.0, *top - best.1)
            }
        };
        let moves = &mut self.frames[ply].moves;
        moves.taken += 1;
        let mv = moves.legal[place];
        (gap <= widest).then(|| Candidate { mv, place, gap, facts: self.game.facts(position, mv) })
    }

    /// Notes that a move is about to be searched.
    #[inline]
    pub(super) fn note_try(&mut self, ply: usize, facts: MoveFacts) {
        self.frames[ply].landing = landing(facts);
        self.frames[ply].moves.tried.push(facts);
    }

    /// Rewards the last move that was tried, which caused a cutoff, and punishes those before it.
    pub(super) fn note_cutoff(&mut self, ply: usize, depth: i32) {
        let (context, share) =
            (self.context(ply), (self.tunables.history_rate * depth as f32).min(MOST_REWARD));
        let Some((&last, earlier)) = self.frames[ply].moves.tried.split_last() else { return };
        self.history.reward(last, context, share);
        for &facts in earlier {
            self.history.reward(facts, context, -share);
        }
    }
}

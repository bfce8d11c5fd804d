//! A campaign's network as a player that is asked for one move at a time.

use dasapada_net::{Encode, NetEvaluator};
use dasapada_rules::{Actor, Line};
use dasapada_search::Searcher;
use dasapada_selfplay::Arena;

use crate::learner::Snapshot;
use crate::{Campaign, Error};

/// The simulations between two looks at the clock.
const SLICE: u64 = 16;
/// A search of unknown length has the constants of one this long.
const LONG: u32 = 10_000;

/// The last network of a campaign.
pub struct Mind<'g, G: Encode> {
    arena: Arena<'g, G>,
    snapshot: Snapshot,
    search: dasapada_search::Settings,
}

/// What a search has found so far.
pub struct Advice<M> {
    /// The best move, and then the play that is expected.
    pub line: Vec<M>,
    /// What the mover can expect, from 0 to 1.
    pub score: f32,
    /// If that is proven, the plies to the end of the game.
    pub plies_left: Option<u32>,
    pub sims: u64,
}

/// A search that keeps its tree from move to move.
pub struct Adviser<'a, G: Encode>(Searcher<'a, G, NetEvaluator<'a, G>>);

impl Campaign {
    pub fn mind<'g, G: Encode>(&self, game: &'g G) -> Result<Mind<'g, G>, Error> {
        let snapshot = Snapshot::load(self, game, &self.trained_generations()?.1)?;
        Ok(Mind { arena: Arena::new(game, self.seed), snapshot, search: self.settings.search })
    }
}

impl<G: Encode> Mind<'_, G> {
    /// How many games it has learned from.
    pub fn experience(&self) -> u64 {
        self.snapshot.games
    }

    /// `sims` is the usual length of its searches, if that is known.
    pub fn adviser(&self, sims: Option<u32>) -> Adviser<'_, G> {
        Adviser(
            self.arena.searcher(&self.snapshot.agent(self.search.with_sims(sims.unwrap_or(LONG)))),
        )
    }
}

impl<G: Encode> Adviser<'_, G> {
    /// Searches up to `most` simulations, for as long as `go_on` accepts what has been found. It
    /// stops sooner if the result is proven or the tree is full. `None` if no player has a move.
    ///
    /// Elsewhere a draw must often be claimed, so there is advice after one too.
    pub fn advise(
        &mut self,
        line: &Line<G>,
        most: u64,
        mut go_on: impl FnMut(&Advice<G::Move>) -> bool,
    ) -> Option<Advice<G::Move>> {
        let (game, searcher) = (line.game(), &mut self.0);
        let Actor::Player(mover) = game.actor(line.position()) else { return None };
        let afresh = Line::new(game, line.position().clone());
        let Some(line) = [line, &afresh].into_iter().find(|line| line.outcome().is_none()) else {
            let mv = searcher.glance(&afresh, mover)?;
            return Some(Advice { line: vec![mv], score: 0.5, plies_left: None, sims: 1 });
        };
        let mut sims = 0;
        loop {
            let slice = SLICE.min(most.saturating_sub(sims)) as u32;
            let choice = match sims {
                0 => searcher.think(line, |run| run < slice),
                _ => searcher.think_on(|run| run < slice),
            };
            let (score, solved, run) =
                (choice.values.scores().0[mover.index()], choice.solved, choice.sims);
            sims += u64::from(run);
            let plies_left = solved.then(|| searcher.plies_left());
            let advice = Advice { line: searcher.expected_line(), score, plies_left, sims };
            if solved || run < slice || sims >= most || !go_on(&advice) {
                return Some(advice);
            }
        }
    }
}

//! Cheap looks at many changed games, with a campaign's networks carried over.

use std::time::Instant;

use dasapada_engine::Search;
use dasapada_net::Weights;
use dasapada_report::Flaw;
use dasapada_rules::{Variant, with_game};
use dasapada_selfplay::{Arena, play_numbered};

use super::pool::Tally;
use crate::analysis::{Summary, can_be_solved};
use crate::effort;
use crate::error::Error;
use crate::measure::{CrossPlay, prove};
use crate::monitor::Monitor;
use crate::settings::Settings;
use crate::snapshot::Snapshot;
use crate::store::{Campaign, carry_over};

/// The search is as deep as leaves so many games, but has the least at least.
const GAMES: f64 = 10_000.0;
const LEAST_BUDGET: u32 = 16;
/// The solver may visit so many positions, or so many times what it needed for the original.
const SOLVER_POSITIONS: u64 = 200_000;
const SOLVER_FACTOR: u64 = 30;

pub(super) struct Screen<'a> {
    /// The game that the networks learned.
    learned: &'a Variant,
    weights: Vec<Weights>,
    settings: &'a Settings,
    strength: (Search, u32),
    solver_positions: u64,
    monitor: &'a Monitor,
}

impl<'a> Screen<'a> {
    /// With the networks of `campaign`, for screening that may take `factor` times the work that the
    /// `original`'s learning took.
    pub fn new(
        campaign: &'a Campaign,
        original: &Campaign,
        factor: f64,
        monitor: &'a Monitor,
    ) -> Result<Self, Error> {
        let (store, last, first) =
            (campaign.first(), campaign.first().last_trained()?, original.first());
        let effort = factor
            * effort::learning(&first.settings, &first.last_trained()?, original.seeds().len());
        let plies = effort::measured_plies(&last);
        let (plan, affords) = (store.plan(&last)?, (effort / plies / GAMES) as u32);
        let budget = affords.min(plan.map_or(u32::MAX, |it| it.headline)).max(LEAST_BUDGET);
        let needed = first.attempt()?.filter(|it| it.proof.is_some()).map_or(0, |it| it.visited);
        Ok(Self {
            learned: &store.variant,
            weights: campaign.last_weights()?,
            settings: &store.settings,
            strength: (plan.map_or(Search::Mcts, |it| it.search_at(budget)), budget),
            solver_positions: SOLVER_POSITIONS.max(SOLVER_FACTOR * needed),
            monitor,
        })
    }

    fn networks(&self, game: &Variant) -> Vec<Snapshot> {
        carry_over(&self.weights, self.learned, game)
            .iter()
            .map(|weights| Snapshot::new((weights, 0)))
            .collect()
    }

    /// Adds so many games to `tally`, or fewer at the `deadline`.
    pub fn play(
        &self,
        game: &Variant,
        seed: u64,
        games: u64,
        deadline: Instant,
        tally: &mut Tally,
    ) -> Result<(), Error> {
        let (networks, first) = (self.networks(game), tally.games + tally.faded);
        let go_on = |number| {
            !self.monitor.is_cancelled() && (number < first + 2 || Instant::now() < deadline)
        };
        let played = with_game!(&game.rules, rules => {
            let arena = Arena::new(rules, seed);
            let players = CrossPlay::among((0..).zip(&networks), self.settings, self.strength);
            let play = |number| Summary::new(0, &players.play(&arena, number, number, None).record);
            play_numbered(first..first + games, go_on, play)
        });
        self.monitor.check()?;
        for game in played {
            let score = game.score(0).unwrap_or(0.5);
            (tally.games, tally.points) = (tally.games + 1, tally.points + score);
            tally.draws += u64::from(game.score(0) == Some(0.5));
            tally.unfinished += u64::from(game.scores.is_none());
            tally.plies += game.plies as u64;
        }
        Ok(())
    }

    /// What the solver proves of a game before the `deadline`.
    pub fn solve(&self, game: &Variant, deadline: Instant) -> Result<Option<Flaw>, Error> {
        let spent = &mut |visited: u64| match self.monitor.is_cancelled()
            || (visited > SOLVER_POSITIONS && Instant::now() > deadline)
        {
            true => f64::INFINITY,
            false => visited as f64 / self.solver_positions as f64,
        };
        let guide = || Snapshot::new((&carry_over(&self.weights[..1], self.learned, game)[0], 0));
        let proof = with_game!(&game.rules, rules => can_be_solved(rules).then(|| prove(rules, &guide(), spent)).flatten());
        self.monitor.check()?;
        Ok(proof.map(|it| if it.score == 0.5 { Flaw::ForcedDraw } else { Flaw::ForcedWin }))
    }
}

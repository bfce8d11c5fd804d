//! Turning a number into a measured game.

use dasapada_net::Encode;
use dasapada_records::{GameRecord, Purpose};
use dasapada_rules::other_start;
use dasapada_rules::random::stream;
use dasapada_selfplay::{Agent, Arena, Opening};

use crate::analysis::matrix_squares;
use crate::generation::NETWORK;
use crate::learner::Snapshot;
use crate::schedule::{self, Job, Questions, Schedule};
use crate::{Campaign, Generation, Settings};

pub(crate) struct Referee<'a, G: Encode> {
    settings: &'a Settings,
    arena: Arena<'a, G>,
    pub schedule: Schedule,
    late: Vec<Snapshot>,
    earlier: Vec<Snapshot>,
}

impl<'a, G: Encode> Referee<'a, G> {
    /// The networks are as [`Campaign::measurers`] lists them.
    pub fn new(
        game: &'a G,
        seed: u64,
        settings: &'a Settings,
        [late, earlier]: [Vec<Snapshot>; 2],
    ) -> Self {
        let questions = Questions {
            sides: game.seating().sides(),
            values: !game.kit().valued().is_empty(),
            other_start: other_start(game, &mut stream(0, "other start", 0)).is_some(),
            matrix: matrix_squares(game).is_some(),
        };
        let schedule = Schedule::new(&settings.measure, &questions);
        Self { settings, arena: Arena::new(game, seed), schedule, late, earlier }
    }

    pub fn play(&self, number: u64) -> GameRecord {
        let (arena, measure, selfplay) =
            (&self.arena, &self.settings.measure, &self.settings.selfplay);
        let (sides, weakest) = (arena.game.seating().sides() as u64, measure.sims[0]);
        let (job, turn) = self.schedule.job(number);
        let late = |sims| self.agent(&self.late, turn, sims);
        // The games of a block share an opening.
        let paired = |agents| {
            arena
                .match_game(number, number / sides, agents, (number % sides) as usize, selfplay)
                .record
        };
        match job {
            Job::Material { sims } => {
                arena
                    .material_game(
                        number,
                        late(sims),
                        measure.start_margin,
                        measure.noise,
                        selfplay,
                    )
                    .record
            }
            Job::Balance { purpose, sims } => {
                let opening = Opening {
                    plies: measure.opening_plies,
                    noise: measure.noise_for(purpose),
                    later_noise: measure.noise,
                };
                arena.balance_game(number, purpose, late(sims), opening, selfplay).record
            }
            Job::Curve => {
                // The untrained network gets a third of the games besides its turns, as they decide
                // whether the campaign has learned.
                let turn = if turn % 3 == 0 { 0 } else { turn - turn / 3 };
                paired([
                    self.agent(&self.earlier, turn, weakest),
                    self.agent(&self.late, 0, weakest),
                ])
            }
            Job::Depth { sims } => {
                GameRecord { purpose: Purpose::Depth, ..paired([late(sims), late(weakest)]) }
            }
        }
    }

    /// The network whose turn it is.
    fn agent<'w>(&self, networks: &'w [Snapshot], turn: u64, sims: u32) -> Agent<'w> {
        networks[turn as usize % networks.len()].agent(self.settings.search.with_sims(sims))
    }
}

impl Campaign {
    /// The generations whose networks play measured games: the late ones, the last first, and the
    /// earlier ones of the learning curve.
    pub(crate) fn measurers<G: Encode>(
        &self,
        game: &G,
        generations: &[Generation],
    ) -> [Vec<Generation>; 2] {
        let (wanted, last) =
            (self.settings.measure.networks, generations.last().map(|it| it.number));
        let mut kept = generations.to_vec();
        kept.retain(|&Generation { number, .. }| {
            [Some(0), last].contains(&Some(number))
                || (schedule::is_landmark(number, wanted) && self.has(number, &[NETWORK]))
        });
        [
            schedule::late_networks(&kept, wanted),
            schedule::curve_networks(&kept, game.seating().sides()),
        ]
    }
}

//! Turning a number into a measured game.

use dasapada_net::Encode;
use dasapada_records::{GameRecord, Purpose};
use dasapada_rules::other_start;
use dasapada_rules::random::stream;
use dasapada_selfplay::{Agent, Arena, Opening};

use super::schedule::{Job, Questions, Schedule};
use crate::analysis::matrix_squares;
use crate::settings::Settings;
use crate::snapshot::Snapshot;

/// One seed's measured games, each of which depends on its number alone.
pub(crate) struct MeasuredGames<'a, G: Encode> {
    settings: &'a Settings,
    arena: Arena<'a, G>,
    pub schedule: Schedule,
    late: Vec<Snapshot>,
    earlier: Vec<Snapshot>,
}

impl<'a, G: Encode> MeasuredGames<'a, G> {
    /// The networks are as [`super::measuring_networks`] lists them.
    pub fn new(
        game: &'a G,
        seed: u64,
        settings: &'a Settings,
        [late, earlier]: [Vec<Snapshot>; 2],
    ) -> Self {
        let questions = Questions {
            sides: game.seating().sides(),
            values: !game.spec().valued().is_empty(),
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

//! Games to measure with, played by frozen networks.

use dasapada_net::Encode;
use dasapada_records::Purpose;
use dasapada_rules::random::{Random, stream};
use dasapada_rules::{odd_start, other_start};

use crate::play::Plan;
use crate::{Agent, Arena, Effort, Engine, EngineError, Played, Settings};

/// A measured game that hits the cap is lost to the measurement, so it gets this many times as long.
const CAP_FACTOR: usize = 4;
/// How many uneven starts are tried in search of one that the network finds roughly even.
const START_ATTEMPTS: usize = 64;
/// The random plies that both games of a match's pair begin with.
const PAIRED_PLIES: usize = 4;

/// Extra noise that makes games from one position differ.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub plies: usize,
    /// The scale of the root's noise during those plies.
    pub noise: f32,
    /// Its scale after them.
    pub later_noise: f32,
}

impl<G: Encode> Arena<'_, G> {
    /// A game from the initial position, or for [`Purpose::OtherStart`] with the other side to move.
    pub fn balance_game(
        &self,
        number: u64,
        purpose: Purpose,
        agent: Agent,
        opening: Opening,
        settings: &Settings,
    ) -> Played {
        let random = &mut self.measuring_stream(&agent, number);
        let noise = &|ply| if ply < opening.plies { opening.noise } else { opening.later_noise };
        let plan = Plan { noise, ..plan(number, purpose, std::slice::from_ref(&agent), settings) };
        let other = (purpose == Purpose::OtherStart).then(|| other_start(self.game, random));
        let start = other.flatten().unwrap_or_else(|| self.game.start(random));
        self.play(&plan, start, random)
    }

    /// A game from uneven material, in which the network expects nobody to score further than
    /// `margin` from a half. Lopsided games would say little about the pieces.
    pub fn material_game(
        &self,
        number: u64,
        agent: Agent,
        margin: f32,
        noise: f32,
        settings: &Settings,
    ) -> Played {
        let random = &mut self.measuring_stream(&agent, number);
        let mut judge = self.searcher(&agent);
        let mut start = odd_start(self.game, settings.removal(random), random);
        for _ in 1..START_ATTEMPTS {
            let scores = judge.evaluate(&start).scores();
            if scores.of(self.game.seating()).iter().all(|score| (score - 0.5).abs() <= margin) {
                break;
            }
            start = odd_start(self.game, settings.removal(random), random);
        }
        let noise = &|_| noise;
        self.play(
            &Plan { noise, ..plan(number, Purpose::PieceValues, &[agent], settings) },
            start,
            random,
        )
    }

    /// A game of `challenger`, playing `side`, against `holder` on every other side. Games with the
    /// same `opening` number begin alike.
    pub fn match_game(
        &self,
        number: u64,
        opening: u64,
        [challenger, holder]: [Agent; 2],
        side: usize,
        settings: &Settings,
    ) -> Played {
        self.seated_game(number, opening, &self.seat([challenger, holder], side), settings)
    }

    /// An agent for each side: the first on `side`, and the second on the others.
    pub fn seat<'w>(&self, agents: [Agent<'w>; 2], side: usize) -> Vec<Agent<'w>> {
        (0..self.game.seating().sides()).map(|seat| agents[usize::from(seat != side)]).collect()
    }

    /// A match game with an agent for each side or for each seat.
    pub fn seated_game(
        &self,
        number: u64,
        opening: u64,
        agents: &[Agent],
        settings: &Settings,
    ) -> Played {
        let random = &mut self.opening_stream(opening);
        self.match_game_from(number, self.game.start(random), agents, settings, random)
    }

    /// The same from any start. `random` chooses its first plies.
    pub fn match_game_from(
        &self,
        number: u64,
        start: G::Position,
        agents: &[Agent],
        settings: &Settings,
        random: &mut Random,
    ) -> Played {
        let plan =
            Plan { random_plies: PAIRED_PLIES, ..plan(number, Purpose::Match, agents, settings) };
        self.play(&plan, start, random)
    }

    /// The same for `agent` on `side`, against an engine.
    pub fn engine_game(
        &self,
        number: u64,
        start: G::Position,
        (agent, side): (Agent, usize),
        (engine, effort): (&mut Engine, Effort),
        settings: &Settings,
        random: &mut Random,
    ) -> Result<Played, EngineError> {
        let (game, agents) =
            (self.game, self.seat([agent, Agent { experience: 0, ..agent }], side));
        let plan =
            Plan { random_plies: PAIRED_PLIES, ..plan(number, Purpose::Match, &agents, settings) };
        engine.new_game()?;
        self.play_with_guest(&plan, start, random, |player, line, record| {
            if game.seating().side(player) == side {
                return Ok(None);
            }
            let (text, _) = engine.choose(&record.start, &record.moves, effort)?;
            game.find_move(line.position(), &line.moves(), &text).map(Some).map_err(|cause| {
                EngineError::Illegal { fen: game.fen(line.position()), cause: cause.to_string() }
            })
        })
    }

    pub fn opening_stream(&self, opening: u64) -> Random {
        stream(self.seed, "match opening", opening)
    }

    fn measuring_stream(&self, agent: &Agent, number: u64) -> Random {
        stream(self.seed, &format!("measured game after {}", agent.experience), number)
    }
}

fn plan<'a>(
    number: u64,
    purpose: Purpose,
    agents: &'a [Agent<'a>],
    settings: &Settings,
) -> Plan<'a> {
    Plan {
        number,
        purpose,
        agents,
        ply_cap: CAP_FACTOR * settings.ply_cap,
        random_plies: 0,
        noise: &|_| 0.0,
    }
}

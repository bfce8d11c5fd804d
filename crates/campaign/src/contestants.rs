//! The players of a match: a campaign's networks, or copies of an outside engine.

use std::path::Path;
use std::time::Duration;

use dasapada_engine::{Agent, Effort, EngineError, EnginePool, Launch, Player};
use dasapada_net::{Encode, Network};
use dasapada_selfplay::Arena;

use crate::error::At;
use crate::generation::NETWORK;
use crate::learner::Snapshot;
use crate::{Campaign, Error};

/// A search against the clock has the constants of one with so many simulations a second. The real
/// rate would do no better, as the constants move with its logarithm.
const NOMINAL_RATE: f64 = 200_000.0;

#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub campaign: &'a Campaign,
    /// The last, if none is named.
    pub generation: Option<u32>,
    /// The campaign's weakest budget, if none is named.
    pub sims: Option<u32>,
    /// The time for a move, which replaces `sims`.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy)]
pub enum Opponent<'a> {
    Network(Contestant<'a>),
    Engine(&'a Launch, Effort),
}

/// Networks that take turns.
pub(crate) struct Squad {
    pub name: String,
    networks: Vec<Snapshot>,
    search: dasapada_search::Settings,
    time: Option<Duration>,
}

/// An opponent that is ready to play.
pub(crate) enum Rival<'a> {
    Networks(Squad),
    Engines(EnginePool<'a>),
}

fn a_move(time: Duration) -> String {
    format!("{} a move", humantime::format_duration(time))
}

impl Campaign {
    /// The last network, and how many games it has learned from.
    pub fn last_network<G: Encode>(&self, game: &G) -> Result<(Network, u64), Error> {
        let snapshot = Snapshot::load(self, game, &self.trained_generations()?.1)?;
        Ok((snapshot.network, snapshot.games))
    }
}

impl Contestant<'_> {
    /// Its network, or the late ones if they are to take `turns`.
    pub(crate) fn squad<G: Encode>(&self, game: &G, turns: bool) -> Result<Squad, Error> {
        let (campaign, (generations, last)) = (self.campaign, self.campaign.trained_generations()?);
        let number = self.generation.unwrap_or(last.number);
        let generation = generations.iter().find(|it| it.number == number);
        let generation = generation.ok_or_else(|| {
            Error::at(
                &campaign.disk.root,
                format!("there is no generation {number}; the last is {}", last.number),
            )
        })?;
        if !campaign.has(number, &[NETWORK]) && number != last.number {
            let folder = campaign.generation_folder(number);
            return Err(Error::at(&folder, "its network was pruned; choose another generation"));
        }
        let (networks, which) = match turns {
            true => {
                let [late, _] = campaign.measurers(game, &generations);
                (Snapshot::load_all(campaign, game, &late)?, "late networks".into())
            }
            false => {
                (vec![Snapshot::load(campaign, game, generation)?], format!("generation {number}"))
            }
        };
        let timed = self.time.map(|time| (time.as_secs_f64() * NOMINAL_RATE) as u32);
        let sims = timed.or(self.sims).unwrap_or(campaign.settings.measure.sims[0]);
        let budget = self.time.map_or_else(|| format!("{sims} simulations"), a_move);
        Ok(Squad {
            name: format!("{}, {which}, {budget}", campaign.disk.root.display()),
            networks,
            search: campaign.settings.search.with_sims(sims),
            time: self.time,
        })
    }
}

impl Squad {
    pub fn agent(&self, turn: u64) -> Agent<'_> {
        let network = &self.networks[turn as usize % self.networks.len()];
        Agent { time: self.time, ..network.agent(self.search) }
    }
}

impl<'a> Opponent<'a> {
    /// `id` is that of `game`.
    pub(crate) fn ready<G: Encode>(
        self,
        game: &G,
        id: &'a str,
        turns: bool,
    ) -> Result<Rival<'a>, Error> {
        match self {
            Self::Network(contestant) => contestant.squad(game, turns).map(Rival::Networks),
            Self::Engine(launch, effort) => {
                EnginePool::start(launch, id, effort).map(Rival::Engines).at(&launch.program)
            }
        }
    }
}

impl Rival<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Networks(squad) => squad.name.clone(),
            Self::Engines(EnginePool { name, effort, .. }) => match *effort {
                Effort::Nodes(nodes) => format!("{name}, {nodes} nodes"),
                Effort::Time(time) => format!("{name}, {}", a_move(time)),
            },
        }
    }

    /// A player for one side of one game.
    pub fn player<'p, G: Encode>(
        &'p self,
        arena: &'p Arena<G>,
        turn: u64,
    ) -> Result<Box<dyn Player<G> + 'p>, EngineError> {
        match self {
            Self::Networks(squad) => Ok(arena.player(squad.agent(turn))),
            Self::Engines(pool) => pool.player(),
        }
    }

    /// What an error of one of its players names.
    pub fn place(&self) -> &Path {
        match self {
            Self::Networks(squad) => Path::new(&squad.name),
            Self::Engines(pool) => &pool.launch.program,
        }
    }
}

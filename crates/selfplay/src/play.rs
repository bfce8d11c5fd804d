//! Playing one game to its end.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use dasapada_net::{Encode, NetEvaluator, Network};
use dasapada_records::{GameRecord, Purpose, Sample};
use dasapada_rules::random::{self, Random};
use dasapada_rules::{Actor, BoardGame, Line, Player};
use dasapada_search::{Choice, Searcher, Settings};

/// The `ending` of a game that ran too long.
pub const PLY_CAP: &str = "ply-cap";

/// Policy targets are stored in 256ths and values in 4096ths, which compress well.
const POLICY_STEPS: f32 = 256.0;
const VALUE_STEPS: f32 = 4096.0;

/// From this many simulations on, PUCT at the root plays better than Gumbel search.
const LONG_SEARCH: u32 = 200;

/// A game to be played, and the seed of all play in it.
pub struct Arena<'g, G: Encode> {
    pub game: &'g G,
    pub encoder: G::Encoder,
    pub seed: u64,
}

/// A network with a search budget.
#[derive(Clone, Copy)]
pub struct Agent<'w> {
    pub network: &'w Network,
    /// How many games the network has learned from.
    pub experience: u64,
    pub search: Settings,
    /// The time for a move, if that is the budget in place of the search's simulations.
    pub time: Option<Duration>,
}

impl<'w> Agent<'w> {
    pub fn new(network: &'w Network, experience: u64, search: Settings) -> Self {
        Self { network, experience, search, time: None }
    }

    /// Gumbel search suits a small budget, and is the one that noise can vary.
    pub fn choose<'s, G: Encode>(
        &self,
        searcher: &'s mut Searcher<G, NetEvaluator<G>>,
        line: &Line<G>,
        noise: f32,
        random: &mut Random,
    ) -> Choice<'s, G::Move> {
        match self.time.map(|time| Instant::now() + time) {
            Some(end) => searcher.think(line, |sims| sims % 16 > 0 || Instant::now() < end),
            None if noise == 0.0 && self.search.sims >= LONG_SEARCH => {
                searcher.think(line, |sims| sims < self.search.sims)
            }
            None => searcher.search(line, noise, random),
        }
    }
}

pub struct Played {
    pub record: GameRecord,
    /// The simulations run in the whole game.
    pub sims: u64,
}

/// How one game is to be played.
pub(crate) struct Plan<'a> {
    pub number: u64,
    pub purpose: Purpose,
    /// One for each seat, one for each side, or one for all.
    pub agents: &'a [Agent<'a>],
    /// The ply cap in chess. Longer games get more.
    pub ply_cap: usize,
    /// How many plies at the start are chosen at random.
    pub random_plies: usize,
    /// The scale of the root's noise at each ply.
    pub noise: &'a dyn Fn(usize) -> f32,
}

impl<'g, G: Encode> Arena<'g, G> {
    pub fn new(game: &'g G, seed: u64) -> Self {
        Self { game, encoder: game.encoder(), seed }
    }

    pub fn searcher<'a>(&'a self, agent: &Agent<'a>) -> Searcher<'a, G, NetEvaluator<'a, G>> {
        Searcher::new(
            self.game,
            NetEvaluator::new(self.game, &self.encoder, agent.network),
            agent.search,
        )
    }

    pub(crate) fn play(&self, plan: &Plan, start: G::Position, random: &mut Random) -> Played {
        let Ok(played) =
            self.play_with_guest(plan, start, random, |_, _, _| Ok::<_, Infallible>(None));
        played
    }

    /// `guest` is asked first for each move that is a player's choice. If it gives none, the agent plays.
    pub(crate) fn play_with_guest<E>(
        &self,
        plan: &Plan,
        start: G::Position,
        random: &mut Random,
        mut guest: impl FnMut(Player, &Line<G>, &GameRecord) -> Result<Option<G::Move>, E>,
    ) -> Result<Played, E> {
        let (game, seating) = (self.game, self.game.seating());
        let agent_of = |player: Player| player.index() % plan.agents.len();
        let mut searchers: Vec<_> = plan.agents.iter().map(|agent| self.searcher(agent)).collect();
        let mut record = GameRecord {
            number: plan.number,
            purpose: plan.purpose,
            sims: plan
                .agents
                .iter()
                .filter(|agent| agent.time.is_none())
                .map(|agent| agent.search.sims)
                .fold(0, u32::max),
            networks: seating
                .seats()
                .map(|player| plan.agents[agent_of(player)].experience)
                .collect(),
            start: game.fen(&start),
            moves: Vec::new(),
            scores: None,
            ending: PLY_CAP.into(),
            samples: Vec::new(),
        };
        let ply_cap = game.kit().scale_plies(plan.ply_cap);
        let (mut line, mut sims) = (Line::new(game, start), 0);
        loop {
            let outcome = line.outcome();
            if let Some(outcome) = outcome {
                record.scores = outcome.result().ok().map(|scores| scores.of(seating).into());
                record.ending = outcome.ending.name().into();
            }
            let (ply, position) = (line.plies(), line.position());
            if outcome.is_some() || ply >= ply_cap {
                return Ok(Played { record, sims });
            }
            // A forced move is searched only for the value that training wants.
            let has_choice = || {
                plan.purpose == Purpose::Training || game.count_moves(position, &mut Vec::new()) > 1
            };
            let mv = match game.actor(position) {
                Actor::Player(player) if ply >= plan.random_plies && has_choice() => {
                    if let Some(mv) = guest(player, &line, &record)? {
                        mv
                    } else {
                        let (agent, noise) = (agent_of(player), (plan.noise)(ply));
                        let choice =
                            plan.agents[agent].choose(&mut searchers[agent], &line, noise, random);
                        sims += u64::from(choice.sims);
                        if plan.purpose == Purpose::Training {
                            record.samples.push(sample(&line, player, &choice));
                        }
                        choice.mv
                    }
                }
                _ => {
                    let moves = line.moves();
                    moves[random::weighted(
                        random,
                        moves.iter().map(|&mv| game.weight(position, mv)),
                    )]
                }
            };
            record.moves.push(game.move_text(position, mv));
            line.play(mv);
        }
    }
}

/// What a search by `player` found, as it is stored.
fn sample<G: BoardGame>(line: &Line<G>, player: Player, choice: &Choice<G::Move>) -> Sample {
    let text = |mv| line.game().move_text(line.position(), mv);
    let rounded = choice.policy.iter().map(|&(mv, share)| (mv, round(share, POLICY_STEPS)));
    let mut policy: Vec<_> =
        rounded.filter(|&(_, share)| share > 0.0).map(|(mv, share)| (text(mv), share)).collect();
    if policy.is_empty() {
        policy.push((text(choice.mv), 1.0));
    }
    let scores = choice.values.scores();
    let values =
        scores.of(line.game().seating()).iter().map(|&score| round(score, VALUE_STEPS)).collect();
    Sample { ply: line.plies() as u32, player: player.index() as u8, policy, values }
}

/// Rounds a number from 0 to 1 to the nearest of so many steps.
fn round(number: f32, steps: f32) -> f32 {
    (number * steps + 0.5) as u32 as f32 / steps
}

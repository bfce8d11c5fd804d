//! Playing one game to its end.

use dasapada_engine::{Agent, EngineError, History, Player};
use dasapada_net::{Encode, NetEvaluator};
use dasapada_records::{GameRecord, Purpose, Sample};
use dasapada_rules::random::{self, Random};
use dasapada_rules::{Actor, BoardGame, GameState, Seat};
use dasapada_search::{Choice, Searcher};

/// The `ending` of a game that ran too long.
pub const PLY_CAP: &str = "ply-cap";
/// The `ending` of a training game that was stopped because its winner seemed clear.
const ADJUDICATED: &str = "adjudicated";

/// Policy targets are stored in 256ths and values in 4096ths, which compress well.
const POLICY_STEPS: f32 = 256.0;
const VALUE_STEPS: f32 = 4096.0;

/// A game to be played, and the seed of all play in it.
pub struct Arena<'g, G: Encode> {
    pub game: &'g G,
    pub encoder: G::Encoder,
    pub seed: u64,
    /// Once this holds, games end as they do at the ply cap, and are of no use.
    pub is_abandoned: &'g (dyn Fn() -> bool + Sync),
}

pub struct Played {
    pub record: GameRecord,
    /// The simulations run in the whole game.
    pub sims: u64,
}

/// How one game is to be played.
pub(crate) struct Plan<'a, M> {
    pub number: u64,
    pub purpose: Purpose,
    /// The ply cap in chess. Longer games get more.
    pub ply_cap: usize,
    /// The first moves, which are legal.
    pub opening: &'a [M],
    /// How many plies at the start are chosen at random.
    pub random_plies: usize,
    /// The scale of the root's noise at each ply.
    pub noise: &'a dyn Fn(usize) -> f32,
    /// Whether the game may stop after these searches.
    pub is_decided: &'a dyn Fn(&[Sample]) -> bool,
}

impl<'g, G: Encode> Arena<'g, G> {
    pub fn new(game: &'g G, seed: u64) -> Self {
        Self { game, encoder: game.encoder(), seed, is_abandoned: &|| false }
    }

    pub fn player<'a>(&'a self, agent: Agent<'a>) -> Box<dyn Player<G> + 'a> {
        agent.player(self.game, &self.encoder)
    }

    /// Bare MCTS, for an analysis that needs its solver or its evaluator and plays no game.
    pub fn searcher<'a>(&'a self, agent: &Agent<'a>) -> Searcher<'a, G, NetEvaluator<'a, G>> {
        Searcher::new(
            self.game,
            NetEvaluator::new(self.game, &self.encoder, agent.network),
            agent.settings,
        )
    }

    /// [`Self::play`] between agents, which can't fail.
    pub(crate) fn play_agents(
        &self,
        plan: &Plan<G::Move>,
        agents: &[Agent],
        start: G::Position,
        random: &mut Random,
    ) -> Played {
        let mut players: Vec<_> = agents.iter().map(|&agent| self.player(agent)).collect();
        self.play(plan, &mut players, start, random).expect("only outside engines fail")
    }

    /// There is one of `players` for each seat, one for each side, or one for all.
    pub(crate) fn play(
        &self,
        plan: &Plan<G::Move>,
        players: &mut [Box<dyn Player<G> + '_>],
        start: G::Position,
        random: &mut Random,
    ) -> Result<Played, EngineError> {
        let (game, seating, count) = (self.game, self.game.seating(), players.len());
        players.iter_mut().try_for_each(|player| player.new_game())?;
        let mut record = GameRecord {
            number: plan.number,
            purpose: plan.purpose,
            sims: players.iter().filter_map(|player| player.sims()).fold(0, u32::max),
            networks: seating
                .seats()
                .map(|seat| players[seat.index() % count].experience())
                .collect(),
            learners: Vec::new(),
            start: game.fen(&start),
            moves: Vec::new(),
            scores: None,
            ending: PLY_CAP.into(),
            samples: Vec::new(),
        };
        let ply_cap = game.spec().scale_plies(plan.ply_cap);
        let (mut history, mut sims) = (History::new(game, start, &[]), 0);
        loop {
            let line = history.line();
            let outcome = line.outcome();
            if let Some(outcome) = outcome {
                record.scores = outcome.result().ok().map(|scores| scores.of(seating).into());
                record.ending = outcome.ending.name().into();
            }
            let (ply, position) = (line.plies(), line.position());
            let is_decided = outcome.is_none() && (plan.is_decided)(&record.samples);
            if is_decided {
                record.ending = ADJUDICATED.into();
            }
            if outcome.is_some() || is_decided || ply >= ply_cap || (self.is_abandoned)() {
                return Ok(Played { record, sims });
            }
            // A forced move is searched only for the value that training wants.
            let has_choice = || {
                plan.purpose == Purpose::Training || game.count_moves(position, &mut Vec::new()) > 1
            };
            let mv = match game.actor(position) {
                _ if ply < plan.opening.len() => plan.opening[ply],
                Actor::Player(seat) if ply >= plan.random_plies && has_choice() => {
                    let player = &mut players[seat.index() % count];
                    let choice = player.choose(&history, (plan.noise)(ply), random)?;
                    sims += u64::from(choice.sims);
                    if plan.purpose == Purpose::Training {
                        record.samples.push(sample(line, seat, &choice));
                    }
                    choice.mv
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
            history.play(mv);
        }
    }
}

/// What a search by `player` found, as it is stored.
fn sample<G: BoardGame>(line: &GameState<G>, player: Seat, choice: &Choice<G::Move>) -> Sample {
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

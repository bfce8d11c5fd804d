//! What was learned of a game, asked about any position.

use std::path::Path;
use std::sync::Arc;

use dasapada_engine::{Agent, History, Limits};
use dasapada_formats::pgn::network_name;
use dasapada_rules::{Actor, BoardGame, Game as _, with_game};
use dasapada_search::Evaluator;

use crate::trained::Trained;
use crate::{Analysis, Error, Game, Limit, Monitor, Position};

/// The bytes of one search.
const MEMORY: usize = 32 << 20;

/// A network that remembers nothing between questions, so threads may share it. Clones share it too.
///
/// ```
/// use dasapada::{Game, Limit, Monitor, Player, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// Run::new(&Game::load("draughts")?, folder).games(4).start()?;
/// let player = Player::open(folder)?;
/// let start = player.game().start();
/// assert_eq!(player.policy(&start)?.len(), 9);
/// let lines = player.analyse(&start, Limit::Simulations(200), 3, &Monitor::default())?;
/// assert!(lines.len() == 3 && start.moves().contains(&lines[0].principal_variation[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Player(Arc<Trained>);

impl Player {
    /// Opens a [bundle](crate::Bundle), a campaign's last network, or for `DIR@N` that of generation N.
    ///
    /// # Errors
    /// If there is no such network.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        Trained::open(name.as_ref()).map(|trained| Self(trained.into()))
    }

    /// The game that it learned.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// Its name in a record.
    pub fn name(&self) -> String {
        network_name(self.0.experience)
    }

    fn accept(&self, position: &Position) -> Result<(), Error> {
        let (ours, theirs) = (self.game(), position.game());
        let cause = || {
            format!(
                "this position is of `{}`, whose rules are not those of the network's `{}`",
                theirs.id(),
                ours.id()
            )
        };
        if ours.has_rules_of(theirs) { Ok(()) } else { Err(Error::new(cause())) }
    }

    /// The score that the network expects for each seat, without search, or the result if there is one.
    ///
    /// # Errors
    /// This and the other questions fail if the position is of other rules.
    pub fn evaluate(&self, position: &Position) -> Result<Vec<f32>, Error> {
        self.accept(position)?;
        with_game!(&self.game().0.rules, game => {
            let line = position.line(game);
            let guess = || self.0.evaluator(game).value(line.position(), &mut Default::default()).scores();
            Ok(line.outcome().map_or_else(guess, |it| it.scores).of(game.seating()).into())
        })
    }

    /// Each legal move with the probability that the network gives it, the likeliest first. There are none
    /// if the game is over, or dice are to be thrown.
    pub fn policy(&self, position: &Position) -> Result<Vec<(String, f32)>, Error> {
        self.accept(position)?;
        let (texts, logits) = with_game!(&self.game().0.rules, game => {
            let line = position.line(game);
            let (moves, mut logits) = (line.moves(), Vec::new());
            if !moves.is_empty() && game.actor(line.position()) != Actor::Chance {
                let (mut evaluator, memo) = (self.0.evaluator(game), &mut Default::default());
                evaluator.value(line.position(), memo);
                evaluator.policy(line.position(), memo, &moves, &mut logits);
            }
            (game.move_texts(line.position(), &moves), logits)
        });
        let most = logits.iter().copied().fold(f32::MIN, f32::max);
        let weights = || logits.iter().map(|logit| (logit - most).exp());
        let total: f32 = weights().sum();
        let mut policy: Vec<_> = texts.into_iter().zip(weights().map(|it| it / total)).collect();
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(policy)
    }

    /// Searches for up to so many `lines`, the best first. There are none if the game is over, or dice are
    /// to be thrown.
    ///
    /// # Errors
    /// Also if `monitor` is cancelled.
    pub fn analyse(
        &self,
        position: &Position,
        limit: Limit,
        lines: usize,
        monitor: &Monitor,
    ) -> Result<Vec<Analysis>, Error> {
        self.accept(position)?;
        let sims = if let Limit::Simulations(sims) = limit { Some(sims.max(1)) } else { None };
        let agent = Agent { memory: Some(MEMORY), ..self.0.agent(sims) };
        with_game!(&self.game().0.rules, game => {
            let history = History::from_state(position.line(game));
            if history.line().outcome().is_some() {
                return Ok(Vec::new());
            }
            let limits = Limits { lines: lines.max(1), ..limit.to_limits() };
            let found = self.0.player(game, agent).analyse(&history, &limits, &mut |_| !monitor.is_cancelled());
            monitor.check()?;
            let Some(found) = found.map_err(Error::new)? else { return Ok(Vec::new()) };
            Ok((0..found.lines.len()).map(|line| Analysis::of(&history, &found, line)).collect())
        })
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Player").field(self.game()).field(&self.0.experience).finish()
    }
}

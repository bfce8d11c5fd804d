//! A match between two players.

use std::path::PathBuf;

use dasapada_campaign::{self as campaign, Budget, Positions, Store};
use dasapada_engine::{Effort, Launch};
use dasapada_search::alphabeta::Tunables;

use crate::trained::split_generation;
use crate::{Error, Estimate, Limit, Resources, Search};

/// A campaign's network, as one player of a match.
#[derive(Clone, Debug, Default)]
pub struct Contestant {
    /// The campaign's folder.
    pub folder: PathBuf,
    /// Without one it is the last, or if both players are of one folder, the late ones in turn.
    pub generation: Option<u32>,
    /// For each move. Without one it is the campaign's weakest search budget.
    pub limit: Option<Limit>,
    /// Without one it is the campaign's best if the limit is a time, and else MCTS. For alpha-beta,
    /// simulations are nodes.
    pub search: Option<Search>,
    /// Other values for alpha-beta's constants, whose names may change in any release.
    #[doc(hidden)]
    pub tunables: Vec<(String, f32)>,
}

impl Contestant {
    /// Reads `DIR`, or `DIR@N` for generation N.
    pub fn named(name: &str, limit: Option<Limit>) -> Self {
        let (folder, generation) = split_generation(name.as_ref());
        Self { folder: folder.into(), generation, limit, ..Self::default() }
    }

    fn tunables(&self) -> Result<Tunables, Error> {
        let mut tunables = Tunables::DEFAULT;
        for (name, value) in &self.tunables {
            tunables.set(name, *value).map_err(|cause| Error::of_argument("tunables", cause))?;
        }
        Ok(tunables)
    }

    fn with<'a>(&self, store: &'a Store, tunables: &'a Tunables) -> campaign::Contestant<'a> {
        let (sims, time) = match self.limit {
            None => (None, None),
            Some(Limit::Simulations(sims)) => (Some(sims.max(2)), None),
            Some(Limit::Time(time)) => (None, Some(time)),
        };
        campaign::Contestant {
            store,
            generation: self.generation,
            sims,
            time,
            search: self.search,
            tunables,
        }
    }
}

/// How to start an outside UCI engine.
#[derive(Clone, Debug, Default)]
pub struct UciProgram {
    /// Its path, or its name on the `PATH`.
    pub program: PathBuf,
    /// The words of its command line.
    pub arguments: Vec<String>,
    /// The names and values of its UCI options.
    pub options: Vec<(String, String)>,
}

impl UciProgram {
    pub(super) fn with(self, limit: Limit) -> (Launch, Effort) {
        let effort = match limit {
            Limit::Simulations(nodes) => Effort::Nodes(nodes.into()),
            Limit::Time(time) => Effort::Time(time),
        };
        (Launch { program: self.program, arguments: self.arguments, options: self.options }, effort)
    }
}

/// The second player of a match.
#[derive(Clone, Debug)]
pub enum Opponent {
    /// Another network, or the same one with another limit.
    Network(Contestant),
    /// An outside engine, for which simulations are nodes.
    Engine(UciProgram, Limit),
}

/// A match, in which each opening is played from every side. `docs/reports.md` describes it.
///
/// ```
/// use dasapada::{Budget, Contestant, Game, Limit, Match, Opponent, Resources, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// Run::new(&Game::load("draughts")?, folder).games(4).start()?;
/// let player = |sims| Contestant { folder: folder.into(), limit: Some(Limit::Simulations(sims)), ..Contestant::default() };
/// let played = Match { budget: Budget::Games(6), ..Match::new(player(64), Opponent::Network(player(4))) };
/// let result = played.start(&Resources::default())?;
/// assert_eq!(result.wins_draws_losses().iter().sum::<usize>(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    /// The player whose figures are given.
    pub first: Contestant,
    /// Its opponent.
    pub second: Opponent,
    /// The pieces that the first has and the second lacks, and then the other way round: `Q:A+P`.
    pub imbalance: Option<String>,
    /// The positions to play from, in place of the initial one.
    pub positions: Option<Positions>,
    /// The games to play, or the time for them.
    pub budget: Budget,
    /// The seed of the openings.
    pub seed: u64,
    /// A new Parquet file for the games.
    pub save: Option<PathBuf>,
}

impl Match {
    /// A match of 400 games from the initial position.
    pub fn new(first: Contestant, second: Opponent) -> Self {
        Self {
            first,
            second,
            imbalance: None,
            positions: None,
            budget: Budget::Games(400),
            seed: 0,
            save: None,
        }
    }

    /// Plays it. The campaigns are only read, so they may be running meanwhile.
    ///
    /// # Errors
    /// If a network is missing, the players' rules differ, or an engine fails or plays an illegal move.
    pub fn start(&self, resources: &Resources) -> Result<MatchResult, Error> {
        let (store, other, launch, theirs);
        let ours = self.first.tunables()?;
        store = Store::read(&self.first.folder)?;
        let second = match self.second.clone() {
            Opponent::Network(second) => {
                let is_same =
                    second.folder.canonicalize().ok() == self.first.folder.canonicalize().ok();
                other = (!is_same).then(|| Store::read(&second.folder)).transpose()?;
                theirs = second.tunables()?;
                campaign::Opponent::Network(second.with(other.as_ref().unwrap_or(&store), &theirs))
            }
            Opponent::Engine(program, limit) => {
                launch = program.with(limit);
                campaign::Opponent::Engine(&launch.0, launch.1)
            }
        };
        let job = campaign::Match {
            first: self.first.with(&store, &ours),
            second,
            imbalance: self.imbalance.as_deref(),
            positions: self.positions.as_ref(),
            budget: self.budget,
            seed: self.seed,
            save: self.save.as_deref(),
        };
        resources.run(|resources| job.play(&resources.monitor)).map(MatchResult)
    }
}

/// The first player's figures in a match.
#[derive(Clone, Debug)]
pub struct MatchResult(dasapada_report::MatchResult);

impl MatchResult {
    /// From 0 to 1, or `None` if the games can't tell.
    pub fn score(&self) -> Option<Estimate> {
        Estimate::of(self.0.score)
    }

    /// The same in Elo, if the game has two sides.
    pub fn elo(&self) -> Option<Estimate> {
        Estimate::of(self.0.elo)
    }

    /// Of the games that have a result.
    pub fn wins_draws_losses(&self) -> [usize; 3] {
        [self.0.wins, self.0.draws, self.0.losses]
    }

    /// The object that `docs/formats.md` describes for `match`.
    pub fn json(&self) -> String {
        self.0.to_json()
    }

    /// A summary for people to read. Its wording may change.
    pub fn summary(&self) -> String {
        self.0.to_text()
    }
}

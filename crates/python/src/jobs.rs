//! The long jobs. Each takes its arguments as one dictionary, and gives JSON for `reports.py` to read.

use std::path::PathBuf;

use dasapada::{
    Balance, Budget, Bundle, Campaign, Compare, Config, Contestant, Match, Monitor, Opponent,
    Options, Positions, Resources, Run, Variant,
};
use pyo3::prelude::*;

use crate::player::limit;
use crate::rules::Game;
use crate::watch::{self, Raise, watch, within};

/// What every job takes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Common<'py> {
    time: Option<String>,
    games: Option<i128>,
    seed: Option<i128>,
    threads: i128,
    listener: Option<Bound<'py, PyAny>>,
}

/// What campaigns take besides.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Learning {
    seeds: Option<i128>,
    config: Option<PathBuf>,
    parent: Option<PathBuf>,
    only: Option<String>,
}

/// A game, or the name of one or of a campaign.
#[derive(FromPyObject)]
pub enum Subject<'py> {
    Game(PyRef<'py, Game>),
    Name(PathBuf),
}

/// Its JSON, its tables as JSON, its summary, and its page.
type Outcome = (String, String, String, Option<PathBuf>);

impl Subject<'_> {
    fn load(&self) -> PyResult<Variant> {
        match self {
            Self::Game(game) => Ok(Variant::Game(game.0.clone())),
            Self::Name(name) => Variant::load(&name.to_string_lossy()).raise(),
        }
    }
}

impl Common<'_> {
    fn budget(&self) -> PyResult<Option<Budget>> {
        Ok(match (&self.time, self.games) {
            (Some(_), Some(_)) => return Err("give `time` or `games`, not both").raise(),
            (Some(time), _) => Some(Budget::Time(
                Budget::parse_time(time).map_err(|cause| format!("time: {cause}")).raise()?,
            )),
            (_, Some(games)) => Some(Budget::Games(within("games", games, 1..=1_000_000_000_000)?)),
            _ => None,
        })
    }

    fn seed(&self) -> PyResult<Option<u64>> {
        self.seed.map(watch::seed).transpose()
    }

    fn options(&self, Learning { seeds, config, parent, only }: Learning) -> PyResult<Options> {
        Ok(Options {
            budget: self.budget()?,
            seed: self.seed()?,
            seeds: seeds
                .map(|seeds| within("seeds", seeds, 1..=dasapada::MAX_SEEDS as i128))
                .transpose()?,
            config: config.map(|name| Config::load(&name.to_string_lossy())).transpose().raise()?,
            from: parent,
            only: only
                .map(|only| only.parse().map_err(|cause| format!("only: {cause}")))
                .transpose()
                .raise()?,
            ..Options::default()
        })
    }

    fn perform(
        &self,
        py: Python,
        job: impl FnOnce(Resources) -> Result<Outcome, dasapada::Error> + Send,
    ) -> PyResult<Outcome> {
        let threads = watch::threads(self.threads)?;
        watch(py, self.listener.as_ref(), |monitor: Monitor| {
            job(Resources { threads, monitor, ..Resources::default() })
        })
    }
}

#[pyfunction]
pub fn run(
    py: Python,
    subject: Subject,
    out: Option<PathBuf>,
    common: Common,
    learning: Learning,
) -> PyResult<Outcome> {
    let (subject, options) = (subject.load()?, common.options(learning)?);
    if matches!(subject, Variant::Campaign(_)) && out.is_some() {
        return Err("out: a campaign goes on in its own folder").raise();
    }
    common.perform(py, |resources| {
        let campaign;
        let run = match &subject {
            Variant::Game(game) => Run::new(game, out.unwrap_or_else(|| game.usual_folder())),
            Variant::Campaign(folder) => {
                campaign = Campaign::open(folder)?;
                Run::resume(&campaign)
            }
        };
        let report = run.options(options).resources(resources).start()?;
        Ok((report.json(), report.tables_json(), report.summary(), Some(report.page().into())))
    })
}

#[pyfunction]
pub fn compare(
    py: Python,
    subjects: Vec<Subject>,
    sweep: Option<&str>,
    out: PathBuf,
    common: Common,
    learning: Learning,
) -> PyResult<Outcome> {
    let mut variants = Vec::new();
    for subject in subjects {
        match (subject.load()?, sweep) {
            (variant, None) => variants.push(variant),
            (Variant::Game(game), Some(sweep)) => {
                variants.extend(game.swept(sweep).raise()?.into_iter().map(Variant::Game))
            }
            _ => return Err("sweep: a campaign's rules can't be changed").raise(),
        }
    }
    let compare = Compare { variants, folder: out, options: common.options(learning)? };
    common.perform(py, |resources| {
        let found = compare.start(&resources)?;
        Ok((found.json(), found.tables_json(), found.summary(), Some(found.page().into())))
    })
}

#[pyfunction]
pub fn balance(
    py: Python,
    subject: Subject,
    out: Option<PathBuf>,
    keep: Vec<String>,
    sweeps: Vec<String>,
    common: Common,
) -> PyResult<Outcome> {
    let game = match subject.load()? {
        Variant::Game(game) => game,
        Variant::Campaign(folder) => Campaign::open(folder).raise()?.game().clone(),
    };
    let out =
        out.unwrap_or_else(|| game.usual_folder().with_file_name(format!("{}-balance", game.id())));
    let mut search =
        Balance { keep, sweeps, seed: common.seed()?.unwrap_or(0), ..Balance::new(&game, out) };
    if let Some(Budget::Time(time)) = common.budget()? {
        search.time = time;
    }
    common.perform(py, |resources| {
        let found = search.start(&resources)?;
        Ok((found.json(), "{}".into(), found.summary(), Some(found.page().into())))
    })
}

/// A campaign, with its simulations or its milliseconds for a move.
type Entrant = (PathBuf, Option<i128>, Option<i128>);

#[pyfunction]
pub fn play_match(
    py: Python,
    first: Entrant,
    second: Entrant,
    imbalance: Option<String>,
    fen: Option<String>,
    common: Common,
) -> PyResult<Outcome> {
    let enter = |(name, sims, time): Entrant| {
        limit(sims, time).map(|limit| Contestant::named(&name.to_string_lossy(), limit))
    };
    let usual = Match::new(enter(first)?, Opponent::Network(enter(second)?));
    let (budget, seed) = (common.budget()?.unwrap_or(usual.budget), common.seed()?.unwrap_or(0));
    let played = Match { imbalance, positions: fen.map(Positions::Fen), budget, seed, ..usual };
    common.perform(py, |resources| {
        played.start(&resources).map(|it| (it.json(), "{}".into(), it.summary(), None))
    })
}

#[pyfunction]
pub fn bundle(py: Python, folder: PathBuf, out: PathBuf) -> PyResult<()> {
    py.detach(|| Bundle::of(&Campaign::open(folder)?)?.save(out)).raise()
}

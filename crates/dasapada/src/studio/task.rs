//! What a job was asked to do. It is kept in the job's folder, so that it can go on after a kill.

use std::fs;
use std::path::Path;
use std::time::Duration;

use dasapada::front::{Draft, Saved, load_within};
use dasapada::{
    Balance, Budget, Campaign, Compare, Game, Options, Question, Resources, Run, Variant,
};
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::refusal::{Result, wrong};

const FILE: &str = "studio.json";
const FORMAT: u32 = 1;
const MOST_GAMES: usize = 32;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Run,
    Compare,
    Balance,
}

impl Kind {
    /// The stem of its page and of its figures.
    pub fn output(self) -> &'static str {
        match self {
            Self::Run => "report",
            Self::Compare => "compare",
            Self::Balance => "balance",
        }
    }
}

/// The job that a folder holds, whether the studio or a command began it.
pub fn kind_of(path: &Path) -> Option<Kind> {
    let has = |name: &str| path.join(name).symlink_metadata().is_ok_and(|it| it.is_file());
    let stored = has(FILE).then(|| Task::read(path).ok()).flatten().flatten();
    let marks = [
        ("campaign.json", Kind::Run),
        ("compare.json", Kind::Compare),
        ("balance.json", Kind::Balance),
    ];
    stored
        .map(|task| task.order.kind)
        .or_else(|| marks.iter().find(|mark| has(mark.0)).map(|mark| mark.1))
}

/// As a request gives it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub kind: Kind,
    pub time: String,
    #[serde(default)]
    games: Vec<String>,
    /// The campaign to start from.
    from: Option<String>,
    only: Option<Question>,
    #[serde(default)]
    keep: Vec<String>,
    #[serde(default)]
    sweeps: Vec<String>,
}

/// A game as it was when the job was asked for, as its file may be edited meanwhile.
#[derive(Clone, Serialize, Deserialize)]
struct Rules {
    id: String,
    name: String,
    /// Unless it is built in.
    definition: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    format: u32,
    pub order: Order,
    rules: Vec<Rules>,
    pub is_done: bool,
}

impl Task {
    pub fn new(order: Order, folder: &Folder) -> Result<Self> {
        // Each value is a game that takes some megabytes, so they are counted before any is made.
        let values: usize = order.sweeps.iter().map(|sweep| sweep.split(',').count()).sum();
        if order.games.len() * values.max(1) > MOST_GAMES {
            return Err(wrong(format!("a job takes at most {MOST_GAMES} variants or values")));
        }
        let mut games = Vec::<Game>::new();
        for name in &order.games {
            let game = load_within(name, folder.root())?;
            match (&order.sweeps[..], order.kind) {
                ([sweep], Kind::Compare) => games.extend(game.swept(sweep)?),
                _ => games.push(game),
            }
        }
        let is_repeated =
            |(index, game): (usize, &Game)| games[..index].iter().any(|it| it.has_rules_of(game));
        if order.kind == Kind::Compare
            && (games.len() < 2
                || order.sweeps.len() > 1
                || games.iter().enumerate().any(is_repeated))
        {
            return Err(wrong(
                "a comparison takes two variants or more, whose rules differ, and one sweep at most",
            ));
        } else if order.kind != Kind::Compare && games.len() != 1 {
            return Err(wrong("this takes one game"));
        }
        if let Some(parent) = &order.from {
            Campaign::open(folder.tree(parent)?)?;
        }
        let rules = |game: &Game| Rules {
            id: game.id().into(),
            name: game.name().into(),
            definition: (!game.is_built_in()).then(|| game.to_toml()),
        };
        let task = Self {
            format: FORMAT,
            order,
            rules: games.iter().map(rules).collect(),
            is_done: false,
        };
        task.time().map(|_| task)
    }

    /// That of a campaign which a command began.
    pub fn of_campaign(campaign: &Campaign, time: String) -> Self {
        let (game, (games, keep, sweeps)) = (campaign.game(), Default::default());
        let order = Order { kind: Kind::Run, time, games, from: None, only: None, keep, sweeps };
        let rules = Rules {
            id: game.id().into(),
            name: game.name().into(),
            definition: Some(game.to_toml()),
        };
        Self { format: FORMAT, order, rules: vec![rules], is_done: false }
    }

    pub fn read(path: &Path) -> Result<Option<Self>> {
        let file = path.join(FILE);
        if !file.exists() {
            return Ok(None);
        }
        let bad = |cause: String| wrong(format!("{}: {cause}", file.display()));
        let value: serde_json::Value =
            serde_json::from_str(&Saved::read(&file)?.text).map_err(|it| bad(it.to_string()))?;
        if value["format"] != FORMAT {
            return Err(bad(format!(
                "this Dasapada reads format {FORMAT}, not {}",
                value["format"]
            )));
        }
        let task = serde_json::from_value::<Self>(value).map_err(|it| bad(it.to_string()))?;
        if task.rules.is_empty() { Err(bad("it names no game".into())) } else { Ok(Some(task)) }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path)?;
        let file = path.join(FILE);
        Saved::write(
            &file,
            &serde_json::to_string_pretty(self)?,
            Saved::read(&file).ok().as_ref(),
        )?;
        Ok(())
    }

    pub fn time(&self) -> Result<Duration> {
        Budget::parse_time(&self.order.time).map_err(|cause| wrong(format!("time: {cause}")))
    }

    pub fn title(&self) -> String {
        Vec::from_iter(self.rules.iter().map(|it| &*it.name)).join(", ")
    }

    /// The usual name of its folder.
    pub fn folder_name(&self) -> String {
        match (self.order.kind, &self.rules[0].id) {
            (Kind::Run, id) => format!("runs/{id}"),
            (Kind::Compare, _) => "runs/compare".into(),
            (Kind::Balance, id) => format!("runs/{id}-balance"),
        }
    }

    pub fn perform(&self, folder: &Folder, name: &str, resources: Resources) -> Result<()> {
        let Order { kind, from, only, keep, sweeps, .. } = self.order.clone();
        let (path, time) = (folder.tree(name)?, self.time()?);
        let load = |Rules { id, definition, .. }: &Rules| -> Result<_> {
            let Some(text) = definition.clone() else { return Ok(load_within(id, folder.root())?) };
            Ok(Draft { path: folder.root().join(format!("{id}.toml")), text, fence: folder.root() }
                .game()?)
        };
        // A campaign that has begun needs its parent no more, so that may be gone.
        let from = from.map(|from| folder.tree(&from)).transpose()?;
        let from = from.filter(|from| Campaign::exists(from) || !Campaign::exists(&path));
        let options =
            Options { budget: Some(Budget::Time(time)), from, only, ..Options::default() };
        match kind {
            Kind::Run => {
                let game = if Campaign::exists(&path) {
                    Campaign::open(&path)?.game().clone()
                } else {
                    load(&self.rules[0])?
                };
                Run::new(&game, path).options(options).resources(resources).start()?;
            }
            Kind::Compare => {
                let variants = self
                    .rules
                    .iter()
                    .map(|it| load(it).map(Variant::Game))
                    .collect::<Result<_>>()?;
                Compare { variants, folder: path, options }.start(&resources)?;
            }
            Kind::Balance => drop(
                Balance { time, keep, sweeps, ..Balance::new(&load(&self.rules[0])?, path) }
                    .start(&resources)?,
            ),
        }
        Ok(())
    }
}

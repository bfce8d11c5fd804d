//! What the studio's script can ask for. Each call takes JSON and gives JSON. A game on a board is sent whole
//! each time, so the server holds nothing that a kill could lose.

use std::collections::VecDeque;
use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use dasapada::front::{Change, Dialect, Draft, Line, Saved, Sketch, load_within, scene};
use dasapada::{Bundle, Campaign, Game, GameFile, Limit, Player};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::folder::Folder;
use super::jobs::Jobs;
use super::refusal::{Refusal, Result, missing, wrong};
use super::shelf::{has_extension, shelf};
use super::task::kind_of;

/// So many compiled games are kept.
const KEPT: usize = 16;
const MOST_MILLISECONDS: u64 = 10_000;
const MOST_SIMULATIONS: u32 = 100_000;
const MOST_LINES: usize = 5;
const MOST_PLIES: usize = 10_000;
const MOST_CHANGES: usize = 64;
const MAX_PAGE_BYTES: u64 = 64 << 20;

/// Where a game's rules come from.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    /// As the commands name one.
    Game(String),
    /// A campaign or a bundle.
    Player(String),
    Draft {
        path: String,
        text: String,
    },
}

type Loaded = (Game, Option<Player>);

pub struct Api {
    pub folder: Folder,
    jobs: Jobs,
    loaded: Mutex<VecDeque<(Source, Loaded)>>,
    /// Held from looking at a file until it is written.
    writing: Mutex<()>,
}

fn field<T: DeserializeOwned>(body: &Value, name: &str) -> Result<T> {
    T::deserialize(&body[name]).map_err(|error| wrong(format!("{name}: {error}")))
}

impl Api {
    pub fn new(folder: Folder) -> Self {
        Self {
            jobs: Jobs::new(folder.clone()),
            folder,
            loaded: Mutex::default(),
            writing: Mutex::default(),
        }
    }

    pub fn call(&self, name: &str, body: Value) -> Result<Value> {
        let text = |name| field::<String>(&body, name);
        let job = || self.folder.usual_name(&text("name")?);
        let dialect = || field::<Option<Dialect>>(&body, "dialect").map(Option::unwrap_or_default);
        Ok(match name {
            "shelf" => shelf(&self.folder),
            "game" => scene(&self.load(field(&body, "source")?, true)?.0),
            "to-ini" => self.load(field(&body, "source")?, true)?.0.to_ini()?.text.into(),
            "to-toml" => self.load(field(&body, "source")?, true)?.0.to_toml().into(),
            "from-ini" => Game::from_ini(&text("text")?, None)?.to_toml().into(),
            "free-name" => self.folder.free_name(&text("name")?, ".toml")?.into(),
            "open" => json!(Saved::read(&self.draft(&text("path")?, String::new())?.path)?),
            "save" => {
                self.save(&self.draft(&text("path")?, text("text")?)?, field(&body, "version")?)?
            }
            "inspect" => self.inspect(text("path")?, text("text")?)?,
            "edit" => self.edit(self.draft(&text("path")?, text("text")?)?, &body)?,
            "sketch" => json!(Sketch::read(&text("betza")?, dialect()?)?),
            "betza" => json!(self.betza(&field(&body, "sketch")?, dialect()?)?),
            "line" | "start" | "throw" | "analyse" | "record" | "read-record" => {
                self.play(name, &body)?
            }
            "status" => {
                json!({ "folder": self.folder.root().to_string_lossy(), "active": self.jobs.active() })
            }
            "jobs" => self.jobs.list(),
            "job" => self.jobs.detail(&job()?)?,
            "launch" => self.jobs.start(serde_json::from_value(body)?)?.into(),
            "resume" => json!(self.jobs.resume(&job()?, field(&body, "time")?)?),
            "stop" => json!(self.jobs.stop(&job()?)),
            _ => return Err(missing(name)),
        })
    }

    /// A game is read `afresh` whenever a screen opens, so that moves need not wait for it.
    fn load(&self, source: Source, afresh: bool) -> Result<Loaded> {
        let kept = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, loaded)) = kept().iter().find(|it| !afresh && it.0 == source) {
            return Ok(loaded.clone());
        }
        let loaded = match &source {
            Source::Game(name) => (load_within(name, self.folder.root())?, None),
            Source::Draft { path, text } => (self.draft(path, text.clone())?.game()?, None),
            Source::Player(name) => {
                let path = self.folder.tree(name)?;
                if !path.is_file() && !Campaign::exists(&path) {
                    return Err(missing(name));
                }
                let player = Player::open(&path);
                let game = || Campaign::open(&path).map(|it| (it.game().clone(), None));
                player
                    .map(|it| (it.game().clone(), Some(it)))
                    .or_else(|error| game().map_err(|_| error))?
            }
        };
        let mut kept = kept();
        kept.push_front((source, loaded.clone()));
        kept.truncate(KEPT);
        Ok(loaded)
    }

    fn draft(&self, name: &str, text: String) -> Result<Draft<'_>> {
        let path = self.folder.path(name)?;
        match has_extension(name, "toml") {
            true => Ok(Draft { path, text, fence: self.folder.root() }),
            false => Err(wrong(format!("`{name}`: a definition's name ends in .toml"))),
        }
    }

    /// `version` is that of the file which the draft began as, if there was one.
    fn save(&self, draft: &Draft, version: Option<String>) -> Result<Value> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let old = draft.path.exists().then(|| Saved::read(&draft.path)).transpose()?;
        if old.as_ref().is_some_and(|old| Some(&old.version) != version.as_ref()) {
            let cause = if version.is_some() {
                "was changed outside this editor"
            } else {
                "exists already"
            };
            return Err(Refusal(StatusCode::CONFLICT, format!("{} {cause}", draft.path.display())));
        }
        Ok(Saved::write(&draft.path, &draft.text, old.as_ref())?.version.into())
    }

    fn inspect(&self, path: String, text: String) -> Result<Value> {
        let draft = self.draft(&path, text)?;
        let game = draft.game();
        let mut fault = game.as_ref().err().map(|error| draft.fault(error));
        if let Some(fault) = &mut fault {
            fault["message"] =
                self.folder.shorten(fault["message"].as_str().unwrap_or_default()).into();
        }
        Ok(
            json!({ "keys": draft.keys().ok(), "fault": fault, "game": game.ok().as_ref().map(scene) }),
        )
    }

    fn edit(&self, mut draft: Draft, body: &Value) -> Result<Value> {
        let changes: Vec<Change> = field(body, "changes")?;
        if changes.len() > MOST_CHANGES {
            return Err(wrong(format!("at most {MOST_CHANGES} changes go together")));
        }
        changes.iter().try_for_each(|change| draft.apply(change))?;
        if let Some(cells) = field::<Option<Vec<Vec<String>>>>(body, "cells")? {
            draft.arrange(&cells)?;
        }
        Ok(draft.text.into())
    }

    fn betza(&self, sketch: &Sketch, dialect: Dialect) -> Result<String> {
        sketch.write(dialect).ok_or_else(|| wrong("Betza notation has no letter for such a leap"))
    }

    fn play(&self, name: &str, body: &Value) -> Result<Value> {
        let (game, player) = self.load(field(body, "source")?, false)?;
        let line = || match Line::deserialize(body)? {
            line if line.moves.len() > MOST_PLIES => {
                Err(wrong(format!("a game has at most {MOST_PLIES} plies here")))
            }
            line => Ok(line),
        };
        Ok(match name {
            "start" => game.shuffled_start(getrandom::u64()?).fen().into(),
            "throw" => line()?.position(&game)?.throw(getrandom::u64()?).into(),
            "record" => game
                .record(&line()?.start, &line()?.moves, &field::<Vec<String>>(body, "players")?)?
                .into(),
            "read-record" => {
                let (file, number) = (
                    GameFile::parse("the text", &field::<String>(body, "text")?, game)?,
                    field::<usize>(body, "number")?,
                );
                let replay = file.replay(number..=number, usize::MAX).next();
                let replay = replay
                    .ok_or_else(|| wrong(format!("the text ends with game {}", file.count())))??;
                json!({ "start": replay.start()?, "moves": replay.played })
            }
            "analyse" => {
                let limit = match field::<Option<u32>>(body, "simulations")? {
                    Some(count) => Limit::Simulations(count.clamp(2, MOST_SIMULATIONS)),
                    None => Limit::Time(Duration::from_millis(
                        field::<u64>(body, "milliseconds")?.min(MOST_MILLISECONDS),
                    )),
                };
                let player =
                    player.ok_or_else(|| wrong("nothing has been learned of this game yet"))?;
                line()?.analysis(&player, limit, field::<usize>(body, "lines")?.min(MOST_LINES))?
            }
            _ => line()?.view(&game)?,
        })
    }

    /// A campaign's bundle.
    pub fn pack(&self, name: &str) -> Result<Vec<u8>> {
        Ok(Bundle::of(&Campaign::open(self.folder.tree(name)?)?)?.to_bytes())
    }

    /// Keeps a bundle that a friend sent, and returns its name in the folder.
    pub fn receive(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let bundle = Bundle::from_bytes(name, bytes)?;
        let stem = std::path::Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let name = self.folder.free_name(&stem, &format!(".{}", Bundle::EXTENSION))?;
        bundle.save(self.folder.path(&name)?)?;
        Ok(name)
    }

    /// A bundle's report, or a page or a proposal from the folder of a job, with its media type.
    pub fn page(&self, name: &str) -> Result<(&'static str, Vec<u8>)> {
        const HTML: &str = "text/html; charset=utf-8";
        let path = self.folder.path(name)?;
        if Bundle::is_named(&path) {
            return Ok((HTML, Bundle::read(path)?.page().into()));
        }
        let is_of_job = path
            .ancestors()
            .skip(1)
            .take_while(|it| *it != self.folder.root())
            .any(|it| kind_of(it).is_some());
        let kinds = [("html", HTML), ("toml", "text/plain; charset=utf-8")];
        let kind = kinds.iter().find(|it| {
            is_of_job
                && has_extension(name, it.0)
                && path.metadata().is_ok_and(|it| it.len() <= MAX_PAGE_BYTES)
        });
        Ok((kind.ok_or_else(|| missing(name))?.1, fs::read(path)?))
    }
}

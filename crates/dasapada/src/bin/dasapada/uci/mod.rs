//! The `uci` command: campaigns' networks as an engine.

mod console;
mod search;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dasapada_campaign::{Campaign, Encode};
use dasapada_rules::random::stream;
use dasapada_rules::uci::{Limits, option, position};
use dasapada_rules::{Actor, Line, with_game};

use console::{Console, say};

/// Milliseconds.
const OVERHEAD: u64 = 30;
const MOST_OVERHEAD: u64 = 10_000;

struct Engine<'a> {
    campaigns: &'a [Campaign],
    console: Console,
    /// The campaign in use.
    chosen: usize,
    /// A variant that was asked for and isn't here. Nothing is played until another is set.
    missing: Option<String>,
    overhead: u64,
}

pub fn serve(folders: &[PathBuf]) -> Result<()> {
    let campaigns =
        folders.iter().map(|folder| Campaign::read(folder)).collect::<Result<Vec<_>, _>>()?;
    for (index, (campaign, folder)) in campaigns.iter().zip(folders).enumerate() {
        let id = &campaign.variant.id;
        let is_new =
            campaigns[..index].iter().all(|other| !other.variant.id.eq_ignore_ascii_case(id));
        ensure!(is_new, "{}: an earlier folder is for `{id}` too", folder.display());
        with_game!(&campaign.variant.rules, game => campaign.mind(game).map(drop))?;
    }
    let mut engine = Engine {
        campaigns: &campaigns,
        console: Console::open(),
        chosen: 0,
        missing: None,
        overhead: OVERHEAD,
    };
    while with_game!(&campaigns[engine.chosen].variant.rules, game => engine.play(game))? {}
    Ok(())
}

impl Engine<'_> {
    /// Serves one variant. Returns whether another was chosen, or else the engine is to quit.
    fn play<G: Encode>(&mut self, game: &G) -> Result<bool> {
        let (chosen, mind) = (self.chosen, self.campaigns[self.chosen].mind(game)?);
        let (mut adviser, mut random) = (mind.adviser(None), stream(0, "throws", 0));
        let mut line = position(game, &["startpos"]);
        while self.chosen == chosen {
            let command = self.console.command();
            let words: Vec<_> = command.split_whitespace().collect();
            let mut complaint = None;
            match words[..] {
                ["uci", ..] => self.introduce()?,
                ["isready", ..] => say("readyok")?,
                ["ucinewgame", ..] => {
                    (adviser, line) = (mind.adviser(None), position(game, &["startpos"]))
                }
                ["setoption", ..] => complaint = self.set(&words[1..]).err(),
                ["position", ..] => {
                    line =
                        position(game, &words[1..]).map_err(|cause| format!("position: {cause}"));
                    complaint = line.as_ref().err().cloned();
                }
                ["go", ..] => {
                    let mv = match self.plan(&line, &words[1..]) {
                        Ok((line, limits)) => search::search(
                            &mut adviser,
                            line,
                            &limits,
                            &mut self.console,
                            &mut random,
                        )?,
                        Err(cause) => say(&format!("info string error: {cause}")).map(|()| None)?,
                    };
                    say(&format!("bestmove {}", mv.as_deref().unwrap_or("(none)")))?;
                }
                ["quit", ..] => return Ok(false),
                ["stop" | "ponderhit" | "debug" | "register", ..] => {}
                _ => complaint = Some(format!("unknown command `{command}`")),
            }
            if let Some(cause) = complaint {
                say(&format!("info string error: {cause}"))?;
            }
        }
        Ok(true)
    }

    fn plan<'l, 'g, G: Encode>(
        &self,
        line: &'l Result<Line<'g, G>, String>,
        words: &[&str],
    ) -> Result<(&'l Line<'g, G>, Limits), String> {
        self.missing.clone().map_or(Ok(()), Err)?;
        let line = line.as_ref().map_err(String::clone)?;
        let is_second = matches!(line.game().actor(line.position()), Actor::Player(mover) if mover.index() % 2 == 1);
        Ok((line, Limits::read(words, if is_second { 'b' } else { 'w' }, self.overhead)?))
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.campaigns.iter().map(|campaign| campaign.variant.id.as_str())
    }

    fn introduce(&self) -> std::io::Result<()> {
        let (first, choices) =
            (&self.campaigns[0].variant.id, self.ids().map(|id| format!(" var {id}")));
        say(concat!("id name Dasapada ", env!("CARGO_PKG_VERSION")))?;
        say("id author the Dasapada project")?;
        say(&format!(
            "option name UCI_Variant type combo default {first}{}",
            choices.collect::<String>()
        ))?;
        say(&format!(
            "option name Move Overhead type spin default {OVERHEAD} min 0 max {MOST_OVERHEAD}"
        ))?;
        say("uciok")
    }

    fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let (name, value) = option(words);
        match name.to_lowercase().as_str() {
            "uci_variant" => {
                let found = self.ids().position(|id| id.to_lowercase() == value.to_lowercase());
                let ids = self.ids().collect::<Vec<_>>().join(", ");
                self.missing = found
                    .is_none()
                    .then(|| format!("there is no network for `{value}`, only for {ids}"));
                self.chosen = found.unwrap_or(self.chosen);
                self.missing.clone().map_or(Ok(()), Err)
            }
            "move overhead" => {
                let read = value.parse().ok().filter(|&time| time <= MOST_OVERHEAD);
                self.overhead = read.ok_or(format!(
                    "Move Overhead: expected 0 to {MOST_OVERHEAD}, not `{value}`"
                ))?;
                Ok(())
            }
            _ => Err(format!("there is no option `{name}`")),
        }
    }
}

//! The `uci` command: campaigns' networks as an engine.

mod console;
mod options;
mod search;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use dasapada_campaign::{Campaign, Encode, Mind};
use dasapada_rules::random::stream;
use dasapada_rules::uci::{Limits, position};
use dasapada_rules::{Actor, Line, with_game};

use console::Console;
use options::Options;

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
    let variants: Vec<_> = campaigns.iter().map(|campaign| &campaign.variant).collect();
    let (mut options, mut console) =
        (Options::new(&variants), Console::open(io::stdin(), io::stdout()));
    loop {
        let campaign = &campaigns[options.chosen];
        let goes_on = with_game!(&campaign.variant.rules, game => {
            serve_game(game, &campaign.mind(game)?, &mut options, &mut console)?
        });
        if !goes_on {
            return Ok(());
        }
    }
}

/// Serves one variant. Returns whether another was chosen, or else the engine is to quit.
fn serve_game<G: Encode>(
    game: &G,
    mind: &Mind<G>,
    options: &mut Options,
    console: &mut Console<impl Write>,
) -> io::Result<bool> {
    let (mut adviser, mut random) = (mind.adviser(None), stream(0, "throws", 0));
    let (chosen, mut line) = (options.chosen, position(game, &["startpos"]));
    adviser.set_memory(options.hash);
    while options.chosen == chosen {
        let command = console.command()?;
        let words: Vec<_> = command[1..].iter().map(String::as_str).collect();
        match command[0].as_str() {
            "uci" => {
                console.say(concat!("id name Dasapada ", env!("CARGO_PKG_VERSION")))?;
                console.say("id author the Dasapada project")?;
                options.offered.iter().try_for_each(|option| console.say(&option.to_string()))?;
                console.say("uciok")?;
            }
            "ucinewgame" => {
                adviser.forget();
                line = position(game, &["startpos"]);
            }
            "setoption" => {
                let hash = options.hash;
                options.set(&words).or_else(|cause| console.complain(&cause))?;
                if options.hash != hash {
                    adviser.set_memory(options.hash);
                }
            }
            "position" => {
                line = position(game, &words).map_err(|cause| format!("position: {cause}"));
                line.as_ref().map(drop).or_else(|cause| console.complain(cause))?;
            }
            "go" => {
                let (best, is_infinite) = match plan(&line, &words, options) {
                    Ok((line, go)) => (
                        search::search(&mut adviser, line, &go, console, &mut random)?,
                        go.is_infinite,
                    ),
                    Err(cause) => {
                        console.complain(&cause)?;
                        (None, words.contains(&"infinite"))
                    }
                };
                search::await_release(&words, is_infinite, console)?;
                console.say(&format!("bestmove {}", best.as_deref().unwrap_or("(none)")))?;
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// The position to search, and what the `words` after `go` ask for there.
fn plan<'l, 'g, G: Encode>(
    line: &'l Result<Line<'g, G>, String>,
    words: &[&str],
    options: &Options,
) -> Result<(&'l Line<'g, G>, Limits), String> {
    options.missing.clone().map_or(Ok(()), Err)?;
    let line = line.as_ref().map_err(String::clone)?;
    let is_second = matches!(line.game().actor(line.position()), Actor::Player(mover) if mover.index() % 2 == 1);
    Ok((line, Limits::read(words, if is_second { 'b' } else { 'w' }, options.overhead)?))
}

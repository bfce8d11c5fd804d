//! `show`: a position, or the games of a file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use dasapada::text::printable;
use dasapada::{Game, GameFile, Notation, Replay};
use serde_json::{Value, json};

use crate::cli::flags::{GameNumber, PositionFlags};

#[derive(Args)]
pub struct ShowArguments {
    #[command(flatten)]
    position: PositionFlags,
    /// Moves to play first, such as "e2e4 e7e5"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Replay the games of this PGN or PDN file by GAME's rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    number: GameNumber,
    /// Stop a replay after so many plies
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Print JSON; for a file, a line for each game
    #[arg(long)]
    json: bool,
}

pub fn show(arguments: &ShowArguments, out: &mut impl Write) -> Result<()> {
    let ShowArguments { position: flags @ PositionFlags { game, fen }, moves, number, ply, .. } =
        arguments;
    if let Some(file) = &arguments.replay {
        return replay(file, Some(game.load()?), arguments, out);
    }
    if Notation::named(&game.game).is_some() {
        ensure!(
            fen.is_none() && moves.is_empty(),
            "a file of games has its own positions and moves"
        );
        return replay(Path::new(&game.game), None, arguments, out);
    }
    ensure!(
        number.number.is_none() && ply.is_none(),
        "--number and --ply are for a PGN or PDN file"
    );
    let position = flags.after(&game.load()?, &moves.split_whitespace().collect::<Vec<_>>())?;
    let text = if arguments.json { position.json()? + "\n" } else { position.summary()? };
    Ok(out.write_all(text.as_bytes())?)
}

/// Replays every game, or the one that is asked for.
fn replay(
    path: &Path,
    rules: Option<Game>,
    arguments: &ShowArguments,
    out: &mut impl Write,
) -> Result<()> {
    let file = GameFile::read(path, rules)?;
    let (count, numbers) = (file.count(), arguments.number.among(&file, path)?);
    let is_alone = numbers.start() == numbers.end();
    for game in file.replay(numbers, arguments.ply.unwrap_or(usize::MAX)) {
        let text = if arguments.json { in_json(&game?)? } else { in_text(&game?, is_alone)? };
        out.write_all(text.as_bytes())?;
    }
    if !is_alone && !arguments.json {
        writeln!(out, "All {count} games replay. --number N shows one.")?;
    }
    Ok(())
}

fn in_json(game: &Replay) -> Result<String> {
    let mut shown: Value = serde_json::from_str(&game.position.json()?)?;
    shown["number"] = json!(game.number);
    shown["tags"] = game.tags.iter().cloned().collect();
    shown["played"] = json!(game.played);
    Ok(format!("{shown}\n"))
}

fn in_text(game: &Replay, in_full: bool) -> Result<String> {
    let [white, black, result] =
        ["White", "Black", "Result"].map(|name| game.tag(name).unwrap_or("?"));
    let ending = game.position.outcome().map(|it| format!(" ({})", it.ending)).unwrap_or_default();
    let (number, plies) = (game.number, game.played.len());
    let heading =
        printable(&format!("Game {number}: {white} - {black}, {result}, {plies} plies{ending}\n"));
    Ok(if in_full {
        format!("{heading}{}\n\n{}", game.played.join(" "), game.position.summary()?)
    } else {
        heading
    })
}

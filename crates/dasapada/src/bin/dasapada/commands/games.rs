//! `games` and `check`, which describe definitions.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};
use dasapada::text::printable;
use dasapada::{Game, Listed, Monitor, Section};

use crate::flags::GameName;

/// A longer name doesn't widen the first column.
const WIDEST: usize = 80;

#[derive(Args)]
pub struct GamesArguments {
    /// Say of each section in this file whether it loads
    #[arg(value_name = "FILE.ini", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
}

pub fn games(GamesArguments { file }: GamesArguments) -> Result<String> {
    if let Some(file) = file {
        return sections(&file);
    }
    let games = Game::list();
    let width = games.iter().map(|game| game.id.len()).max().unwrap_or(0);
    let line = |Listed { id, name, board, inventor, .. }| {
        let inventor = inventor.map_or_else(String::new, |inventor| format!(" ({inventor})"));
        format!("{id:width$}  {board:5}  {name}{inventor}\n")
    };
    Ok(games.into_iter().map(line).collect())
}

fn sections(path: &Path) -> Result<String> {
    let sections = Game::sections(path)?;
    let width = sections.iter().map(|it| it.name.chars().count()).max().unwrap_or(0).min(WIDEST);
    let (loaded, all) = (sections.iter().filter(|it| it.board.is_ok()).count(), sections.len());
    let line = |Section { name, board, .. }| {
        format!("{name:width$}  {}\n", board.unwrap_or_else(|error| format!("refused: {error}")))
    };
    let lines: String = sections.into_iter().map(line).collect();
    Ok(printable(&format!("{lines}\n{loaded} of {all} sections load\n")))
}

#[derive(Args)]
pub struct CheckArguments {
    #[command(flatten)]
    game: GameName,
    /// Play this many random games [default: as many as fit in a second]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
}

pub fn check(CheckArguments { game, games }: CheckArguments) -> Result<String> {
    Ok(game.load()?.check(games, &Monitor::default())?.summary)
}

//! `games` and `check`, which describe definitions.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueHint, value_parser};
use dasapada::text::{nearest, printable};
use dasapada::{Game, Listed, Monitor, Section};
use serde_json::{Value, json};

use crate::cli::flags::GameName;

/// A longer name doesn't widen the first column.
const WIDEST: usize = 80;

#[derive(Args)]
pub struct GamesArguments {
    /// Words to look for in ids, names, inventors and families; or a variants.ini, to say of each
    /// section whether it loads
    #[arg(value_name = "WORD|FILE.ini", value_hint = ValueHint::FilePath)]
    words: Vec<PathBuf>,
    /// Only the games of this family, such as chess, shogi, xiangqi, draughts or placement
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

/// A file may have any name, but one that isn't there must look like a file's.
fn is_file(word: &Path) -> bool {
    word.is_file()
        || word.components().count() > 1
        || word.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ini"))
}

pub fn games(GamesArguments { words, family, json }: GamesArguments) -> Result<String> {
    if let Some(file) = words.iter().find(|word| is_file(word)) {
        ensure!(
            words.len() == 1 && family.is_none(),
            "{}: a file is listed by itself; words and --family search the built-in games",
            file.display()
        );
        return sections(file, json);
    }
    let words = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let mut games = Game::search(&words, family.as_deref())?;
    games.sort_by(|a, b| a.family.cmp(&b.family));
    if json {
        let entry = |game: &Listed| {
            json!({
                "id": game.id, "name": game.name, "board": game.board, "inventor": game.inventor,
                "family": game.family, "other_names": game.other_names,
                "fairy_stockfish": game.is_fairy_stockfish,
            })
        };
        return Ok(format!("{}\n", Value::from_iter(games.iter().map(entry))));
    }
    if games.is_empty() {
        let ids = Game::built_in();
        let hint = nearest(&words, &ids).filter(|_| family.is_none());
        let hint = hint.map(|id| format!("; did you mean `{id}`?")).unwrap_or_default();
        bail!("no built-in game fits `{words}`{hint}");
    }
    Ok(table(&games, std::io::stdout().is_terminal()))
}

/// Without headings the family is a column, so that a program finds an id first on every line.
fn table(games: &[Listed], has_headings: bool) -> String {
    let widest = |cell: fn(&Listed) -> &str| games.iter().map(|it| cell(it).len()).max();
    let [ids, families] = [widest(|it| &it.id), widest(|it| &it.family)].map(|it| it.unwrap_or(0));
    let mut text = String::new();
    for group in games.chunk_by(|a, b| a.family == b.family) {
        if has_headings {
            text += &format!("{}{}\n", if text.is_empty() { "" } else { "\n" }, group[0].family);
        }
        for Listed { id, name, board, inventor, family, .. } in group {
            let inventor = inventor.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
            text += &match has_headings {
                true => format!("  {id:ids$}  {board:5}  {name}{inventor}\n"),
                false => format!("{id:ids$}  {board:5}  {family:families$}  {name}{inventor}\n"),
            };
        }
    }
    text
}

fn sections(path: &Path, json: bool) -> Result<String> {
    let sections = Game::sections(path)?;
    if json {
        let entry = |Section { name, board, .. }: &Section| {
            let refusal = board.as_ref().err().map(ToString::to_string);
            json!({ "name": name, "board": board.as_ref().ok(), "refusal": refusal })
        };
        return Ok(format!("{}\n", Value::from_iter(sections.iter().map(entry))));
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_a_heading_for_each_family() {
        let text = table(&Game::search("kusumoto", None).unwrap(), true);
        let firsts: Vec<_> = text.lines().map(|line| line.split("  5x").next().unwrap()).collect();
        assert_eq!(firsts[..4], ["shogi", "  minishogi  ", "", "xiangqi"]);
    }
}

//! `show`, for a file of games.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use dasapada::internal;
use dasapada_report::printable;
use dasapada_rules::document::FileError;
use dasapada_rules::portable::{GameFile, Notation, Recorded, Rulebook};
use dasapada_rules::{BoardGame, Variant, with_game};
use serde_json::{Map, json};

use crate::positions::{ShowArguments, describe, facts};

/// Replays every game, or the one that is asked for. Without `rules`, each game's tags name its own.
pub fn replay(
    file: &Path,
    rules: Option<&Variant>,
    arguments: &ShowArguments,
    out: &mut impl Write,
) -> Result<()> {
    let (name, catalog) = (file.display().to_string(), internal::catalog());
    let notation =
        rules.map(|variant| Notation::of(&variant.definition)).or(Notation::named(&name));
    let records = GameFile::read(file, notation.unwrap_or_default())?;
    if let Some(number) = arguments.number {
        ensure!(number <= records.count, "--number: {name} ends with game {}", records.count);
    }
    let is_alone = arguments.number.is_some() || records.count == 1;
    let mut rulebook = Rulebook::new(&catalog, &name);
    for (number, record) in (1..)
        .zip(records.games())
        .filter(|(number, _)| arguments.number.is_none_or(|wanted| wanted == *number))
    {
        let variant = match rules {
            Some(variant) => variant,
            None => rulebook.rules_of(&record).map_err(|error| in_game(error, number, ":"))?,
        };
        let shown = with_game!(&variant.rules, game => one(game, &name, (number, &record), is_alone, arguments));
        out.write_all(shown?.as_bytes())?;
    }
    if !is_alone && !arguments.json {
        writeln!(out, "All {} games replay. --number N shows one.", records.count)?;
    }
    Ok(())
}

fn in_game(error: FileError, number: usize, stop: &str) -> FileError {
    FileError::new(error.place, format!("game {number}{stop} {}", error.cause))
}

fn one<G: BoardGame>(
    game: &G,
    file: &str,
    (number, record): (usize, &Recorded),
    in_full: bool,
    arguments: &ShowArguments,
) -> Result<String> {
    let replayed = record.replay(game, file, arguments.ply.unwrap_or(usize::MAX));
    let (line, played) = replayed.map_err(|error| in_game(error, number, ","))?;
    if arguments.json {
        let mut shown = facts(&line)?;
        shown["number"] = json!(number);
        shown["tags"] = record
            .tags
            .iter()
            .map(|(name, value)| (name.clone(), json!(value)))
            .collect::<Map<_, _>>()
            .into();
        shown["played"] = json!(played);
        return Ok(format!("{shown}\n"));
    }
    let [white, black, result] =
        ["White", "Black", "Result"].map(|name| record.tag(name).unwrap_or("?"));
    let ending =
        line.outcome().map(|outcome| format!(" ({})", outcome.ending.name())).unwrap_or_default();
    let heading = printable(&format!(
        "Game {number}: {white} - {black}, {result}, {} plies{ending}\n",
        played.len()
    ));
    Ok(if in_full {
        format!("{heading}{}\n\n{}", played.join(" "), describe(&line)?)
    } else {
        heading
    })
}

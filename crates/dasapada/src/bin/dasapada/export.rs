//! The `export` command: a game's rules as TOML, or a campaign's games as PGN or PDN.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum, ValueHint};
use dasapada::internal;
use dasapada_campaign::{Campaign, GameRecord, NewFile, Purpose, is_campaign, replay};
use dasapada_rules::{BoardGame, with_game};

use crate::notation::{Entry, Scribe, is_pdn, named_pdn, network_name};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Toml,
    Pgn,
    Pdn,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A game, for its rules, or a campaign's folder, for its games
    #[arg(value_name = "GAME|DIR", value_hint = ValueHint::AnyPath)]
    source: String,
    /// Write this new file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// toml gives a campaign's rules [default: by the file's extension, or else by the game]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Only games played for this purpose [default: all that were measured]
    #[arg(long, value_parser = PossibleValuesParser::new(Purpose::names()), ignore_case = true)]
    purpose: Option<String>,
    /// At most so many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The games in this Parquet file, such as one from `match --save`, in place of the campaign's
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
}

pub fn export(arguments: &ExportArguments, stdout: &mut impl Write) -> Result<()> {
    let Some(path) = &arguments.out else { return write(arguments, stdout) };
    let mut file = NewFile::create(path)?;
    write(arguments, &mut file).map_err(|error| {
        if error.is::<std::io::Error>() { error.context(path.display().to_string()) } else { error }
    })?;
    Ok(file.finish()?)
}

fn write(arguments: &ExportArguments, out: &mut impl Write) -> Result<()> {
    let ExportArguments { source, purpose, games, records, .. } = arguments;
    let name = arguments.out.as_deref().unwrap_or(Path::new("")).to_string_lossy().to_lowercase();
    let by_name = named_pdn(&name).map(|is_pdn| if is_pdn { Format::Pdn } else { Format::Pgn });
    let format = arguments.format.or(by_name).or(name.ends_with(".toml").then_some(Format::Toml));
    let asks_for_games = purpose.is_some() || games.is_some() || records.is_some();
    ensure!(
        !(asks_for_games && format == Some(Format::Toml)),
        "TOML holds rules, and these flags ask for games"
    );
    if !is_campaign(Path::new(source))
        && !asks_for_games
        && format.is_none_or(|format| format == Format::Toml)
    {
        return Ok(
            out.write_all(internal::catalog().load(source)?.definition.to_toml().as_bytes())?
        );
    }
    let campaign = Campaign::read(Path::new(source))?;
    match (format, is_pdn(&campaign.variant)) {
        (Some(Format::Toml), _) => {
            Ok(out.write_all(campaign.variant.definition.to_toml().as_bytes())?)
        }
        (Some(Format::Pgn), true) => bail!("{source}: a game of jumps is written as PDN, not PGN"),
        (Some(Format::Pdn), false) => {
            bail!("{source}: this game is written as PGN; PDN is for games of jumps")
        }
        _ => {
            with_game!(&campaign.variant.rules, game => write_games(game, &campaign, arguments, out))
        }
    }
}

fn write_games<G: BoardGame>(
    game: &G,
    campaign: &Campaign,
    arguments: &ExportArguments,
    out: &mut impl Write,
) -> Result<()> {
    let purpose = arguments.purpose.as_deref().map(str::to_lowercase);
    let mut files = match &arguments.records {
        Some(file) => vec![file.clone()],
        None => campaign.game_files(purpose.as_deref() == Some(Purpose::Training.name()))?,
    };
    if files.is_empty() && purpose.is_none() {
        files = campaign.game_files(true)?;
    }
    let (scribe, most, mut written) =
        (Scribe::new(&campaign.variant), arguments.games.unwrap_or(u64::MAX), 0);
    let is_wanted =
        |record: &GameRecord| purpose.as_ref().is_none_or(|name| name == record.purpose.name());
    for file in files {
        for record in campaign.games_in(&file)?.into_iter().filter(is_wanted) {
            let text = transcribe(game, &scribe, &campaign.variant.definition.name, &record);
            out.write_all(text.with_context(|| file.display().to_string())?.as_bytes())?;
            written += 1;
            if written == most {
                return Ok(());
            }
        }
    }
    ensure!(written > 0, "{}: there are no such games", arguments.source);
    Ok(())
}

fn transcribe<G: BoardGame>(
    game: &G,
    scribe: &Scribe,
    name: &str,
    record: &GameRecord,
) -> Result<String> {
    let mut moves = Vec::new();
    replay(game, record, |ply, position, legal| {
        moves.push(
            game.find_move(position, legal, &record.moves[ply])
                .map_err(|error| error.to_string())?,
        );
        Ok(())
    })?;
    let entry = Entry {
        event: format!("{name}: {}", record.purpose.name()),
        round: (record.number + 1).to_string(),
        players: record.networks.iter().copied().map(network_name).collect(),
        scores: record.scores.as_deref(),
        ending: Some(&record.ending),
        start: &game.parse_fen(&record.start).map_err(|error| anyhow!(error))?,
        moves: &moves,
    };
    Ok(scribe.write(game, &entry))
}

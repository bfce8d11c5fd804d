//! `export`: a game's rules as TOML or as an ini section, or a campaign's games as PGN or PDN, or its bundle.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum, ValueHint};
use dasapada::{Bundle, Campaign, Error, Game, IniExport, Notation, OutputFile, Selection};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Toml,
    Ini,
    Pgn,
    Pdn,
    #[value(alias = "dasapada")]
    Bundle,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A game, for its rules, or a campaign's folder, for its games
    #[arg(value_name = "GAME|DIR", value_hint = ValueHint::AnyPath)]
    source: String,
    /// Write this new file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// toml gives the rules, ini gives them for Fairy-Stockfish, and bundle gives a file to send to a friend [default: by the file's extension, or else by the game]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Only games played for this purpose [default: all that were measured]
    #[arg(long, value_parser = PossibleValuesParser::new(Selection::purposes()), ignore_case = true)]
    purpose: Option<String>,
    /// At most so many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The games in this Parquet file, such as one from `match --save`, in place of the campaign's
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
}

pub fn export(arguments: ExportArguments, stdout: &mut impl Write) -> Result<()> {
    let ExportArguments { source, out, format, purpose, games, records } = arguments;
    let extension = out.as_ref().and_then(|path| path.extension()?.to_str());
    let format = format.or(extension.and_then(|extension| Format::from_str(extension, true).ok()));
    let asks_for_games = purpose.is_some() || games.is_some() || records.is_some();
    if format == Some(Format::Bundle) {
        ensure!(!asks_for_games, "a bundle holds no games, and these flags ask for some");
        let out = out.context("a bundle is no text, so name its file with --out NAME.dasapada")?;
        return Ok(Bundle::of(&Campaign::open(&source)?)?.save(out)?);
    }
    let asks_for_rules = matches!(format, Some(Format::Toml | Format::Ini));
    ensure!(
        !(asks_for_games && asks_for_rules),
        "{} holds rules, and these flags ask for games",
        if format == Some(Format::Ini) { "an ini section" } else { "TOML" }
    );
    let rules = |game: &Game| match format {
        Some(Format::Ini) => ini_section(game),
        _ => Ok(game.to_toml()),
    };
    let mut write = |texts: &mut dyn Iterator<Item = Result<String, Error>>| -> Result<()> {
        match &out {
            Some(path) => OutputFile::new(path).write(texts)?,
            None => {
                for text in texts {
                    stdout.write_all(text?.as_bytes())?;
                }
            }
        }
        Ok(())
    };
    if !Campaign::exists(&source) && !asks_for_games && (asks_for_rules || format.is_none()) {
        return write(&mut [Ok(rules(&Game::load(&source)?)?)].into_iter());
    }
    let campaign = Campaign::open(&source)?;
    match (format, campaign.game().notation()) {
        _ if asks_for_rules => write(&mut [Ok(rules(campaign.game())?)].into_iter()),
        (Some(Format::Pgn), Notation::Pdn) => {
            bail!("{source}: a game of jumps is written as PDN, not PGN")
        }
        (Some(Format::Pdn), Notation::Pgn) => {
            bail!("{source}: this game is written as PGN; PDN is for games of jumps")
        }
        _ => {
            let all = campaign
                .records(&Selection { purpose: purpose.as_deref(), file: records.as_deref() })?;
            let mut texts = all.take(games.map_or(usize::MAX, |games| games as usize)).peekable();
            ensure!(texts.peek().is_some(), "{source}: there are no such games");
            write(&mut texts)
        }
    }
}

/// The caveats go to stderr as well, as the section itself is seldom read.
fn ini_section(game: &Game) -> Result<String, Error> {
    let IniExport { text, caveats, .. } = game.to_ini()?;
    for caveat in caveats {
        let _ = writeln!(std::io::stderr(), "note: {caveat}");
    }
    Ok(text)
}

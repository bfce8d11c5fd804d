//! The `play` command: a game in the terminal, against a campaign's network.

mod save;
mod table;

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueHint, value_parser};
use dasapada::internal;
use dasapada_campaign::{Campaign, DEFAULT_MEMORY, Encode, is_campaign};
use dasapada_report::printable;
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Player, with_game};

use crate::contest::parse_move_time;
use crate::files::campaign_folder;
use crate::notation::{Entry, Scribe, network_name};
use crate::positions;
use save::SavedGame;
use table::{Effort, Table};

const HELP: &str = "Type a move, or one of:
  moves   the legal moves; `moves e2` gives those from one square
  hint    what the network would play
  go      let the network play this move for you
  undo    take back your last move
  board   draw the board again
  fen     the position as text
  resign  give up the game, and leave
  quit    leave the game unfinished
";

#[derive(Args)]
pub struct PlayArguments {
    /// A built-in id, a .toml definition, FILE.ini:SECTION, or a campaign's folder
    #[arg(value_hint = ValueHint::AnyPath)]
    game: String,
    /// The campaign's folder [default: runs/GAME]
    #[arg(long, visible_alias = "out", value_name = "DIR")]
    campaign: Option<PathBuf>,
    /// Your side, by name or number; several with commas [default: the one that moves first]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    side: Vec<String>,
    /// The network's time for a move or a hint
    #[arg(long, value_name = "T", default_value = "1s", value_parser = parse_move_time)]
    move_time: Duration,
    /// Simulations a move, in place of a time. A few make a gentle opponent
    #[arg(long, value_name = "N", conflicts_with = "move_time", value_parser = value_parser!(u32).range(1..=300_000))]
    sims: Option<u32>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// The seed of dice and of a shuffled array [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the game to this new PGN or PDN file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn campaign(arguments: &PlayArguments) -> Result<Campaign> {
    let name = &arguments.game;
    if arguments.campaign.is_none() && is_campaign(Path::new(name)) {
        return Ok(Campaign::read(Path::new(name))?);
    }
    let variant = internal::catalog().load(name)?;
    let folder = campaign_folder(arguments.campaign.as_deref(), &variant);
    let place = folder.display();
    ensure!(
        is_campaign(&folder),
        "{place}: there is no campaign to play against; `{}` makes one, and --campaign names another folder",
        run_command(name, arguments.campaign.as_deref())?
    );
    let campaign = Campaign::read(&folder)?;
    ensure!(
        campaign.variant.definition.same_rules(&variant.definition),
        "{place}: this campaign has other rules than `{name}`"
    );
    Ok(campaign)
}

/// The command that makes a campaign of `game`, ready to be pasted into a shell.
fn run_command(game: &str, folder: Option<&Path>) -> Result<String> {
    let word = |text: &str| {
        let path = if text.starts_with('-') { format!("./{text}") } else { text.into() };
        shlex::try_quote(&path).map(String::from)
    };
    let out = folder.map(|folder| word(&folder.to_string_lossy())).transpose()?;
    Ok(format!(
        "dasapada run {}{}",
        word(game)?,
        out.map_or_else(String::new, |out| format!(" --out {out}"))
    ))
}

/// The seats that `sides` name.
fn seats(game: &impl BoardGame, sides: &[String]) -> Result<Vec<Player>> {
    let names = game.kit().seats.players();
    let seat = |side: &String| {
        let side = side.trim().to_lowercase();
        let found = (0..names.len())
            .find(|&seat| names[seat].to_lowercase() == side || (seat + 1).to_string() == side);
        found.map(Player::new).ok_or_else(|| {
            anyhow!("--side: expected {}, or a seat's number, not `{side}`", names.join(", "))
        })
    };
    sides.iter().map(seat).collect()
}

pub fn play(arguments: &PlayArguments) -> Result<()> {
    let campaign = campaign(arguments)?;
    with_game!(&campaign.variant.rules, game => sit(game, &campaign, arguments))
}

fn sit<G: Encode>(game: &G, campaign: &Campaign, arguments: &PlayArguments) -> Result<()> {
    let now =
        || SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    let (mind, mut random) =
        (campaign.mind(game)?, stream(arguments.seed.unwrap_or_else(now), "play", 0));
    let start = match arguments.fen.as_deref() {
        None => game.start(&mut random),
        fen => positions::read(game, fen)?,
    };
    let mut people = seats(game, &arguments.side)?;
    people.extend(people.is_empty().then(|| game.viewer(&start)));
    let mut adviser = mind.adviser(arguments.sims);
    adviser.set_memory(DEFAULT_MEMORY);

    let (name, network) = (&campaign.variant.definition.name, network_name(mind.experience()));
    let effort = Effort { sims: arguments.sims, time: arguments.move_time };
    let mut table = Table::new(game, start.clone(), people.clone(), adviser, effort, random);
    let names: Vec<_> = people.iter().map(|&seat| game.kit().player_name(seat)).collect();
    let welcome = format!(
        "{name}, with {network}. You are {}. `help` lists what you can type.\n",
        names.join(" and ")
    );
    // The file is rewritten at every turn, so that Ctrl-C loses nothing.
    let (scribe, mut file) =
        (Scribe::new(&campaign.variant), arguments.save.as_deref().map(SavedGame::new));
    converse(&mut table, &welcome, |table| {
        let Some(file) = &mut file else { return Ok(()) };
        let (scores, ending) = table.result();
        let player = |seat| if people.contains(&seat) { "?".into() } else { network.clone() };
        let entry = Entry {
            event: name.clone(),
            round: "-".into(),
            players: game.seating().seats().map(player).collect(),
            scores: scores.as_ref().map(|scores| scores.of(game.seating())),
            ending,
            start: &start,
            moves: &table.moves(),
        };
        file.write(scribe.write(game, &entry))
    })
}

/// Answers each line of the input, until `quit` or its end.
fn converse<G: Encode>(
    table: &mut Table<G>,
    welcome: &str,
    mut save: impl FnMut(&Table<G>) -> Result<()>,
) -> Result<()> {
    let (mut out, mut lines) = (io::stdout(), io::stdin().lock().split(b'\n'));
    save(table)?;
    write!(out, "{}", printable(welcome))?;
    table.resume(&mut out)?;
    loop {
        save(table)?;
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = lines.next().transpose().context("can't read the input")? else {
            return Ok(writeln!(out)?);
        };
        let line = String::from_utf8_lossy(&line).replace('\u{feff}', "");
        if !io::stdin().is_terminal() {
            writeln!(out, "{}", printable(line.trim()))?;
        }
        let lower = line.to_lowercase();
        let answer = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            ["quit" | "exit"] => return Ok(()),
            ["resign"] => {
                let Some(seat) = table.resign() else { return Ok(()) };
                save(table)?;
                let name = printable(table.line().game().kit().player_name(seat));
                return Ok(writeln!(out, "{name} resigns")?);
            }
            ["help" | "?"] => Err(HELP.trim_end().into()),
            ["moves"] => Err(table.list(None)),
            ["moves", square] => Err(table.list(Some(square))),
            ["hint"] => Err(table.hint()),
            ["fen"] => Err(table.line().game().fen(table.line().position())),
            ["board"] => Ok(()),
            ["undo"] => table.undo(),
            ["go"] => table.delegate(&mut out)?,
            _ => table.enter(&line.split_whitespace().collect::<String>()),
        };
        save(table)?;
        match answer {
            Ok(()) => table.resume(&mut out)?,
            Err(remark) => writeln!(out, "{}", printable(&remark))?,
        }
    }
}

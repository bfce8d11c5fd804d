//! `play`: a game in the terminal, against a campaign's network.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint, value_parser};
use dasapada::text::{printable, shell_word};
use dasapada::{
    Analysis, Bundle, Campaign, Contestant, Game, GameFile, Limit, OutputFile, Ply, Session,
};

use crate::cli::advice::folder_word;
use crate::cli::flags::{GameNumber, parse_move_time};

const OVER: &str = "The game is over. You can `undo` or `quit`.";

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
    /// A built-in id, a .toml definition, FILE.ini:SECTION, a bundle, a campaign's folder, or DIR@N for its generation N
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
    /// Go on from the end of the game in this PGN or PDN file
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    load: Option<PathBuf>,
    #[command(flatten)]
    number: GameNumber,
    /// The seed of dice and of a shuffled array [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the game to this new PGN or PDN file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn open(arguments: &PlayArguments) -> Result<Session> {
    let PlayArguments { game: name, campaign, sims, move_time, seed, .. } = arguments;
    let now =
        || SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    let (limit, seed) =
        (sims.map_or(Limit::Time(*move_time), Limit::Simulations), seed.unwrap_or_else(now));
    if campaign.is_none()
        && (Bundle::is_named(name) || Campaign::exists(Contestant::named(name, None).folder))
    {
        return Ok(Session::open(name, limit, seed)?);
    }
    let game = Game::load(name)?;
    let network = campaign.clone().unwrap_or_else(|| game.usual_folder());
    let numbered = network.to_str().map(|name| Contestant::named(name, None).folder);
    let folder = numbered.unwrap_or_else(|| network.clone());
    let (place, out) =
        (folder.display(), campaign.as_ref().map(|_| format!(" --out {}", folder_word(&folder))));
    ensure!(
        Campaign::exists(&folder),
        "{place}: there is no campaign to play against; `dasapada run {}{}` makes one, and --campaign names another folder",
        shell_word(name),
        out.unwrap_or_default()
    );
    ensure!(
        Campaign::open(&folder)?.is_of(&game),
        "{place}: this campaign has other rules than `{name}`"
    );
    Ok(Session::open(&network, limit, seed)?)
}

pub fn play(arguments: &PlayArguments) -> Result<()> {
    let mut session = open(arguments)?;
    if let Some(fen) = &arguments.fen {
        session.restart(fen).context("--fen")?;
    }
    ensure!(
        arguments.load.is_some() || arguments.number.number.is_none(),
        "--number is for the file of --load"
    );
    if let Some(path) = &arguments.load {
        let file = GameFile::read(path, Some(session.game().clone()))?;
        let numbers = arguments.number.among(&file, path)?;
        let count = numbers.clone().count();
        ensure!(
            count == 1,
            "{}: it has {count} games, so choose one with --number",
            path.display()
        );
        file.replay(numbers, usize::MAX).try_for_each(|game| session.resume(&game?))?;
    }
    if !arguments.side.is_empty() {
        session.set_people(&arguments.side).context("--side")?;
    }
    // The file is rewritten at every turn, so that Ctrl-C loses nothing.
    let mut file = arguments.save.as_deref().map(OutputFile::new);
    converse(&mut session, |session| {
        Ok(file.as_mut().map_or(Ok(()), |file| file.write([Ok(session.record())]))?)
    })
}

/// Answers each line of the input, until `quit` or its end.
fn converse(session: &mut Session, mut save: impl FnMut(&Session) -> Result<()>) -> Result<()> {
    let (mut out, mut lines) = (io::stdout(), io::stdin().lock().split(b'\n'));
    save(session)?;
    let people: Vec<_> = session.state().people.iter().map(|&seat| session.seats()[seat]).collect();
    let (name, network, people) = (session.game().name(), session.opponent(), people.join(" and "));
    say(&format!("{name}, with {network}. You are {people}. `help` lists what you can type."))?;
    resume(session)?;
    loop {
        save(session)?;
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = lines.next().transpose().context("can't read the input")? else {
            return say("");
        };
        let line = String::from_utf8_lossy(&line).replace('\u{feff}', "");
        if !io::stdin().is_terminal() {
            say(line.trim())?;
        }
        let (lower, state) = (line.to_lowercase(), session.state());
        // A remark means that the game is as it was.
        let remark = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            ["quit" | "exit"] => return Ok(()),
            ["resign"] => {
                let Some(seat) = session.resign() else { return Ok(()) };
                save(session)?;
                return say(&format!("{} resigns", session.seats()[seat]));
            }
            ["help" | "?"] => Some(HELP.trim_end().into()),
            ["fen"] => Some(state.fen),
            ["board"] => None,
            ["undo"] => (!session.undo()).then(|| "There is no move of yours to take back.".into()),
            _ if state.outcome.is_some() => Some(OVER.into()),
            ["moves"] => Some(list(state.moves, None)),
            ["moves", square] => Some(list(state.moves, Some(square))),
            ["hint"] => session.hint()?.map(hint),
            ["go"] => {
                session.advance()?.map(|ply| announce(session, ply)).transpose()?;
                None
            }
            _ => session
                .play(&line.split_whitespace().collect::<String>())
                .err()
                .map(|error| error.to_string()),
        };
        save(session)?;
        remark.map_or_else(|| resume(session), |remark| say(&remark))?;
    }
}

fn say(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(text))?)
}

fn announce(session: &Session, ply: Ply) -> Result<()> {
    let verb = if ply.is_throw { "throws" } else { "plays" };
    say(&format!("{} {verb} {}", session.seats()[ply.seat], ply.text))
}

/// Plays on until a person is to move or the game is over, and shows the position.
fn resume(session: &mut Session) -> Result<()> {
    while let Some(ply) = session.reply()? {
        announce(session, ply)?;
    }
    let is_plain = std::env::var_os("NO_COLOR").is_some_and(|set| !set.is_empty());
    Ok(writeln!(io::stdout(), "\n{}", session.diagram(console::colors_enabled() && !is_plain))?)
}

/// All of `moves`, or those whose text starts with a square.
fn list(mut moves: Vec<String>, square: Option<&str>) -> String {
    let is_from = |text: &String, square: &str| {
        text.to_lowercase()
            .strip_prefix(square)
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    moves.retain(|text| square.is_none_or(|square| is_from(text, square)));
    moves.sort();
    if moves.is_empty() { "No legal move starts there.".into() } else { moves.join(" ") }
}

fn hint(analysis: Analysis) -> String {
    let outlook = match analysis.payoff {
        Some((amount, unit)) => format!("{amount:.1} {unit}"),
        None => format!("a score of {:.0}%", 100.0 * analysis.score),
    };
    let verb = if analysis.plies_left.is_some() { "has proven" } else { "expects" };
    format!("Hint: {}. The network {verb} {outlook} for you.", analysis.principal_variation[0])
}

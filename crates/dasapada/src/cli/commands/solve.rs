//! `solve`, for a game of two sides or a solitaire.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use bytesize::ByteSize;
use clap::{Args, value_parser};
use dasapada::text::{duration, printable};
use dasapada::{Budget, Game, Monitor, Position, Proof, Solution};
use serde_json::json;

use crate::cli::flags::{PositionFlags, parse_size};

const TIME: Duration = Duration::from_secs(30);
const MEMORY: ByteSize = ByteSize::gb(1);
const WIDTH: u32 = 65_536;

#[derive(Args)]
pub struct SolveArguments {
    #[command(flatten)]
    position: PositionFlags,
    /// The time after which to give up [default: 30s]
    #[arg(long, value_parser = Budget::parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// The memory to keep within, such as 200MB [default: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// For a solitaire, the position to end in: a FEN, squares by colour such as "W28,48:B37-39", or squares alone
    #[arg(long)]
    pattern: Option<String>,
    /// For a solitaire, the most positions to keep after each move [default: 65536]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=500_000))]
    width: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn solve(
    SolveArguments { position, time, memory, pattern, width, json }: SolveArguments,
) -> Result<String> {
    let game = position.game.load()?;
    let (start, id) = (position.after(&game, &[])?, game.id());
    if game.is_solitaire() {
        ensure!(
            time.is_none() && memory.is_none(),
            "--time, --memory: a solitaire's search is bounded by --width"
        );
        return solve_solitaire(&start, pattern, width.unwrap_or(WIDTH), json);
    }
    ensure!(pattern.is_none() && width.is_none(), "--pattern, --width: `{id}` is not a solitaire");
    let (time, memory) = (time.unwrap_or(TIME), memory.map_or(MEMORY, ByteSize));
    let proof =
        start.prove(time, memory.0.try_into().unwrap_or(usize::MAX), &Monitor::default())?;
    Ok(match proof {
        None if json => format!(
            "{}\n",
            json!({ "proven": false, "scores": null, "moves": [], "fen": start.fen() })
        ),
        Some(Proof { scores, moves, end, .. }) if json => {
            format!(
                "{}\n",
                json!({ "proven": true, "scores": scores, "moves": moves, "fen": end.fen() })
            )
        }
        None => format!(
            "Not solved: the solver ran out, with {} and {}. More --time or --memory may be enough.\n",
            duration(time.as_secs_f64()),
            memory.display().si()
        ),
        Some(proof) => printable(&describe(&game, &proof)),
    })
}

fn describe(game: &Game, Proof { scores, moves, end, .. }: &Proof) -> String {
    let winners = game.seats().into_iter().zip(scores).filter(|&(_, &score)| score > 0.5);
    let winners: Vec<_> = winners.map(|(name, _)| name.to_string()).collect();
    let result = match scores[0].max(scores[1]) {
        0.5 => "a draw".into(),
        1.0 => format!("a win for {}", winners.join(" and ")),
        score => format!("a win for {}, which scores {score}", winners.join(" and ")),
    };
    let line = match (moves.len(), end.outcome()) {
        (0, Some(_)) => "The game is over.".into(),
        (0, None) => "There was no time left to find a best line.".into(),
        (plies, Some(outcome)) => format!(
            "A best line, which ends by {} at ply {plies}: {}",
            outcome.ending.replace('-', " "),
            moves.join(" ")
        ),
        (_, None) => format!("A best line begins: {}", moves.join(" ")),
    };
    format!("Solved: {result}.\n{line}\n")
}

fn solve_solitaire(
    start: &Position,
    pattern: Option<String>,
    width: u32,
    json: bool,
) -> Result<String> {
    match start.solve(pattern.as_deref(), width as usize)? {
        Solution::Impossible => bail!("no line leads to this pattern"),
        Solution::NotFound => {
            bail!(
                "no line to this pattern was found at --width {width}; a wider search may find one"
            )
        }
        Solution::Found { moves, end, men_left, is_proven } if json => Ok(format!(
            "{}\n",
            json!({ "moves": moves, "fen": end.fen(), "men_left": men_left, "proven": is_proven })
        )),
        Solution::Found { moves, end, men_left, is_proven } => {
            let verdict = match (pattern, is_proven) {
                (Some(_), _) => "in the pattern",
                (None, true) => "the fewest possible",
                (None, false) => "the fewest found; a larger --width may find fewer",
            };
            let (board, fen, moves) = (end.diagram(), end.fen(), moves.join(" "));
            Ok(format!("{board}\n{fen}\n{moves}\nMen left: {men_left}, {verdict}\n"))
        }
    }
}

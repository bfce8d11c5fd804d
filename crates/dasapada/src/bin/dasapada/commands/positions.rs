//! `perft` and `solve`, which search from one position.

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use dasapada::text::shell_word;
use dasapada::{Monitor, Solution};
use serde_json::json;

use crate::flags::PositionFlags;

#[derive(Args)]
pub struct PerftArguments {
    #[command(flatten)]
    position: PositionFlags,
    /// The length in plies
    #[arg(value_parser = value_parser!(u8).range(..=64))]
    depth: u8,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
}

pub fn perft(PerftArguments { position, depth, divide }: PerftArguments) -> Result<String> {
    let (position, monitor) = (position.after(&position.game.load()?, &[])?, &Monitor::default());
    if !divide || depth == 0 {
        return Ok(format!("{}\n", position.perft(depth.into(), monitor)?));
    }
    let counts = position.divide(depth.into(), monitor)?;
    let lines: String = counts.iter().map(|(text, count)| format!("{text}: {count}\n")).collect();
    Ok(format!("{lines}{}\n", counts.iter().map(|(_, count)| count).sum::<u64>()))
}

#[derive(Args)]
pub struct SolveArguments {
    #[command(flatten)]
    position: PositionFlags,
    /// The position to end in: a FEN, squares by colour such as "W28,48:B37-39", or squares alone
    #[arg(long)]
    pattern: Option<String>,
    /// The most positions to keep after each move
    #[arg(long, default_value_t = 65_536, value_name = "N", value_parser = value_parser!(u32).range(1..=500_000))]
    width: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn solve(SolveArguments { position, pattern, width, json }: SolveArguments) -> Result<String> {
    let game = position.game.load()?;
    ensure!(
        game.is_solitaire(),
        "`{}` is not a solitaire; `dasapada run {}` learns and measures it",
        game.id(),
        shell_word(&position.game.game)
    );
    match position.after(&game, &[])?.solve(pattern.as_deref(), width as usize)? {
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

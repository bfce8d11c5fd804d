//! The command that solves a solitaire.

use anyhow::{Context, Result, bail};
use dasapada_rules::jumping::JumpingGame;
use dasapada_rules::{BoardGame, Line, Rules};
use dasapada_search::solitaire::{self, Pattern, Solution};
use serde_json::json;

use crate::advice::word;
use crate::arguments::Position;
use crate::diagram::{Look, diagram};
use crate::positions::read;

/// Reads a FEN, squares by colour such as `W28,48:B37-39`, or squares alone.
fn read_pattern(game: &JumpingGame, text: &str) -> Result<Pattern> {
    let text = text.trim();
    let coloured = text.contains(|c: char| c == '/' || c.is_ascii_alphabetic());
    let has_mover =
        text.contains('/') || text.split(':').next().is_some_and(|first| first.trim().len() == 1);
    let prefix = if !coloured {
        "W:W"
    } else if has_mover {
        ""
    } else {
        "W:"
    };
    let list =
        if coloured { text.into() } else { text.split([',', ' ']).collect::<Vec<_>>().join(",") };
    let board = game.parse_fen(&format!("{prefix}{list}"))?.board().clone();
    if board.occupied().is_empty() {
        bail!("a pattern has at least one man");
    }
    Ok(Pattern { board, coloured })
}

pub fn solve(
    position: &Position,
    pattern: Option<&str>,
    width: usize,
    json: bool,
) -> Result<String> {
    let variant = position.game.load()?;
    let game = match &variant.rules {
        Rules::Jumping(game) if game.is_solitaire() => &**game,
        _ => bail!(
            "`{}` is not a solitaire; `dasapada run {}` learns and measures it",
            variant.id,
            word(&position.game.game)
        ),
    };
    let start = read(game, position.fen.as_deref())?;
    let pattern = pattern.map(|text| read_pattern(game, text).context("--pattern")).transpose()?;
    let Solution { line, proven } = solitaire::solve(game, &start, pattern.as_ref(), width);
    let Some(moves) = line else {
        bail!(match proven {
            true => "no line leads to this pattern".into(),
            false => format!(
                "no line to this pattern was found at --width {width}; a wider search may find one"
            ),
        });
    };
    let (mut line, mut texts) = (Line::new(game, start), Vec::new());
    for mv in moves {
        texts.push(game.move_text(line.position(), mv));
        line.play(mv);
    }
    let (board, fen) = (line.position().board(), game.fen(line.position()));
    let left = board.occupied().len();
    if json {
        return Ok(format!(
            "{}\n",
            json!({ "moves": texts, "fen": fen, "men_left": left, "proven": proven })
        ));
    }
    let verdict = match (pattern, proven) {
        (Some(_), _) => "in the pattern",
        (None, true) => "the fewest possible",
        (None, false) => "the fewest found; a larger --width may find fewer",
    };
    Ok(format!(
        "{}\n{fen}\n{}\nMen left: {left}, {verdict}\n",
        diagram(game, board, Look::default()),
        texts.join(" ")
    ))
}

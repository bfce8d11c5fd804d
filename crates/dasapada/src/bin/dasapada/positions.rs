//! The commands that look at one position.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use dasapada_report::printable;
use dasapada_rules::portable::first_position;
use dasapada_rules::random::shown_start;
use dasapada_rules::{Actor, BoardGame, Line, Outcome, with_game};
use serde_json::{Value, json};

use crate::arguments::Position;
use crate::diagram::{Look, diagram, verdict};
use crate::notation::named_pdn;
use crate::replay::replay;

#[derive(Args)]
pub struct ShowArguments {
    #[command(flatten)]
    position: Position,
    /// Moves to play first, such as "e2e4 e7e5"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Replay the games of this PGN or PDN file by GAME's rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    replay: Option<PathBuf>,
    /// Of a file's games, only this one, counted from 1
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub number: Option<usize>,
    /// Stop a replay after so many plies
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    /// Print JSON; for a file, a line for each game
    #[arg(long)]
    pub json: bool,
}

pub fn read<G: BoardGame>(game: &G, fen: Option<&str>) -> Result<G::Position> {
    read_before(game, fen, None)
}

/// The position from which the move `next` is to be played.
fn read_before<G: BoardGame>(
    game: &G,
    fen: Option<&str>,
    next: Option<&str>,
) -> Result<G::Position> {
    let fen = fen.filter(|fen| !matches!(fen.trim(), "start" | "startpos"));
    fen.map_or_else(
        || Ok(shown_start(game)),
        |fen| first_position(game, fen, next).context("--fen"),
    )
}

pub fn show(arguments: &ShowArguments, out: &mut impl Write) -> Result<()> {
    let ShowArguments { position: Position { game, fen }, moves, number, ply, .. } = arguments;
    if let Some(file) = &arguments.replay {
        return replay(file, Some(&game.load()?), arguments, out);
    }
    if named_pdn(&game.game).is_some() {
        ensure!(
            fen.is_none() && moves.is_empty(),
            "a file of games has its own positions and moves"
        );
        return replay(Path::new(&game.game), None, arguments, out);
    }
    ensure!(number.is_none() && ply.is_none(), "--number and --ply are for a PGN or PDN file");
    let text = with_game!(&game.load()?.rules, game => {
        let start = read_before(game, fen.as_deref(), moves.split_whitespace().next())?;
        let mut line = Line::new(game, start);
        for (number, text) in (1..).zip(moves.split_whitespace()) {
            line.play_text(text).with_context(|| format!("--moves: move {number}"))?;
        }
        if arguments.json { format!("{}\n", facts(&line)?) } else { describe(&line)? }
    });
    Ok(out.write_all(text.as_bytes())?)
}

/// The JSON of a position.
pub fn facts<G: BoardGame>(line: &Line<G>) -> Result<Value> {
    let (game, position, outcome) = (line.game(), line.position(), line.outcome());
    let scores = outcome.map(Outcome::result).transpose()?;
    let scores = scores.map(|scores| scores.of(game.seating()).to_vec());
    let (ending, moves) =
        (outcome.map(|outcome| outcome.ending.name()), game.move_texts(position, &line.moves()));
    let mut shown =
        json!({ "fen": game.fen(position), "moves": moves, "scores": scores, "ending": ending });
    if let Some(payoff) = game.payoff() {
        shown["payoffs"] = json!(scores.map(|scores| {
            scores.into_iter().map(|score| payoff.of(score)).collect::<Vec<_>>()
        }));
    }
    Ok(shown)
}

pub fn describe<G: BoardGame>(line: &Line<G>) -> Result<String> {
    let (game, position) = (line.game(), line.position());
    let moves = game.move_texts(position, &line.moves());
    let state = match (line.outcome(), game.actor(position)) {
        (Some(outcome), _) => outcome.result().map(|_| verdict(game, outcome))?,
        (None, Actor::Player(player)) => {
            format!(
                "{} to move ({}): {}",
                game.kit().seats.players()[player.index()],
                moves.len(),
                moves.join(" ")
            )
        }
        (None, Actor::Chance) => format!("The dice decide: {}", moves.join(" ")),
    };
    let board = diagram(game, game.board(position), Look::default());
    Ok(printable(&format!("{board}\n{}\n{state}\n", game.fen(position))))
}

pub fn perft(position: &Position, depth: usize, divide: bool) -> Result<String> {
    with_game!(&position.game.load()?.rules, game => {
        let position = read(game, position.fen.as_deref())?;
        if !divide || depth == 0 {
            return Ok(format!("{}\n", dasapada_rules::perft(game, &position, depth)?));
        }
        let counts = dasapada_rules::divide(game, &position, depth)?;
        let (moves, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        let texts = game.move_texts(&position, &moves);
        let lines: String = texts.iter().zip(&counts).map(|(text, count)| format!("{text}: {count}\n")).collect();
        Ok(format!("{lines}{}\n", counts.iter().sum::<u64>()))
    })
}

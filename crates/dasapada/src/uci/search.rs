//! The answer to `go`.

use std::io;
use std::time::{Duration, Instant};

use dasapada_engine::{Analysis, History, Limits, Player};
use dasapada_formats::uci::Go;
use dasapada_net::Encode;
use dasapada_rules::random::{Random, throw};
use dasapada_rules::{Actor, GameState};

use super::console::Console;

const INFO_EVERY: Duration = Duration::from_millis(500);

fn score_text(score: f32, plies_left: Option<u32>) -> String {
    match plies_left.map(|plies| i64::from(plies.div_ceil(2))) {
        Some(moves) if score == 1.0 && moves > 0 => format!("mate {moves}"),
        Some(moves) if score == 0.0 => format!("mate {}", -moves),
        _ => {
            let score = score.clamp(0.001, 0.999);
            format!("cp {}", (400.0 * (score / (1.0 - score)).log10()).round() as i32)
        }
    }
}

fn info<G: Encode>(history: &History<G>, analysis: &Analysis<G::Move>, time: Duration) -> String {
    let Analysis { pv, score, plies_left, nodes, fullness } = analysis;
    format!(
        "info depth {} score {} nodes {nodes} nps {:.0} hashfull {:.0} time {} pv {}",
        pv.len(),
        score_text(*score, *plies_left),
        *nodes as f64 / time.as_secs_f64().max(1e-6),
        1000.0 * fullness.unwrap_or(0.0).min(1.0),
        time.as_millis(),
        history.variation(pv).join(" ")
    )
}

/// The legal moves among the words after `searchmoves`, if there are any words.
fn root_moves<G: Encode>(
    line: &GameState<G>,
    words: &[String],
    console: &mut Console,
) -> io::Result<Option<Vec<G::Move>>> {
    let (legal, mut moves) = (line.moves_past_draws(), Vec::new());
    for word in words {
        match line.game().find_move(line.position(), &legal, word) {
            Ok(mv) if moves.contains(&mv) => {}
            Ok(mv) => moves.push(mv),
            Err(cause) => console.complain(&format!("searchmoves: {cause}"))?,
        }
    }
    Ok((!words.is_empty()).then_some(moves))
}

/// Searches, and returns what follows `bestmove`, if there is a move. Before a throw of dice, that
/// is a random throw.
pub fn search<G: Encode>(
    player: &mut dyn Player<G>,
    history: &History<G>,
    go: &Go,
    console: &mut Console,
    random: &mut Random,
) -> io::Result<Option<String>> {
    let (line, game, started) = (history.line(), history.line().game(), Instant::now());
    let moves = root_moves(line, &go.moves, console)?;
    let choices = moves.as_ref().map_or_else(|| line.moves_past_draws().len(), Vec::len);
    let time = if go.is_clocked && choices == 1 { Some(Duration::ZERO) } else { go.time };
    let limits = Limits {
        nodes: go.nodes,
        depth: go.depth,
        mate: go.mate,
        time: time.filter(|_| !go.ponders),
        moves,
    };
    let (mut next_info, mut hit, mut fault) = (INFO_EVERY, None, Ok(()));
    let mut goes_on = |analysis: &Analysis<G::Move>| -> io::Result<bool> {
        if started.elapsed() >= next_info {
            next_info = started.elapsed() + INFO_EVERY;
            console.say(&info(history, analysis, started.elapsed()))?;
        }
        let signals = console.poll()?;
        hit = hit.or_else(|| (go.ponders && signals.ponderhit).then(Instant::now));
        let is_late = hit.zip(time).is_some_and(|(hit, time)| hit.elapsed() >= time);
        // A search with a limit outlasts the input, so that a script needn't wait for its answer.
        let is_abandoned = signals.closed && (go.is_infinite || (go.ponders && hit.is_none()));
        Ok(!(signals.stop || is_late || is_abandoned))
    };
    let analysis = player.analyse(history, &limits, &mut |analysis| {
        goes_on(analysis).map_err(|error| fault = Err(error)).unwrap_or(false)
    });
    fault?;
    let Some(analysis) = analysis.map_err(io::Error::other)? else {
        if let Some(outcome) = line.outcome() {
            let score = score_text(outcome.scores[game.viewer(line.position())], Some(0));
            console.say(&format!("info depth 0 score {score}"))?;
        }
        return Ok(throw(line, random).map(|mv| game.move_text(line.position(), mv)));
    };
    console.say(&info(history, &analysis, started.elapsed()))?;
    // The move to ponder on is the opponent's, so there is none in the middle of a double turn.
    let next = game.actor(&game.play(line.position(), analysis.pv[0]));
    let is_reply = next != Actor::Chance && next != game.actor(line.position());
    let named = analysis.pv.len().min(1 + usize::from(is_reply));
    Ok(Some(history.variation(&analysis.pv[..named]).join(" ponder ")))
}

/// Holds back the answer to `go infinite` or `go ponder` until the GUI asks for it.
pub fn await_release(words: &[&str], is_infinite: bool, console: &mut Console) -> io::Result<()> {
    loop {
        let signals = console.signals();
        let is_held = is_infinite || (words.contains(&"ponder") && !signals.ponderhit);
        if !is_held || signals.stop || signals.closed {
            return Ok(());
        }
        console.wait()?;
    }
}

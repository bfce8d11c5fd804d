//! The answer to `go`.

use std::io;
use std::time::{Duration, Instant};

use dasapada_campaign::{Advice, Adviser, Encode};
use dasapada_rules::Line;
use dasapada_rules::random::{Random, throw};
use dasapada_rules::uci::Limits;

use super::console::{Console, Signal, say};

const INFO_EVERY: Duration = Duration::from_millis(500);

fn info<G: Encode>(line: &Line<G>, advice: &Advice<G::Move>, time: Duration) -> String {
    let (game, mut position, mut moves) = (line.game(), line.position().clone(), Vec::new());
    for &mv in &advice.line {
        moves.push(game.move_text(&position, mv));
        game.advance(&mut position, mv);
    }
    let score = match advice.plies_left {
        Some(plies) if advice.score == 1.0 => format!("mate {}", plies.div_ceil(2)),
        Some(plies) if advice.score == 0.0 => format!("mate -{}", plies.div_ceil(2)),
        _ => {
            let score = advice.score.clamp(0.001, 0.999);
            format!("cp {}", (400.0 * (score / (1.0 - score)).log10()).round() as i32)
        }
    };
    let rate = advice.sims as f64 / time.as_secs_f64().max(1e-6);
    format!(
        "info depth {} score {score} nodes {} nps {rate:.0} time {} pv {}",
        moves.len(),
        advice.sims,
        time.as_millis(),
        moves.join(" ")
    )
}

/// Searches, and returns the move's text if there is one. At a throw of dice, that is a random throw.
pub fn search<G: Encode>(
    adviser: &mut Adviser<G>,
    line: &Line<G>,
    limits: &Limits,
    console: &mut Console,
    random: &mut Random,
) -> io::Result<Option<String>> {
    let started = Instant::now();
    let is_forced = limits.is_clocked && line.moves_past_draws().len() == 1;
    // When the limits began to apply.
    let mut since = (!limits.ponders).then_some(started);
    let (mut next_info, mut is_stopped, mut fault) = (INFO_EVERY, false, Ok(()));
    let mut goes_on = |advice: &Advice<G::Move>| -> io::Result<bool> {
        if started.elapsed() >= next_info {
            next_info = started.elapsed() + INFO_EVERY;
            say(&info(line, advice, started.elapsed()))?;
        }
        match console.listen(!limits.is_infinite && since.is_some(), false)? {
            Signal::Stop => is_stopped = true,
            Signal::PonderHit => since = since.or(Some(Instant::now())),
            Signal::Nothing => {}
        }
        let is_spent = |since: Instant| {
            is_forced
                || limits.time.is_some_and(|time| since.elapsed() >= time)
                || limits.depth.is_some_and(|depth| advice.line.len() >= depth)
        };
        Ok(!is_stopped && (limits.is_infinite || !since.is_some_and(is_spent)))
    };
    let advice = adviser.advise(line, limits.nodes.unwrap_or(u64::MAX), |advice| {
        goes_on(advice).unwrap_or_else(|error| {
            fault = Err(error);
            false
        })
    });
    fault?;
    if let Some(advice) = &advice {
        say(&info(line, advice, started.elapsed()))?;
    }
    while !is_stopped && (limits.is_infinite || since.is_none()) {
        match console.listen(false, true)? {
            Signal::Stop => break,
            Signal::PonderHit => since = Some(started),
            Signal::Nothing => {}
        }
    }
    let mv = advice.map(|advice| advice.line[0]).or_else(|| throw(line, random));
    Ok(mv.map(|mv| line.game().move_text(line.position(), mv)))
}

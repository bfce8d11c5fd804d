//! The page's charts.

use dasapada_measure::Estimate;
use maud::Markup;

use super::svg::{Axis, Rows, Svg, WIDTH, solidity};
use crate::findings::values::Scale;
use crate::model::{Balance, LengthBin, Report};
use crate::wording::{UNKNOWN, count};

/// A row with a line at each of an axis's figures.
fn ruled(axis: &Axis, least: f64) -> Svg {
    let mut row = Svg::row();
    axis.ticks(least)
        .for_each(|tick| row.line("grid", (axis.at(tick), 0.0), (axis.at(tick), 100.0)));
    row
}

/// A row for each piece: both fits with their intervals, and the inventor's guess.
pub(super) fn piece_values(report: &Report, scale: &Scale) -> Markup {
    let pieces = report.ranked_pieces();
    let estimates = || scale.fits.in_play.values().chain(scale.fits.at_start.values()).flatten();
    let guesses = || pieces.iter().filter_map(|piece| scale.guess(piece));
    // One wild interval must not squash the rest, so the axis ends at twice the largest value.
    let reach = 2.0 * estimates().map(|estimate| estimate.value.abs()).fold(0.5, f64::max);
    let low =
        estimates().map(|estimate| estimate.low.max(-reach)).chain(guesses()).fold(0.0, f64::min);
    let high =
        estimates().map(|estimate| estimate.high.min(reach)).chain(guesses()).fold(1.0, f64::max);
    let (axis, mut rows) = (Axis::across(low..high * 1.04), Rows::default());
    for piece in &pieces {
        let mut svg = ruled(&axis, 0.0);
        svg.line("grid", (0.0, 100.0), (100.0, 100.0));
        if let Some(guess) = scale.guess(piece) {
            svg.line("guess", (axis.at(guess), 14.0), (axis.at(guess), 86.0));
        }
        for (class, fit, y) in
            [("in-play", &scale.fits.in_play, 33.0), ("at-start", &scale.fits.at_start, 67.0)]
        {
            if let Some(estimate) = fit[&piece.letter] {
                svg.line(class, (axis.at(estimate.low), y), (axis.at(estimate.high), y));
                svg.dot(class, (axis.at(estimate.value), y));
                for (end, arrow, x) in [(estimate.low, "‹", -1.0), (estimate.high, "›", 101.0)]
                {
                    if !axis.figures.contains(&end) {
                        svg.text("tick middle", (x, y), arrow);
                    }
                }
            }
        }
        rows.push(&format!("{} {}", piece.name, piece.letter), None, &svg);
    }
    rows.scale(&axis, 0.0, "");
    let key = [("in-play", "in play"), ("at-start", "at start"), ("guess", "inventor's guess")];
    let label = format!("Piece values in {}, with 95% intervals", scale.unit);
    rows.finish(&label, &key[..2 + usize::from(scale.guessed_unit.is_some())])
}

/// A bar for each search budget, split into the first side's wins, draws, games without a result,
/// and the others' wins.
pub(super) fn results(report: &Report, budgets: &[(String, &Balance)]) -> Markup {
    let sides = report.sides();
    let won = |(seat, name)| (format!("seat-{seat}"), format!("won by {name}"));
    let mut parts: Vec<_> = sides.iter().enumerate().map(won).collect();
    parts.splice(1..1, [("draw".into(), "draw".into()), ("unfinished".into(), "no result".into())]);
    let mut rows = Rows::default();
    for (budget, balance) in budgets {
        let mut counts = balance.outcomes.clone();
        if let Some(draws) = counts.pop() {
            counts.splice(1..1, [draws, balance.unfinished()]);
        }
        let (mut svg, mut start, strength) = (Svg::row(), 0.0, solidity(balance.games));
        for ((class, _), games) in parts.iter().zip(counts).filter(|&(_, games)| games > 0) {
            let share = 100.0 * games as f64 / balance.games as f64;
            svg.bar(class, start..start + share, 11.0..89.0, strength);
            if share >= 10.0 {
                let ink = if strength < 0.85 { "on-faint".into() } else { format!("on-{class}") };
                svg.text(
                    &format!("middle {ink}"),
                    (start + share / 2.0, 50.0),
                    &format!("{share:.0}%"),
                );
            }
            start += share;
        }
        rows.push(budget, Some(balance.games), &svg);
    }
    let has_unfinished = budgets.iter().any(|(_, row)| row.unfinished() > 0);
    parts.retain(|(class, _)| has_unfinished || class != "unfinished");
    let key: Vec<_> =
        parts.iter().map(|(class, meaning)| (class.as_str(), meaning.as_str())).collect();
    rows.finish("Wins, draws and losses by side", &key)
}

/// A bar for each result that a lone player reached, at the strongest search budget.
pub(super) fn reached(report: &Report, budgets: &[(String, &Balance)]) -> Markup {
    let row = budgets.last();
    let tallies = row.and_then(|(_, row)| row.reached.as_deref()).unwrap_or_default();
    let most = tallies.iter().map(|tally| tally.games).max().unwrap_or(1);
    let (axis, mut rows) = (Axis::across(0.0..most as f64), Rows::default());
    let (budget, games) = row.map_or(("", 0), |(budget, row)| (budget, row.games));
    for tally in tallies {
        let (mut svg, unit) = (Svg::row(), report.payoff.unwrap_or_default());
        svg.bar("in-play", 0.0..axis.at(tally.games as f64), 25.0..75.0, solidity(games));
        rows.push(&format!("{} {unit}", tally.payoff), Some(tally.games), &svg);
    }
    let key = format!("games at {budget}");
    rows.finish("How often each result was reached", &[("in-play", &key)])
}

/// The score of earlier networks against the last, by how many games they had learned from.
pub(super) fn learning_curve(report: &Report) -> Markup {
    let points: Vec<_> = report
        .learning_curve
        .iter()
        .filter_map(|point| Some((point, report.curve_value(point)?)))
        .collect();
    let par = report.par();
    let (sign, least_top) = if report.payoff.is_some() { ("", 1.0) } else { ("%", 60.0) };
    let top = points.iter().map(|(_, score)| score.high).fold(least_top, f64::max);
    let bottom = points.iter().map(|(_, score)| score.low).fold(0.0, f64::min);
    let games =
        Axis { figures: 0.0..report.training.games.max(1) as f64, pixels: 56.0..WIDTH - 32.0 };
    let scores = Axis { figures: bottom..top, pixels: 210.0..10.0 };
    let mut svg = Svg::default();
    for tick in scores.ticks(0.0) {
        svg.line(
            "grid",
            (games.pixels.start, scores.at(tick)),
            (games.pixels.end, scores.at(tick)),
        );
        svg.text(
            "tick end",
            (games.pixels.start - 12.0, scores.at(tick)),
            &format!("{tick}{sign}"),
        );
    }
    for tick in games.ticks(1.0) {
        svg.text("tick middle", (games.at(tick), 228.0), &count(tick as u64));
    }
    svg.text("tick middle", (WIDTH / 2.0, 250.0), "games learned from");
    if let Some(par) = par.map(|par| scores.at(par)) {
        svg.line("guess", (games.pixels.start, par), (games.pixels.end, par));
    }
    let mut previous = None;
    for (point, score) in points {
        let (x, ys) =
            (games.at(point.training_games as f64), score.map(|figure| scores.at(figure)));
        if let Some(previous) = previous.replace((x, ys.value)) {
            svg.line("in-play faint", previous, (x, ys.value));
        }
        svg.resting_on(point.games - point.capped - point.refused, |svg| {
            svg.line("in-play", (x, ys.low), (x, ys.high));
            svg.dot("in-play", (x, ys.value));
        });
    }
    svg.finish(
        262.0,
        "The learning curve",
        &[("in-play", &report.curve_figure()), ("guess", "as strong as the last")],
    )
}

/// One row of [`scores`].
pub(super) struct Score {
    pub label: String,
    pub estimate: Option<Estimate>,
    /// The score that would be fair.
    pub par: f64,
    /// Those with a result.
    pub games: usize,
}

pub(super) fn scores(scores: &[Score], meaning: &str) -> Markup {
    let ends = || {
        let estimates = scores.iter().filter_map(|score| score.estimate);
        estimates.flat_map(|it| [it.low, it.high]).chain(scores.iter().map(|score| score.par))
    };
    let (low, high) = (ends().fold(1.0, f64::min), ends().fold(0.0, f64::max));
    let (axis, mut rows) = (Axis::across(100.0 * low - 0.5..100.0 * high + 0.5), Rows::default());
    for score in scores {
        let (mut svg, par) = (ruled(&axis, 1.0), axis.at(100.0 * score.par));
        svg.line("guess", (par, 0.0), (par, 100.0));
        match score.estimate.map(|score| score.map(|score| axis.at(100.0 * score))) {
            Some(xs) => svg.resting_on(score.games, |svg| {
                svg.line("in-play", (xs.low, 50.0), (xs.high, 50.0));
                svg.dot("in-play", (xs.value, 50.0));
            }),
            None => svg.text("tick on-faint", (1.0, 50.0), UNKNOWN),
        }
        rows.push(&score.label, Some(score.games), &svg);
    }
    rows.scale(&axis, 1.0, "%");
    let meaning = format!("{meaning}, the fainter the fewer games have a result");
    rows.finish(&meaning, &[("in-play", &meaning), ("guess", "an equal share")])
}

/// How many games had each length.
pub(super) fn lengths(bins: &[LengthBin]) -> Markup {
    let ends = bins
        .first()
        .zip(bins.last())
        .map_or([0, 1], |(first, last)| [first.plies[0], last.plies[1] + 1]);
    let plies = Axis { figures: ends[0] as f64..ends[1] as f64, pixels: 24.0..WIDTH - 24.0 };
    let most = bins.iter().map(|bin| bin.games).max().unwrap_or(1);
    let (games, mut svg) = (Axis { figures: 0.0..most as f64, pixels: 120.0..4.0 }, Svg::default());
    let strength = solidity(bins.iter().map(|bin| bin.games).sum());
    for bin in bins {
        let xs = plies.at(bin.plies[0] as f64)..plies.at(bin.plies[1] as f64 + 1.0);
        svg.bar("in-play", xs, games.at(bin.games as f64)..games.at(0.0), strength);
    }
    for tick in plies.ticks(1.0) {
        svg.text("tick middle", (plies.at(tick), 136.0), &count(tick as u64));
    }
    svg.finish(150.0, "The lengths of games", &[("in-play", "games, by their length in plies")])
}

/// The first side's score for each pair of set-ups, as a grid of colours.
pub(super) fn matrix(
    sides: &[String],
    orders: &[Vec<String>; 2],
    scores: &[Vec<Estimate>],
) -> Markup {
    let letters = orders.iter().flatten().map(String::len).max().unwrap_or(0);
    let margin = 12.0 + 13.0 * letters.max(4) as f64;
    let size = ((WIDTH - margin) / orders[1].len() as f64).min(64.0);
    let at = |index: usize| margin + size * index as f64;
    let reach = scores.iter().flatten().map(|score| (score.value - 0.5).abs()).fold(0.05, f64::max);
    let mut svg = Svg::default();
    for (column, order) in orders[1].iter().enumerate() {
        svg.upright_text("tick", (at(column) + size / 2.0, margin - 6.0), order);
    }
    for (row, order) in orders[0].iter().enumerate() {
        svg.text("tick end", (margin - 6.0, at(row) + size / 2.0), order);
        for (column, score) in scores[row].iter().enumerate() {
            let (class, middle) = (
                if score.value > 0.5 { "in-play" } else { "at-start" },
                (at(column) + size / 2.0, at(row) + size / 2.0),
            );
            svg.bar(
                class,
                at(column)..at(column + 1),
                at(row)..at(row + 1),
                0.7 * (score.value - 0.5).abs() / reach,
            );
            svg.text("tiny middle", middle, &format!("{:.0}", 100.0 * score.value));
        }
    }
    let key = [
        format!("better for {}, whose orders are the rows", sides[0]),
        format!("better for {}", sides[1]),
    ];
    svg.finish(
        at(orders[0].len()),
        "The first side's score by set-ups",
        &[("in-play", &key[0]), ("at-start", &key[1])],
    )
}

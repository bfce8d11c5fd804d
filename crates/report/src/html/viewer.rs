//! A game to step through. Without the script it shows its last position.

use maud::{Markup, html};

use super::board;
use crate::model::{Report, TypicalGame};
use crate::wording::budget;

pub(super) fn game(report: &Report, game: &TypicalGame) -> Markup {
    let (rules, sides, plies) = (&report.rules, report.sides(), game.moves.len());
    let result = match game.winner {
        Some(side) => format!("Won by {}", sides[side]),
        None => if report.is_solitaire() { "Over" } else { "Drawn" }.into(),
    };
    let title = format!(
        "{result}: {} after {plies} plies, at {}",
        game.ending.replace('-', " "),
        budget(&game.search, game.sims)
    );
    let status = |ply: usize| {
        let figure = |(side, value): (&String, &f64)| match report.payoff {
            Some(unit) => format!("{side} {value:.1} {unit}"),
            None => format!("{side} {:.0}%", 100.0 * value),
        };
        let figures: Vec<_> = sides.iter().zip(&game.evaluations[ply]).map(figure).collect();
        let hands = Some(&game.frames[ply].hands)
            .filter(|hands| !hands.is_empty())
            .map(|hands| format!(". In hand: {hands}"));
        format!("Ply {ply}: {}{}", figures.join(", "), hands.unwrap_or_default())
    };
    let scenery = serde_json::to_string(&rules.scenery).expect("scenery has a JSON form");
    html! {
        .game.large[rules.files > board::USUAL_FILES] tabindex="0" data-scenery=(scenery) {
            h3 { (title) }
            .table {
                (board::position(rules, &game.last, &[], "The position"))
                .controls hidden {
                    @for (name, sign) in [("first", "«"), ("back", "‹"), ("next", "›"), ("last", "»")] {
                        button type="button" aria-label=(name) { (sign) }
                    }
                    input type="range" max=(plies) aria-label="ply";
                }
            }
            .record {
                p.status aria-live="polite" { (status(plies)) }
                (curve(report, game))
                .moves {
                    @for (ply, frame) in game.frames.iter().enumerate() {
                        span data-placement=(frame.placement) data-status=(status(ply)) {
                            (if ply == 0 { "start" } else { &frame.written })
                        }
                        "\n"
                    }
                }
            }
        }
    }
}

/// The first side's evaluation along the game, one unit to a ply.
fn curve(report: &Report, game: &TypicalGame) -> Markup {
    let values = || game.evaluations.iter().map(|values| values[0]);
    let [low, high] = [values().fold(0.0, f64::min), values().fold(1.0, f64::max)];
    let height = |value: f64| 100.0 * (high - value) / (high - low);
    let points: Vec<_> =
        values().enumerate().map(|(ply, value)| format!("{ply},{:.0}", height(value))).collect();
    let (plies, par) = (
        game.moves.len().max(1),
        height(if report.payoff.is_some() { 0.0 } else { report.fair_score() }),
    );
    html! {
        svg.curve viewBox={ "0 0 " (plies) " 100" } preserveAspectRatio="none" role="img"
            aria-label={ "The evaluation for " (report.sides()[0]) } {
            path.par d=(format!("M0 {par:.0}H{plies}")) {}
            polyline points=(points.join(" ")) {}
            path.now {}
        }
    }
}

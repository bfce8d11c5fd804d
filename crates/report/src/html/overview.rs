//! A report's first screen: the start, the verdict, the balance and the pieces' values.

use dasapada_measure::Estimate;
use maud::{Markup, html};

use super::board;
use super::svg::Axis;
use crate::model::Report;
use crate::table::Cell;

/// So many pieces fit in one column beside the board.
const ONE_COLUMN: usize = 6;

pub(super) fn overview(report: &Report) -> Markup {
    let rules = &report.rules;
    html! {
        .overview {
            .start { (board::position(rules, &rules.scenery.start, &[], "The initial position")) }
            div {
                p.plain { (report.verdict.plain) }
                @if !report.is_solitaire() { (balance(report)) }
                (values(report))
            }
        }
    }
}

/// Places an element between two figures of an axis.
fn span(axis: &Axis, from: f64, to: f64) -> String {
    let [from, to] = [from.min(to), from.max(to)].map(|it| axis.at(it));
    format!("left:{from:.1}%;width:{:.1}%", to - from)
}

/// A figure, with its interval in smaller type.
fn figure(cell: &Cell) -> Markup {
    let text = cell.shown();
    let (value, ends) = text.split_at(text.find(" (").unwrap_or(text.len()));
    html! { span.figure { b { (value) } small { (ends) } } }
}

/// A bar up to each side's score, with its interval and a mark at an equal share.
fn balance(report: &Report) -> Markup {
    let (row, axis, par) = (report.headline(), Axis::across(0.0..1.0), report.fair_score());
    let shown = |seat: usize| match &row.payoffs {
        Some(payoffs) => Cell::Figure(payoffs[seat], 2),
        None => Cell::Share(row.scores[seat]),
    };
    html! {
        h2 {
            (report.payoff.map_or("Scores".into(), |unit| format!("Payoffs, in {unit}")))
            @if report.headline.proven { ", proven" }
            @if report.payoff.is_none() && row.draws.is_some() { span { "draws " (figure(&Cell::Share(row.draws))) } }
        }
        .gauges {
            @for (seat, side) in report.sides().iter().enumerate() {
                span { (side) }
                .track {
                    @if let Some(Estimate { value, low, high }) = row.scores[seat] {
                        i class={ "bar seat-" (seat) } style=(span(&axis, 0.0, value)) {}
                        i.interval style=(span(&axis, low, high)) {}
                    }
                    i.par style=(span(&axis, par, par)) title="an equal share" {}
                }
                (figure(&shown(seat)))
            }
        }
    }
}

fn values(report: &Report) -> Markup {
    let scales = report.scales();
    let Some(scale) = scales.first() else { return html! {} };
    let (pieces, fits) = (report.ranked_pieces(), &scale.fits.in_play);
    let ends = || fits.values().flatten().map(|it| 1.15 * it.value);
    let axis = Axis::across(ends().fold(0.0, f64::min)..ends().fold(1e-9, f64::max));
    html! {
        h2 { "Pieces, in " (scale.unit) }
        ul.worth.many[pieces.len() > ONE_COLUMN] {
            @for piece in &pieces {
                li {
                    (board::icon(&report.rules, piece.letter))
                    span.name { (piece.name) }
                    (figure(&Cell::Figure(fits[&piece.letter], 1)))
                    .track {
                        @if let Some(Estimate { value, low, high }) = fits[&piece.letter] {
                            i.bar.in-play style=(span(&axis, 0.0, value)) {}
                            @if high > low { i.interval style=(span(&axis, low, high)) {} }
                        }
                    }
                }
            }
        }
    }
}

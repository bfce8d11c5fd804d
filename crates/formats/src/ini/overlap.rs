//! Pieces whose terms get in each other's way in Fairy-Stockfish.
//!
//! That program keeps one entry for each direction of a piece's leaps, of its slides and of its
//! hops, so a later term replaces an earlier one. It also pools their targets, and lets the piece
//! reach any of them by any way of riding that it has along such lines.

use dasapada_rules::definition::Dialect;
use dasapada_rules::movement::{Leg, Way, betza};

use super::moves::Terms;

/// What stands between a piece and its target. For an oblique leap, the squares on the way that
/// make it lame count apart from those that a rider lands on.
#[derive(Clone, Copy)]
struct Between {
    pieces: usize,
    /// The one piece stands just before the target.
    is_last: bool,
    lames: bool,
}

/// Which of the program's three tables a leg goes to.
#[derive(Clone, Copy, PartialEq)]
enum Table {
    Leaps,
    Slides,
    Hops,
}

/// Whether the program gives the piece other moves than its terms say, on a board of this `side`.
pub(super) fn plays_otherwise(terms: &Terms, side: usize) -> bool {
    let mut legs = Vec::new();
    for (term, range) in &terms.written {
        for leg in betza::legs(term, Dialect::FairyStockfish, true).unwrap_or_default() {
            let (table, way) = match (leg.way, range) {
                (Way::Behind, Some('0')) => (Table::Hops, Way::Hop),
                (Way::Hop | Way::Behind, _) => (Table::Hops, leg.way),
                (way, Some(_)) => (Table::Slides, way),
                (way, None) => (Table::Leaps, way),
            };
            legs.push((leg, table, Leg { way, ..leg }));
        }
    }
    let uses: [fn(&Leg) -> bool; 3] = [
        |leg| leg.capture && !leg.initial,
        |leg| leg.quiet && !leg.initial,
        |leg| leg.quiet && leg.initial,
    ];
    uses.into_iter().any(|is_used| {
        let (mut meant, mut kept) = (Vec::new(), Vec::<(Table, Leg)>::new());
        for &(leg, table, theirs) in legs.iter().filter(|entry| is_used(&entry.0)) {
            meant.extend(Some(leg).filter(|leg| !meant.contains(leg)));
            kept.retain(|(other, old)| (*other, old.leap) != (table, leg.leap));
            kept.push((table, theirs));
        }
        meant.iter().any(|leg| differs_along(leg.leap, side, &meant, &kept))
    })
}

fn differs_along((x, y): (i32, i32), side: usize, meant: &[Leg], kept: &[(Table, Leg)]) -> bool {
    let is_straight = x == 0 || y == 0 || x.abs() == y.abs();
    let unit = if is_straight { (x.signum(), y.signum()) } else { (x, y) };
    let farthest = (side - 1) / length(unit);
    (1..=farthest).any(|distance| {
        let target = (unit.0 * distance as i32, unit.1 * distance as i32);
        let boards = [(0, false), (1, true), (1, false), (2, false)].into_iter();
        let possible = boards
            .filter(|&(pieces, is_last)| pieces == 0 || distance > if is_last { 1 } else { 2 });
        let mut boards = possible.flat_map(|(pieces, is_last)| {
            [false, true].map(|off_line| Between {
                pieces,
                is_last,
                lames: if is_straight { pieces > 0 } else { off_line },
            })
        });
        boards.any(|between| {
            let leaps = |leg: &Leg| leg.way == Way::Free && leg.leap == target;
            let ours = meant
                .iter()
                .any(|leg| leaps(leg) || (covers(leg, target) && is_open(leg, between)));
            ours != reaches(kept, target, unit, between)
        })
    })
}

/// Whether the program lets the piece go to `target`, which is a multiple of `unit`.
fn reaches(kept: &[(Table, Leg)], target: (i32, i32), unit: (i32, i32), between: Between) -> bool {
    let shape = |(x, y): (i32, i32)| (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let is_way = |(table, leg): &(Table, Leg)| match (table, leg.way) {
        (Table::Leaps, Way::Free) => leg.leap == target,
        (Table::Leaps, _) => shape(leg.leap) == shape(target) && is_open(leg, between),
        // Ranks and files count apart, but the two diagonals don't.
        _ => {
            shape(leg.leap) == shape(unit)
                && (leg.leap.0 == 0) == (unit.0 == 0)
                && is_open(leg, between)
        }
    };
    kept.iter().any(|(_, leg)| covers(leg, target)) && kept.iter().any(is_way)
}

fn length((x, y): (i32, i32)) -> usize {
    x.abs().max(y.abs()) as usize
}

/// Whether `target` is on the leg's line and within its range.
fn covers(leg: &Leg, target: (i32, i32)) -> bool {
    let leaps = length(target) / length(leg.leap);
    (leg.leap.0 * leaps as i32, leg.leap.1 * leaps as i32) == target
        && leg.range.is_none_or(|range| leaps <= range)
}

fn is_open(leg: &Leg, between: Between) -> bool {
    match leg.way {
        Way::Lame => !between.lames,
        Way::Hop => between.pieces == 1,
        Way::Behind => between.pieces == 1 && between.is_last,
        _ => between.pieces == 0,
    }
}

//! Still boards as SVG, one unit to a square. `board.js` draws the same shapes on those that move.

use std::collections::BTreeSet;

use dasapada_rules::survey::Mark;
use maud::{Markup, PreEscaped, html};

use super::{BOARD_STYLE, glyphs};
use crate::model::{Diagram, Look, Picture, Place, Rules, SquareScenery};

/// A board with more files than this is drawn larger, so that its squares can still be read.
pub(super) const USUAL_FILES: usize = 12;
/// The width of a square in an image of its own.
const PIXELS: usize = 44;

/// The top left corner of a square.
fn corner(rules: &Rules, [file, rank]: Place) -> [usize; 2] {
    [file, rules.ranks - 1 - rank]
}

fn squares(rules: &Rules, class: &str, places: impl IntoIterator<Item = Place>) -> Markup {
    let corners = places.into_iter().map(|place| corner(rules, place));
    html! { path class=(class) d={ @for [x, y] in corners { "M" (x) " " (y) "h1v1h-1z" } } {} }
}

/// The board with its walls, under `contents`.
fn board(rules: &Rules, label: &str, contents: Markup) -> Markup {
    let all = || rules.scenery.squares.iter();
    let is_walled = |square: &SquareScenery, [right, up]: Place| {
        let beside = [square.place[0] + right, square.place[1] + up];
        all().any(|other| other.place == beside && other.room != square.room)
    };
    html! {
        svg.dp-board viewBox={ "0 0 " (rules.files) " " (rules.ranks) } role="img" aria-label=(label) {
            path.light d={ "M0 0h" (rules.files) "v" (rules.ranks) "H0z" } {}
            (squares(rules, "dark", all().filter(|it| it.dark).map(|it| it.place)))
            path.wall d={
                @for square in all() {
                    @let [x, y] = corner(rules, square.place);
                    @if is_walled(square, [1, 0]) { "M" (x + 1) " " (y) "v1" }
                    @if is_walled(square, [0, 1]) { "M" (x) " " (y) "h1" }
                }
            } {}
            (contents)
        }
    }
}

/// Square numbers where moves use them, and else the files and ranks.
fn coordinates(rules: &Rules) -> Markup {
    let squares = &rules.scenery.squares;
    let is_numbered = squares.iter().any(|square| square.number.is_some());
    html! {
        g.coordinates {
            @for square in squares {
                @let ([file, rank], [x, y]) = (square.place, corner(rules, square.place));
                @let rank_number = (!is_numbered && file == 0).then_some(rank + 1);
                @if let Some(number) = square.number.map(usize::from).or(rank_number) {
                    text x={ (x) ".04" } y={ (y) ".2" } { (number) }
                }
                @if !is_numbered && rank == 0 {
                    text x={ (x) ".85" } y={ (y) ".95" } { (char::from(b'a' + file as u8)) }
                }
            }
        }
    }
}

fn piece(rules: &Rules, [x, y]: [usize; 2], seat: usize, letter: char) -> Markup {
    let seat = seat ^ usize::from(rules.scenery.dark_first);
    html! {
        g class={ "man seat-" (seat) } transform={ "translate(" (x) ".5 " (y) ".5)" } {
            @if let Some(Look { glyph, turn, badge, .. }) = rules.scenery.looks.get(&letter) {
                use href={ "#" (glyph) (if seat == 1 { "-dark" } else { "-light" }) } transform={ "rotate(" (turn) ")" } {}
                @if *badge { circle cx=".31" cy=".31" r=".17" {} text x=".31" y=".395" { (letter) } }
            }
        }
    }
}

/// One type by itself, in the colour of the first side that has it.
pub(super) fn icon(rules: &Rules, letter: char) -> Markup {
    let diagram =
        rules.pieces.iter().find(|it| it.letter == letter).and_then(|it| it.diagram.as_ref());
    html! { svg.dp-board.icon viewBox="0 0 1 1" aria-hidden="true" { (piece(rules, [0, 0], diagram.map_or(0, |it| it.seat), letter)) } }
}

/// A position, on which the squares that are `touched` stand out.
pub(super) fn position(rules: &Rules, picture: &Picture, touched: &[Place], label: &str) -> Markup {
    let contents = html! {
        (squares(rules, "touched", touched.iter().copied()))
        (squares(rules, "blocked", picture.blocked.iter().copied()))
        (coordinates(rules))
        @for &(place, seat, letter) in &picture.men { (piece(rules, corner(rules, place), seat, letter)) }
    };
    board(rules, label, contents)
}

impl Rules {
    /// A position as an image that stands alone.
    pub fn image(&self, picture: &Picture, label: &str) -> String {
        let is_shown = |glyph: &str| self.scenery.looks.values().any(|look| look.glyph == glyph);
        let image = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(PIXELS * self.files) height=(PIXELS * self.ranks) {
                style { (PreEscaped(BOARD_STYLE)) }
                (glyphs::definitions(is_shown))
                (position(self, picture, &[], label))
            }
        };
        image.into_string()
    }
}

/// The symbol for what a piece can do on a square.
fn symbol(mark: Mark, [x, y]: [usize; 2]) -> Markup {
    let dot = html! { circle.dot r=".17" {} };
    let ring = html! { circle.ring r=".33" {} };
    let frame = html! { path.cross d="M-.33-.33h.66v.66h-.66z" {} };
    html! {
        g transform={ "translate(" (x) ".5 " (y) ".5)" } {
            @match mark {
                Mark::MovesOrCaptures => circle.both r=".28" {},
                Mark::Moves => (dot),
                Mark::Captures => path.cross d="M-.25-.25l.5.5m0-.5l-.5.5" {},
                Mark::Hops => (ring),
                Mark::MovesOrHopsToCapture => { (dot) (ring) },
                Mark::TakesInPassing => (frame),
                Mark::MovesOrTakesInPassing => { (dot) (frame) },
            }
        }
    }
}

fn diagram(rules: &Rules, letter: char, name: &str, diagram: &Diagram) -> Markup {
    let contents = html! {
        (squares(rules, "blocked", rules.scenery.start.blocked.iter().copied()))
        @for (&mark, places) in &diagram.marks {
            @for &place in places { (symbol(mark, corner(rules, place))) }
        }
        (piece(rules, corner(rules, diagram.from), diagram.seat, letter))
    };
    board(rules, &format!("The moves of the {name}"), contents)
}

/// A card for each of some letters, with its move diagram, its name and some lines of text.
pub(super) fn cards(rules: &Rules, wanted: Vec<(char, Vec<String>)>) -> Markup {
    let find = |letter| rules.pieces.iter().find(|piece| piece.letter == letter);
    let cards = || wanted.iter().filter_map(|(letter, lines)| Some((find(*letter)?, lines)));
    let diagrams = cards().filter_map(|(piece, _)| piece.diagram.as_ref());
    let marks: BTreeSet<_> = diagrams.flat_map(|moves| moves.marks.keys()).collect();
    html! {
        .cards.large[rules.files > USUAL_FILES] {
            @for (piece, lines) in cards() {
                div {
                    @if let Some(moves) = &piece.diagram { (diagram(rules, piece.letter, &piece.name, moves)) }
                    b { (piece.name) }
                    @for line in lines { span { (line) } }
                }
            }
        }
        p.key {
            @for &mark in marks {
                span { svg.dp-board.sign viewBox="0 0 1 1" { (symbol(mark, [0, 0])) } (mark.meaning()) }
            }
        }
    }
}

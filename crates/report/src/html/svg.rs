//! The shapes and frames that charts are made of. Colours and fonts come from the page's classes.

use std::ops::Range;

use maud::{Markup, html};

use crate::wording::count;

pub(super) const WIDTH: f64 = 640.0;

/// Maps figures onto pixels, or onto percentages of a row's width.
pub(super) struct Axis {
    pub figures: Range<f64>,
    pub pixels: Range<f64>,
}

impl Axis {
    /// For the rows of [`Rows`].
    pub fn across(figures: Range<f64>) -> Self {
        Self { figures, pixels: 0.0..100.0 }
    }

    /// A figure beyond the ends is drawn at the end.
    pub fn at(&self, figure: f64) -> f64 {
        let share = ((figure - self.figures.start) / (self.figures.end - self.figures.start))
            .clamp(0.0, 1.0);
        self.pixels.start + share * (self.pixels.end - self.pixels.start)
    }

    /// Round figures, no more than about eight, and none closer than `least`.
    pub fn ticks(&self, least: f64) -> impl Iterator<Item = f64> + use<> {
        let rough = ((self.figures.end - self.figures.start) / 7.0).max(least);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| factor * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        let (first, last) =
            ((self.figures.start / step).ceil() as i64, (self.figures.end / step).floor() as i64);
        (first..=last).map(move |index| (index as f64 * step * 1e6).round() / 1e6)
    }
}

/// The opacity of a mark that rests on so many games: a quarter for a handful, and full from 1,000.
pub(super) fn solidity(games: usize) -> f64 {
    ((games as f64).log10() / 3.0).clamp(0.25, 1.0)
}

fn rounded(number: f64) -> f64 {
    (100.0 * number).round() / 100.0
}

#[derive(Default)]
pub(super) struct Svg {
    shapes: Vec<Markup>,
    /// Of every coordinate: none for pixels, or "%".
    unit: &'static str,
}

impl Svg {
    /// One row of [`Rows`], whose coordinates are percentages.
    pub fn row() -> Self {
        Self { shapes: Vec::new(), unit: "%" }
    }

    fn length(&self, number: f64) -> String {
        format!("{}{}", rounded(number), self.unit)
    }

    pub fn line(&mut self, class: &str, from: (f64, f64), to: (f64, f64)) {
        let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(|it| self.length(it));
        self.shapes.push(html! { line class=(class) x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} });
    }

    pub fn dot(&mut self, class: &str, (x, y): (f64, f64)) {
        let [x, y] = [x, y].map(|it| self.length(it));
        self.shapes.push(html! { circle class=(class) cx=(x) cy=(y) r="4" {} });
    }

    /// The colour shows as strongly as `strength`, from 0 to 1.
    pub fn bar(&mut self, class: &str, xs: Range<f64>, ys: Range<f64>, strength: f64) {
        let [x, y, width, height] =
            [xs.start, ys.start, xs.end - xs.start, ys.end - ys.start].map(|it| self.length(it));
        self.shapes.push(html! {
            rect class=(class) x=(x) y=(y) width=(width) height=(height) fill-opacity=(rounded(strength)) {}
        });
    }

    pub fn text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        let [x, y] = [x, y].map(|it| self.length(it));
        self.shapes.push(html! { text class=(class) x=(x) y=(y) { (text) } });
    }

    /// Text that runs up the page.
    pub fn upright_text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        self.shapes.push(html! {
            text class=(class) transform={ "translate(" (rounded(x)) " " (rounded(y)) ") rotate(-90)" } { (text) }
        });
    }

    /// Draws marks that rest on so many games, the fainter the fewer.
    pub fn resting_on(&mut self, games: usize, draw: impl FnOnce(&mut Self)) {
        let mut marks = Self { shapes: Vec::new(), unit: self.unit };
        draw(&mut marks);
        self.shapes.push(html! { g opacity=(rounded(solidity(games))) { (marks) } });
    }

    pub fn finish(self, height: f64, label: &str, key: &[(&str, &str)]) -> Markup {
        figure(
            key,
            html! {
                svg.plot viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(label) { (self) }
            },
        )
    }
}

impl maud::Render for Svg {
    fn render(&self) -> Markup {
        html! { @for shape in &self.shapes { (shape) } }
    }
}

/// A chart of labelled rows. The labels are HTML, which wraps where SVG would cut them.
#[derive(Default)]
pub(super) struct Rows(Vec<Markup>);

impl Rows {
    /// `games` are those that the row rests on, where rows differ in that.
    pub fn push(&mut self, label: &str, games: Option<usize>, row: &Svg) {
        let games =
            games.map(
                |games| {
                    if games == 1 { "1 game".into() } else { format!("{} games", count(games)) }
                },
            );
        self.0.push(html! {
            span { (label) @if let Some(games) = games { " " small { (games) } } }
            div { svg { (row) } }
        });
    }

    /// A last row, with the figures of an axis.
    pub fn scale(&mut self, axis: &Axis, least: f64, unit: &str) {
        let mut row = Svg::row();
        for tick in axis.ticks(least) {
            row.text("tick middle", (axis.at(tick), 35.0), &format!("{tick}{unit}"));
        }
        self.push("", None, &row);
    }

    pub fn finish(self, label: &str, key: &[(&str, &str)]) -> Markup {
        figure(
            key,
            html! { .rows role="group" aria-label=(label) { @for row in &self.0 { (row) } } },
        )
    }
}

/// A chart under a key of classes and their meanings.
fn figure(key: &[(&str, &str)], chart: Markup) -> Markup {
    html! {
        figure {
            figcaption { @for (class, meaning) in key { span { i class=(class) {} (meaning) } } }
            (chart)
        }
    }
}

//! Figures that hold however the games without a result would have ended.

use crate::Estimate;

/// The mean of results that are each known only as their least and their most.
///
/// The value is that of the results that are known exactly. The interval covers `mean`'s for the
/// worst ending of the others and for the best. `None` if most of the games have no result.
pub fn mean_of_ranges<Source: Copy>(
    results: &[(Source, [f64; 2])],
    mean: impl Fn(&[(Source, f64)]) -> Option<Estimate>,
) -> Option<Estimate> {
    let at = |end: usize| {
        mean(&results.iter().map(|&(source, ends)| (source, ends[end])).collect::<Vec<_>>())
    };
    let known: Vec<_> =
        results.iter().filter(|(_, ends)| ends[0] == ends[1]).map(|(_, ends)| ends[0]).collect();
    if known.len() == results.len() {
        return at(0);
    }
    let open: f64 = results.iter().map(|(_, [least, most])| most - least).sum();
    if known.is_empty() || 2.0 * open > results.len() as f64 {
        return None;
    }
    let (least, most) = (at(0)?, at(1)?);
    let value = known.iter().sum::<f64>() / known.len() as f64;
    Some(Estimate::exactly(value.max(least.value).min(most.value)).covering(least).covering(most))
}

/// An estimate, with the part of its interval that is due to unfinished games.
///
/// That part is no random error, so it doesn't partly cancel when figures are combined.
#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    pub estimate: Estimate,
    /// How far the unfinished games could move the value itself.
    pub span: Estimate,
}

impl Bracket {
    /// For a score or a rate from 0 to 1, where this share of the games had no result.
    pub fn of_share(estimate: Estimate, unfinished: f64) -> Self {
        let low = estimate.value * (1.0 - unfinished);
        let span = Estimate { low, high: low + unfinished, ..estimate };
        Self { estimate, span: span.map(|end| end.max(estimate.low).min(estimate.high)) }
    }

    /// For a figure whose two parts aren't known. If any game behind it was unfinished, the whole
    /// interval is put down to that, which errs on the wide side.
    pub fn of_figure(estimate: Estimate, has_unfinished: bool) -> Self {
        let span = if has_unfinished { estimate } else { Estimate::exactly(estimate.value) };
        Self { estimate, span }
    }

    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self { estimate: self.estimate.map(&f), span: self.span.map(&f) }
    }

    /// A weighted sum. The spans add up, and the margins beyond them add as squares.
    pub fn sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let (mut span, mut below, mut above) = (Estimate::exactly(0.0), 0.0_f64, 0.0_f64);
        for (weight, term) in terms {
            let term = term.map(|figure| weight * figure);
            span.value += term.span.value;
            span.low += term.span.low;
            span.high += term.span.high;
            below = below.hypot(term.span.low - term.estimate.low);
            above = above.hypot(term.estimate.high - term.span.high);
        }
        Self { estimate: Estimate { low: span.low - below, high: span.high + above, ..span }, span }
    }

    pub fn minus(self, other: Self) -> Self {
        Self::sum([(1.0, self), (-1.0, other)])
    }

    /// A quotient. `None` unless the divisor is clearly above zero.
    pub fn over(self, divisor: Self) -> Option<Estimate> {
        let mut corners = self.ends().into_iter().flat_map(|a| divisor.ends().map(|b| a.over(b)));
        let value = Estimate::exactly(self.estimate.value / divisor.estimate.value);
        corners.try_fold(value, |all, corner| Some(all.covering(corner?)))
    }

    /// The estimates at the worst ending of the unfinished games, and at the best.
    fn ends(self) -> [Estimate; 2] {
        let margin = self.estimate.margin() - self.span.margin();
        [self.span.low, self.span.high].map(|end| Estimate::around(end, margin))
    }

    /// How far this is from `par`, in either direction.
    pub fn distance_from(self, par: f64) -> Self {
        Self { estimate: self.estimate.distance_from(par), span: self.span.distance_from(par) }
    }

    /// The estimate, widened so that so many intervals all hold together.
    pub fn one_of(self, intervals: usize) -> Self {
        let Self { estimate, span } = self;
        let (low, high) = (estimate.low - span.low, estimate.high - span.high);
        let margins = Estimate { value: 0.0, low, high }.one_of(intervals);
        let (low, high) = (span.low + margins.low, span.high + margins.high);
        Self { estimate: Estimate { low, high, ..estimate }, span }
    }
}

impl From<Estimate> for Bracket {
    /// For a figure from games that all ended.
    fn from(estimate: Estimate) -> Self {
        Self::of_figure(estimate, false)
    }
}

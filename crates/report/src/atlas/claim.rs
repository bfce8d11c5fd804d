//! Claims as ranges that figures must lie in, and the verdicts on them.

use dasapada_measure::{Bracket, Estimate};
use serde::Deserialize;

use super::{Atlas, Digest, Row, strength};
use crate::wording::{number, percent};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub text: String,
    /// All must hold.
    pub tests: Vec<Test>,
    /// What the tests take for granted, besides the games' own assumptions.
    #[serde(default)]
    pub assumes: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    /// A campaign's name.
    pub of: String,
    pub figure: Quantity,
    /// Another, by whose same figure this one is divided.
    pub over: Option<String>,
    pub above: Option<f64>,
    pub below: Option<f64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Quantity {
    Score,
    Draws,
    Plies,
    /// Each of some pieces, in units of each of some others.
    Values([Vec<char>; 2]),
}

impl TryFrom<String> for Quantity {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let letters = |part: &str| {
            let letters: Vec<_> = part.chars().filter(|sign| !sign.is_whitespace()).collect();
            (!letters.is_empty() && letters.iter().all(char::is_ascii_uppercase)).then_some(letters)
        };
        let ratio = |(pieces, units)| Some(Self::Values([letters(pieces)?, letters(units)?]));
        match text.to_uppercase().as_str() {
            "SCORE" => Ok(Self::Score),
            "DRAWS" => Ok(Self::Draws),
            "PLIES" => Ok(Self::Plies),
            other => other.split_once('/').and_then(ratio).ok_or(format!(
                "`{text}` is none of `score`, `draws`, `plies` and a ratio of pieces such as `N/P`"
            )),
        }
    }
}

impl Quantity {
    /// Each figure that this stands for, with its name.
    fn of(&self, digest: &Digest) -> Vec<(String, Option<Bracket>)> {
        match self {
            Self::Score => vec![("score".into(), digest.judged_score())],
            Self::Draws => vec![("draws".into(), digest.share(digest.draws))],
            Self::Plies => vec![("plies".into(), digest.length().map(Bracket::from))],
            Self::Values([pieces, units]) => {
                let ratio = |piece, unit| digest.value(*digest.in_units_of.get(unit)?.get(piece)?);
                let pairs =
                    pieces.iter().flat_map(|piece| units.iter().map(move |unit| (piece, unit)));
                pairs.map(|(piece, unit)| (format!("{piece}/{unit}"), ratio(piece, unit))).collect()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Contradicted,
    Undecided,
    Supported,
    Unmeasured,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["contradicted", "undecided", "supported", "not measured"][self as usize]
    }
}

pub struct Judged {
    pub verdict: Verdict,
    /// A text for each seed that was judged.
    pub figures: Vec<String>,
    pub strength: Vec<String>,
}

impl Judged {
    /// A claim that was made after seeing one campaign needs another, which had no part in that.
    pub(super) fn is_confirmed(&self) -> bool {
        self.verdict == Verdict::Supported && self.figures.len() > 1
    }
}

/// A claim with more figures than this shows only those that decide it.
const FEW: usize = 6;

impl Test {
    /// The claim falls if any one of its `count` figures does, so that takes a wider interval.
    fn judge(&self, figure: Option<Estimate>, count: usize) -> Verdict {
        let (low, high) = (self.above.unwrap_or(f64::MIN), self.below.unwrap_or(f64::INFINITY));
        match figure.map(|figure| (figure, figure.one_of(count))) {
            Some((figure, _)) if low <= figure.low && figure.high <= high => Verdict::Supported,
            Some((_, wide)) if wide.high < low || high < wide.low => Verdict::Contradicted,
            _ => Verdict::Undecided,
        }
    }

    fn in_words(&self, name: &str, figure: Option<Estimate>) -> String {
        let is_share =
            self.over.is_none() && matches!(self.figure, Quantity::Score | Quantity::Draws);
        let shown = if is_share { percent } else { number };
        let [above, below] =
            [self.above, self.below].map(|end| end.map(|end| shown(Some(Estimate::exactly(end)))));
        let range = match (above, below) {
            (Some(above), Some(below)) => format!("{above} to {below}"),
            (Some(above), None) => format!("over {above}"),
            (None, below) => format!("under {}", below.unwrap_or_default()),
        };
        let over = self.over.as_ref().map(|other| format!(" over {other}'s")).unwrap_or_default();
        format!("{name}{over} {} against {range}", shown(figure))
    }
}

impl Claim {
    pub(super) fn needs(&self, row: &Row) -> bool {
        self.tests.iter().any(|test| test.of == row.name || test.over.as_ref() == Some(&row.name))
    }

    /// Each seed that all of its campaigns have is judged alone, and they must agree.
    pub fn judge(&self, atlas: &Atlas) -> Judged {
        let used: Vec<_> = atlas.measured().filter(|(row, _)| self.needs(row)).collect();
        let mut seeds: Vec<_> = used.iter().map(|(row, _)| row.seed).collect();
        seeds.sort_unstable();
        seeds.dedup();
        let by_seed: Vec<_> =
            seeds.iter().filter_map(|&seed| Some((seed, self.figures(&used, seed)?))).collect();

        let (mut verdicts, mut figures) = (Vec::new(), Vec::new());
        for (seed, found) in &by_seed {
            let verdict = found.iter().map(|&(verdict, _)| verdict).min();
            let shown = found.iter().filter(|(own, _)| found.len() <= FEW || Some(*own) == verdict);
            let words: Vec<_> = shown.map(|(_, words)| words.as_str()).collect();
            let more =
                words.len().checked_sub(FEW + 1).map(|more| format!(", and {} more", more + 1));
            let words = words[..words.len().min(FEW)].join(", ");
            figures.push(format!("seed {seed}: {words}{}", more.unwrap_or_default()));
            verdicts.extend(verdict);
        }
        verdicts.dedup();
        let verdict = match verdicts[..] {
            [] if !self.tests.is_empty() => Verdict::Unmeasured,
            [only] => only,
            _ => Verdict::Undecided,
        };

        let behind =
            used.iter().filter(|(row, _)| by_seed.iter().any(|&(seed, _)| seed == row.seed));
        let strength = behind.map(|(row, digest)| strength(&atlas.label(row), digest)).collect();
        Judged { verdict, figures, strength }
    }

    /// Each figure's verdict and words. `None` unless every campaign has this seed.
    fn figures(&self, used: &[(&Row, &Digest)], seed: u64) -> Option<Vec<(Verdict, String)>> {
        let digest = |name: &String| {
            Some(used.iter().find(|(row, _)| row.name == *name && row.seed == seed)?.1)
        };
        let mut found = Vec::new();
        for test in &self.tests {
            let mut figures = test.figure.of(digest(&test.of)?);
            if let Some(other) = &test.over {
                for ((_, own), (_, divisor)) in
                    figures.iter_mut().zip(test.figure.of(digest(other)?))
                {
                    // A length with no upper bound gives no quotient.
                    let bounded =
                        |it: Option<Bracket>| it.filter(|it| it.estimate.high.is_finite());
                    let pair = bounded(*own).zip(bounded(divisor));
                    *own = pair.and_then(|(own, divisor)| own.over(divisor)).map(Bracket::from);
                }
            }
            found.extend(
                figures
                    .into_iter()
                    .map(|(name, figure)| (test, name, figure.map(|it| it.estimate))),
            );
        }
        let judge = |(test, name, figure): &(&Test, String, _)| {
            (test.judge(*figure, found.len()), test.in_words(name, *figure))
        };
        Some(found.iter().map(judge).collect())
    }
}

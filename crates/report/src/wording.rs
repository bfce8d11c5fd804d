//! Numbers as text, for the page and the terminal.

use dasapada_measure::Estimate;

use crate::model::MCTS;

pub(crate) const UNKNOWN: &str = "can't tell";

/// 1234567 as "1,234,567".
pub(crate) fn count(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A search's budget for a move, with its unit.
pub(crate) fn budget(search: &str, size: u32) -> String {
    format!("{} {}", count(size), if search == MCTS { "simulations" } else { "nodes" })
}

pub(crate) fn interval(estimate: Option<Estimate>, decimals: usize, unit: &str) -> String {
    match estimate {
        None => UNKNOWN.into(),
        Some(Estimate { low, high: f64::INFINITY, .. }) => {
            format!("at least {low:.decimals$}{unit}")
        }
        Some(Estimate { value, low, high }) if high - low < 1e-9 => {
            format!("{value:.decimals$}{unit}")
        }
        Some(Estimate { value, low, high }) => {
            format!("{value:.decimals$}{unit} ({low:.decimals$} to {high:.decimals$})")
        }
    }
}

pub(crate) fn percent(share: Option<Estimate>) -> String {
    interval(share.map(|share| share.map(|share| 100.0 * share)), 1, "%")
}

pub(crate) fn number(estimate: Option<Estimate>) -> String {
    interval(estimate, 2, "")
}

/// A difference between scores.
pub(crate) fn points(difference: Option<Estimate>) -> String {
    interval(difference.map(|share| share.map(|share| 100.0 * share)), 1, " points")
}

/// A mean length. If some games were stopped, nothing bounds it from above.
pub(crate) fn length(plies: Option<Estimate>, unfinished: usize) -> Option<Estimate> {
    plies
        .map(|plies| if unfinished > 0 { Estimate { high: f64::INFINITY, ..plies } } else { plies })
}

/// Each different text once, in order, with the names that it came with.
pub(crate) fn grouped<Text: PartialEq, Name: PartialEq>(
    pairs: impl IntoIterator<Item = (Text, Name)>,
) -> Vec<(Text, Vec<Name>)> {
    let mut groups: Vec<(Text, Vec<Name>)> = Vec::new();
    for (text, name) in pairs {
        match groups.iter_mut().find(|group| group.0 == text) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => groups.push((text, vec![name])),
        }
    }
    groups
}

/// "A, B and C".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A time as `--time` reads it, rounded up.
pub fn duration(seconds: f64) -> String {
    let [seconds, minutes] = [seconds, seconds / 60.0].map(|time| time.ceil().max(1.0) as u64);
    match seconds {
        ..120 => format!("{seconds}s"),
        120..7200 => format!("{minutes}m"),
        _ => format!("{}h", minutes.div_ceil(60)),
    }
}

/// Lines as one text for a terminal.
pub(crate) fn terminal_text(lines: &[String]) -> String {
    printable(&(lines.join("\n") + "\n"))
}

/// Text from a user's file must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

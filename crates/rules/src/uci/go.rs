//! What `go` asks for, and how much of the clock a move may take.

use std::time::Duration;

/// Without `movestogo`, the clock is spread over so many more moves.
const MOVES_AHEAD: u64 = 30;

pub struct Limits {
    pub nodes: Option<u64>,
    pub depth: Option<usize>,
    pub time: Option<Duration>,
    /// Whether the time comes from a clock, so that a forced move should take none.
    pub is_clocked: bool,
    /// The move waits for `stop`, as it does if there is no limit at all.
    pub is_infinite: bool,
    /// The limits wait for `ponderhit`.
    pub ponders: bool,
}

impl Limits {
    /// `side` is `w` or `b`. `overhead` is the milliseconds that a move takes to reach the clock.
    pub fn read(words: &[&str], side: char, overhead: u64) -> Result<Self, String> {
        if words.contains(&"searchmoves") {
            return Err("`searchmoves` is not supported".into());
        }
        // A clock that has run out may be negative.
        let number = |name: &str| match words.iter().position(|&word| word == name) {
            None => Ok(None),
            Some(at) => match words.get(at + 1).and_then(|word| word.parse::<i64>().ok()) {
                Some(number) => Ok(Some(number.max(0) as u64)),
                None => Err(format!("`{name}` needs a whole number")),
            },
        };
        let (increment, moves) =
            (number(&format!("{side}inc"))?.unwrap_or(0), number("movestogo")?);
        let share = number(&format!("{side}time"))?.map(|left| {
            let left = left.saturating_sub(overhead);
            (left / moves.unwrap_or(MOVES_AHEAD).clamp(1, MOVES_AHEAD) + increment / 4 * 3)
                .min(left / 2)
        });
        let time = number("movetime")?.into_iter().chain(share).min().map(Duration::from_millis);
        let (nodes, depth) = (number("nodes")?, number("depth")?.map(|depth| depth as usize));
        let has_limit =
            time.is_some() || nodes.is_some() || depth.is_some() || number("mate")?.is_some();
        Ok(Self {
            nodes,
            depth,
            time,
            is_clocked: share.is_some(),
            is_infinite: words.contains(&"infinite") || !has_limit,
            ponders: words.contains(&"ponder"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(text: &str, side: char) -> u128 {
        Limits::read(&text.split(' ').collect::<Vec<_>>(), side, 30)
            .unwrap()
            .time
            .unwrap()
            .as_millis()
    }

    #[test]
    fn a_move_takes_a_share_of_its_own_clock_and_never_all_of_it() {
        assert_eq!(millis("wtime 3030 btime 60030 binc 400", 'w'), 100);
        assert_eq!(millis("wtime 3030 btime 60030 binc 400", 'b'), 2300);
        assert_eq!(millis("wtime 230 winc 5000", 'w'), 100);
        assert_eq!(millis("wtime 1030 movestogo 1", 'w'), 500);
        assert_eq!(millis("wtime -5 winc 100", 'w'), 0);
        assert_eq!(millis("wtime 60030 movetime 50", 'w'), 50);
    }
}

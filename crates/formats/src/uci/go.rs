//! What `go` asks for, and how much of the clock a move may take.

use std::time::Duration;

/// Without `movestogo`, the clock is spread over so many more moves.
const MOVES_AHEAD: u32 = 30;

const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

/// The arguments of `go`.
#[derive(Default)]
pub struct Go {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// In the mover's moves.
    pub mate: Option<u32>,
    pub time: Option<Duration>,
    /// The words after `searchmoves`.
    pub moves: Vec<String>,
    /// Whether the time comes from a clock, so that a forced move should take none.
    pub is_clocked: bool,
    /// The move waits for `stop`, as it does if there is no limit at all.
    pub is_infinite: bool,
    /// The move waits for `ponderhit`, and the time starts then.
    pub ponders: bool,
}

impl Go {
    /// `side` is `w` or `b`. `overhead` is the milliseconds that a move takes to reach the clock.
    /// Unknown words are skipped.
    pub fn read(words: &[&str], side: char, overhead: u64) -> Result<Self, String> {
        let after = |name: &str| Some(&words[words.iter().position(|&word| word == name)? + 1..]);
        // A clock that has run out may be negative.
        let number = |name: &str| {
            let read = |rest: &[&str]| rest.first()?.parse::<i128>().ok();
            let number = after(name)
                .map(|rest| read(rest).ok_or_else(|| format!("`{name}` needs a whole number")));
            number.transpose().map(|number| number.map(|it| it.clamp(0, i64::MAX.into()) as u64))
        };
        let count = |name| number(name).map(|it| it.map(|it| it.try_into().unwrap_or(u32::MAX)));
        let millis = |name: &str| number(name).map(|time| time.map(Duration::from_millis));

        let moves = after("searchmoves").unwrap_or_default().iter();
        let moves = moves.take_while(|word| !KEYWORDS.contains(word)).map(|&word| word.into());
        let (moves, ponders) = (moves.collect(), words.contains(&"ponder"));
        if words.contains(&"infinite") {
            return Ok(Self { moves, ponders, is_infinite: true, ..Self::default() });
        }
        let increment = millis(&format!("{side}inc"))?.unwrap_or_default();
        let ahead = count("movestogo")?.filter(|moves| (1..MOVES_AHEAD).contains(moves));
        let share = millis(&format!("{side}time"))?.map(|clock| {
            // A clock that is shorter than the overhead must still buy a search.
            let left = clock - Duration::from_millis(overhead).min(clock / 2);
            let share = left / ahead.unwrap_or(MOVES_AHEAD) + increment / 4 * 3;
            let safe = clock.saturating_sub(Duration::from_millis(overhead)) / 2;
            share.min(safe.max(left / MOVES_AHEAD))
        });
        let time = millis("movetime")?.into_iter().chain(share).min();
        let (nodes, depth, mate) = (number("nodes")?, count("depth")?, count("mate")?);
        let is_infinite = time.is_none() && nodes.is_none() && depth.or(mate).is_none();
        let is_clocked = share.is_some();
        Ok(Self { nodes, depth, mate, time, moves, is_clocked, is_infinite, ponders })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, side: char) -> Go {
        Go::read(&text.split(' ').collect::<Vec<_>>(), side, 30).unwrap()
    }

    #[test]
    fn a_move_takes_a_share_of_its_own_clock_and_never_all_of_it() {
        let micros = |text, side| read(text, side).time.unwrap().as_micros();
        assert_eq!(micros("wtime 3030 btime 60030 binc 400", 'w'), 100_000);
        assert_eq!(micros("wtime 3030 btime 60030 binc 400", 'b'), 2_300_000);
        assert_eq!(micros("wtime 230 winc 5000", 'w'), 100_000);
        assert_eq!(micros("wtime 1030 movestogo 1", 'w'), 500_000);
        assert_eq!(micros("wtime 3030 movestogo 0", 'w'), 100_000);
        assert_eq!(micros("wtime 100", 'w'), 2333);
        assert_eq!(micros("wtime 30 winc 100", 'w'), 500);
        assert_eq!(micros("wtime -5 winc 100", 'w'), 0);
        assert_eq!(
            micros("wtime 99999999999999999999 winc 99999999999999999999 movetime 5", 'w'),
            5000
        );
    }

    #[test]
    fn the_moves_to_search_end_at_the_next_keyword() {
        let limits = read("joho searchmoves e2e4 d2d4 depth 3 joho", 'w');
        assert_eq!((limits.moves.join(" "), limits.depth), ("e2e4 d2d4".into(), Some(3)));
        let limits = read("nodes 5 infinite searchmoves e2e4", 'w');
        assert_eq!((limits.moves.len(), limits.nodes, limits.is_infinite), (1, None, true));
    }
}

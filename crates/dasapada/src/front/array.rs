//! A board that was set up by hand, as the plainest keys that give it.

use serde_json::Value;

/// By rank and file from a1: a piece as FEN writes it, `*`, or nothing.
pub(super) type Cells = [Vec<String>];

fn row(cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<_> = cells.collect();
    let runs = cells.chunk_by(|a, b| a.is_empty() && b.is_empty());
    runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() }).collect()
}

/// The `array` of some `ranks`, if they hold only holes and plain pieces of one side.
fn army<'a>(
    ranks: impl Iterator<Item = &'a Vec<String>>,
    is_own: fn(&u8) -> bool,
) -> Option<Vec<Vec<String>>> {
    let own = |cell: &String| {
        cell.bytes().all(|it| it == b'*' || is_own(&it)).then(|| cell.to_uppercase())
    };
    let mut ranks =
        ranks.map(|rank| rank.iter().map(own).collect()).collect::<Option<Vec<Vec<_>>>>()?;
    while ranks.len() > 1 && ranks.pop_if(|rank| rank.iter().all(String::is_empty)).is_some() {}
    Some(ranks)
}

/// The values of `array` and `black_array`, if they can say it.
fn arrays(cells: &Cells, family: &str) -> Option<[Option<String>; 2]> {
    let half = cells.len() / 2;
    let has_clear_middle = cells[half..cells.len() - half].iter().flatten().all(String::is_empty);
    let white = army(cells[..half].iter(), u8::is_ascii_uppercase)
        .filter(|_| has_clear_middle && half > 0)?;
    let black = army(cells.iter().rev().take(half), u8::is_ascii_lowercase)?;
    let mut image = white.clone();
    if ["jumping", "solitaire"].contains(&family) {
        image.iter_mut().for_each(|rank| rank.reverse());
    }
    let text = |ranks: &Cells| {
        Vec::from_iter(ranks.iter().map(|rank| row(rank.iter().cloned()))).join("/")
    };
    Some([Some(text(&white)), (black != image).then(|| text(&black))])
}

/// The new values of `array`, `black_array` and `start`, for a definition with these `keys`.
pub(super) fn keys_for(cells: &Cells, keys: &Value) -> [Option<String>; 3] {
    let family = keys["family"].as_str().unwrap_or_default().to_lowercase();
    let has_castling = !keys["castling"].is_null() || keys["pieces"].to_string().contains("O2");
    let usual = format!(" w {} - 0 1", if has_castling { "KQkq" } else { "-" });
    // Hands, the side to move and the rights stay as a `start` has them.
    let rest = keys["start"]
        .as_str()
        .map_or(&*usual, |start| &start[start.find([' ', '[']).unwrap_or(start.len())..]);
    match arrays(cells, &family).filter(|_| rest == usual && family != "four-handed") {
        Some([white, black]) => [white, black, None],
        None => {
            let ranks: Vec<_> = cells.iter().rev().map(|rank| row(rank.iter().cloned())).collect();
            [
                None,
                None,
                Some(
                    ranks.join("/")
                        + if family == "four-handed" && rest == usual { "" } else { rest },
                ),
            ]
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    fn keys(ranks: &str, keys: serde_json::Value) -> String {
        let cell = |sign: char| sign.to_string().replace('.', "");
        let cells: Vec<Vec<_>> =
            ranks.split(' ').map(|rank| rank.chars().map(cell).collect()).collect();
        super::keys_for(&cells, &keys).map(Option::unwrap_or_default).join("|")
    }

    #[test]
    fn the_plainest_keys_are_chosen() {
        assert_eq!(keys("RK. ... ... rk.", json!({})), "RK1||");
        assert_eq!(keys("RK. ... ... .kr", json!({})), "RK1|1KR|");
        assert_eq!(keys("M.. ... ... ..m", json!({ "family": "Jumping" })), "M2||");
        assert_eq!(keys("RK. .*. rk.", json!({ "castling": {} })), "||rk1/1*1/RK1 w KQkq - 0 1");
        assert_eq!(keys("RK. ... rk.", json!({ "start": "k2/3/K2[Pp] b" })), "||rk1/3/RK1[Pp] b");
    }
}

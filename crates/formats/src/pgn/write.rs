//! One game as text.

use dasapada_rules::{Actor, PASS, Seat};

use super::Recordable;

const WIDTH: usize = 79;

/// `result` closes the moves, and should be among the `tags` too.
pub fn write<G: Recordable>(
    game: &G,
    tags: &[(&str, String)],
    start: &G::Position,
    moves: &[G::Move],
    result: &str,
) -> String {
    let mut text = String::new();
    for (name, value) in tags {
        let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    }
    let (mut position, mut legal, mut words, mut numbered) =
        (start.clone(), Vec::new(), Vec::new(), None);
    for &mv in moves {
        legal.clear();
        game.moves(&position, &mut legal);
        let (number, own) =
            (game.move_number(&position), game.recorded_text(&position, &legal, mv));
        let own = if own == PASS { "--" } else { &own };
        let is_late = matches!(game.actor(&position), Actor::Player(mover) if mover != Seat::WHITE);
        words.push(match numbered.replace(number) {
            Some(last) if last == number => own.into(),
            None if is_late => format!("{number}... {own}"),
            _ => format!("{number}. {own}"),
        });
        game.advance(&mut position, mv);
    }
    let mut column = WIDTH;
    for word in words.iter().map(String::as_str).chain([result]) {
        let fits = column + 1 + word.len() <= WIDTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += word;
    }
    text + "\n\n"
}

//! One game as text.

use dasapada_rules::{Actor, PASS, Seat};

use super::Recordable;

const WIDTH: usize = 79;

/// What an annotator says of a move.
pub struct Note<M> {
    /// A numeric annotation glyph, such as `$2`.
    pub mark: Option<&'static str>,
    pub comment: String,
    /// A line to play instead, with a comment on its first move.
    pub better: Option<(Vec<M>, String)>,
}

/// `notes` go with the first so many moves. `result` closes the moves, and should be among the `tags` too.
pub fn write<G: Recordable>(
    game: &G,
    tags: &[(&str, String)],
    start: &G::Position,
    moves: &[G::Move],
    notes: &[Option<Note<G::Move>>],
    result: &str,
) -> String {
    let mut text = String::new();
    for (name, value) in tags {
        let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    }
    let words = movetext(game, start, moves, notes);
    let mut column = WIDTH;
    for word in words.iter().map(String::as_str).chain([result]) {
        let fits = column + 1 + word.len() <= WIDTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += word;
    }
    text + "\n\n"
}

/// Each move as a record has it, after its number where it has one.
pub fn numbered<G: Recordable>(game: &G, start: &G::Position, moves: &[G::Move]) -> Vec<String> {
    movetext(game, start, moves, &[])
}

/// A brace in the text would end the comment early.
fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace(|c: char| c == '{' || c == '}' || c.is_control(), " "))
}

/// The moves and their notes, in pieces that are not to be split between lines.
fn movetext<G: Recordable>(
    game: &G,
    start: &G::Position,
    moves: &[G::Move],
    notes: &[Option<Note<G::Move>>],
) -> Vec<String> {
    let (mut position, mut legal, mut words, mut numbered) =
        (start.clone(), Vec::new(), Vec::new(), None);
    for (ply, &mv) in moves.iter().enumerate() {
        legal.clear();
        game.moves(&position, &mut legal);
        let (number, own) =
            (game.move_number(&position), game.recorded_text(&position, &legal, mv));
        let own = if own == PASS { "--" } else { &own };
        let is_late = matches!(game.actor(&position), Actor::Player(mover) if mover != Seat::WHITE);
        // After a note the number comes again, unless it would look like the start of another turn.
        let follows_note = ply > 0 && notes.get(ply - 1).is_some_and(Option::is_some);
        words.push(match numbered.replace(number) {
            Some(last) if last == number && follows_note && is_late => format!("{number}... {own}"),
            Some(last) if last == number => own.into(),
            None if is_late => format!("{number}... {own}"),
            _ => format!("{number}. {own}"),
        });
        if let Some(Some(note)) = notes.get(ply) {
            words.extend(note.mark.map(String::from).into_iter().chain([comment(&note.comment)]));
            if let Some((line, text)) = &note.better {
                let first = Note { mark: None, comment: text.clone(), better: None };
                let mut variation = movetext(game, &position, line, &[Some(first)]);
                variation[0].insert(0, '(');
                variation.last_mut().expect("a line has a move").push(')');
                words.append(&mut variation);
            }
        }
        game.advance(&mut position, mv);
    }
    words
}

//! A review of a game, as the comments, marks and variations of PGN or PDN.

use dasapada_engine::{History, Judgement};
use dasapada_formats::pgn::{self, Notation, Note, Recordable, network_name};
use dasapada_formats::uci::UciScore;
use dasapada_net::Encode;
use dasapada_rules::random::shown_start;
use dasapada_rules::{Seat, Seating};
use dasapada_search::Variation;

use crate::trained::Trained;

/// A move gets the first mark whose share of the point it loses.
const MARKS: [(f32, &str); 3] = [(0.15, "$4"), (0.1, "$2"), (0.05, "$6")];
/// Of a better line that is not proven.
const MOST_PLIES: usize = 6;

/// The outlook after a move by `mover`. Between two sides it is the first one's, as programs expect.
fn comment<G: Encode>(game: &G, mover: Seat, line: &Variation<G::Move>) -> String {
    let name = game.spec().player_name(mover);
    if let Some(payoff) = game.payoff() {
        return format!("{name} expects {:.1} {}", payoff.of_mean(line.score.into()), payoff.unit);
    }
    let seating @ Seating::TwoSides { .. } = game.seating() else {
        return format!("{name} expects {:.0}%", 100.0 * line.score);
    };
    let score = if seating.side(mover) == 0 { line.score } else { 1.0 - line.score };
    let figure = match UciScore::of(score, line.plies_left.map(|plies| plies - 1)) {
        _ if line.plies_left == Some(1) => String::new(),
        UciScore::Centipawns(amount) => format!("[%eval {:.2}] ", f64::from(amount) / 100.0),
        UciScore::Mate(moves) => format!("[%eval #{moves}] "),
    };
    format!("{figure}{:.0}%", 100.0 * score)
}

fn note<G: Encode>(
    game: &G,
    Judgement { mover, best, played }: &Judgement<G::Move>,
) -> Note<G::Move> {
    let mark =
        MARKS.iter().find(|(loss, _)| best.score - played.score >= *loss).map(|&(_, mark)| mark);
    let plies = if best.plies_left.is_some() { usize::MAX } else { MOST_PLIES };
    let better = mark
        .map(|_| (best.moves.iter().take(plies).copied().collect(), comment(game, *mover, best)));
    Note { mark, comment: comment(game, *mover, played), better }
}

/// `judged` has an entry for each of the moves, and `tags` are those that the game came with.
pub(super) fn annotated<G: Encode + Recordable>(
    trained: &Trained,
    history: &History<G>,
    tags: &[(String, String)],
    judged: &[Option<Judgement<G::Move>>],
) -> String {
    let game = history.line().game();
    let is = |name: &str, known: &str| name.eq_ignore_ascii_case(known);
    let mut own: Vec<_> = tags
        .iter()
        .filter(|(name, _)| !is(name, "Annotator"))
        .map(|(name, value)| (&**name, value.clone()))
        .collect();
    own.push(("Annotator", network_name(trained.experience)));
    // A set-up before the first move is not written again, so the tags must give that position.
    if !own.iter().any(|(name, _)| is(name, "FEN")) && *history.start() != shown_start(game) {
        own.push(("SetUp", "1".into()));
        own.push(("FEN", game.recorded_fen(history.start())));
    }
    let result = own.iter().rfind(|(name, _)| is(name, "Result")).map(|(_, value)| value.as_str());
    let is_pgn = Notation::of(&trained.game.0.definition) == Notation::Pgn;
    let closing =
        result.filter(|result| is_pgn && ["1-0", "0-1", "1/2-1/2"].contains(result)).unwrap_or("*");
    let notes: Vec<_> =
        judged.iter().map(|judgement| judgement.as_ref().map(|it| note(game, it))).collect();
    pgn::write(game, &own, history.start(), history.moves(), &notes, closing)
}

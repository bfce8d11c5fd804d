//! Search against exhaustive answers, on tiny games played by the real rules.

use std::collections::HashMap;

use dasapada_formats::testing;
use dasapada_rules::random::stream;
use dasapada_rules::{Actor, BoardGame, Game, GameState, Scores, Variant, with_game};
use dasapada_search::{Searcher, Settings, Uniform};

/// The scores with best play by all, by FEN. `None` where a mover is torn between moves that differ
/// for the others, as the game then has no one value.
type Known = HashMap<String, Option<Scores>>;

fn after<'g, G: BoardGame>(line: &GameState<'g, G>, mv: G::Move) -> GameState<'g, G> {
    let mut next = line.clone();
    next.play(mv);
    next
}

fn solve<G: BoardGame>(line: &GameState<G>, known: &mut Known) -> Option<Scores> {
    let (game, position) = (line.game(), line.position());
    if let Some(outcome) = line.outcome() {
        return Some(outcome.scores);
    }
    let fen = game.fen(position);
    if let Some(&scores) = known.get(&fen) {
        return scores;
    }
    let results = line
        .moves()
        .into_iter()
        .map(|mv| Some((game.weight(position, mv), solve(&after(line, mv), known)?)));
    let scores =
        results.collect::<Option<Vec<_>>>().and_then(|results| match game.actor(position) {
            Actor::Player(mover) => {
                let best = results
                    .iter()
                    .map(|result| result.1)
                    .max_by(|a, b| a[mover].total_cmp(&b[mover]))?;
                let is_clear = |other: Scores| {
                    other[mover] < best[mover] - 1e-5 || is_close(other, best, 1e-5)
                };
                results.iter().all(|result| is_clear(result.1)).then_some(best)
            }
            Actor::Chance => {
                let total: f32 = results.iter().map(|result| result.0).sum();
                let mean = |seat: usize| {
                    results.iter().map(|(weight, scores)| weight * scores.0[seat]).sum::<f32>()
                        / total
                };
                Some(Scores(std::array::from_fn(mean)))
            }
        });
    known.insert(fen, scores);
    scores
}

fn is_close(a: Scores, b: Scores, tolerance: f32) -> bool {
    a.0.iter().zip(b.0).all(|(a, b)| (a - b).abs() < tolerance)
}

/// Searches the last plies of random games. Only positions in which some move is a mistake count.
fn assert_search_is_right(rules: &str, plies: usize) {
    let variant = Variant::from_toml("tiny", "tiny.toml", rules).unwrap();
    with_game!(&variant.rules, game => {
        let settings = Settings { sims: 20_000, candidates: 64, exploration: 3.0, ..Settings::default() };
        let (mut searcher, mut known, mut tested) = (Searcher::new(game, Uniform, settings), Known::new(), 0);
        for position in testing::positions(game, 60) {
            let line = GameState::new(game, position);
            let Actor::Player(mover) = game.actor(line.position()) else { continue };
            if !ends_within(&line, plies) {
                continue;
            }
            let Some(best) = solve(&line, &mut known) else { continue };
            let mut worth = |mv| solve(&after(&line, mv), &mut known).unwrap()[mover];
            if line.moves().into_iter().all(|mv| worth(mv) > best[mover] - 1e-5) {
                continue;
            }
            let (choice, fen) = (searcher.search(&line, 0.0, &mut stream(0, "", 0)), game.fen(line.position()));
            assert!(worth(choice.mv) > best[mover] - 1e-5, "{fen}");
            assert!(is_close(choice.values.scores(), best, 0.01), "{fen}: {:?}, not {best:?}", choice.values.scores());
            tested += 1;
        }
        assert!(tested >= 10, "only {tested} positions had a right and a wrong move");
    });
}

/// Whether every line from here is over in so many plies.
fn ends_within<G: BoardGame>(line: &GameState<G>, plies: usize) -> bool {
    line.moves().into_iter().all(|mv| plies > 0 && ends_within(&after(line, mv), plies - 1))
}

#[test]
fn with_a_double_move() {
    let rules =
        "board = '3x4'\narray = 'PPP'\ndouble_move = {}\nendings.stalemate = 'stalemater-wins'
        pieces.P = { moves = 'mfWcfF', pawn = true }";
    assert_search_is_right(rules, 18);
}

/// Kings that only advance, so that every game is short.
const FOUR: &str = "family = 'four-handed'\nboard = '4x4'\narray = '1K2'
    endings = { stalemate = 'pass', no_progress = 1 }\npieces.K = { moves = 'fWfF', royal = true }";

#[test]
fn with_four_players_each_for_themselves() {
    assert_search_is_right(&format!("{FOUR}\nstakes = {{ pieces.K = 1, sweep = 5 }}"), 8);
}

#[test]
fn with_dice() {
    assert_search_is_right(
        &format!("{FOUR}\nteams = true\ndice = {{ count = 1, faces = ['K', 'K', ''] }}"),
        16,
    );
}

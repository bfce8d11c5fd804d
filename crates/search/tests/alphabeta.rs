//! Alpha-beta search against exhaustive answers, on tiny games played by the real rules.

mod exhaustive;

use std::sync::Arc;

use dasapada_formats::testing;
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Game, GameState, Variant, with_game};
use dasapada_search::alphabeta::{AlphaBeta, Pruning, Table, Tunables};
use dasapada_search::{Evaluator, Values, Variation, find_mate};
use exhaustive::{side, solve};
use rand::RngExt;

/// Opinions that are steady but wrong, which an exact result must not depend on.
struct Whim<'g, G>(&'g G);

impl<G: Game> Evaluator<G> for Whim<'_, G> {
    type Memo = u64;

    fn value(&mut self, position: &G::Position, key: &mut u64) -> Values {
        *key = self.0.key(position);
        let value = (*key >> 8) as u8 as f32 / 256.0 - 0.5;
        Values([value, -value, value, -value])
    }

    fn policy(
        &mut self,
        position: &G::Position,
        key: &u64,
        moves: &[G::Move],
        logits: &mut Vec<f32>,
    ) {
        assert_eq!(*key, self.0.key(position), "the memo is of another position");
        logits
            .extend((0..moves.len()).map(|place| (key.rotate_right(5 * place as u32) % 8) as f32));
    }
}

fn search<G: BoardGame>(
    searcher: &mut AlphaBeta<G, Whim<G>>,
    state: &GameState<G>,
    depth: u32,
    lines: usize,
) -> Vec<Variation<G::Move>> {
    searcher.set_root(state, &state.moves(), u64::MAX);
    assert!(
        (1..=depth).all(|depth| searcher.deepen(state.position(), depth, lines, &mut |_| true))
    );
    searcher.variations().take(lines).collect()
}

fn searcher<G: BoardGame>(
    game: &G,
    pruning: Pruning,
    bytes: usize,
) -> AlphaBeta<'_, G, Whim<'_, G>> {
    AlphaBeta::new(game, Whim(game), pruning, Tunables::DEFAULT, Arc::new(Table::new(bytes)))
}

/// Searches positions from all over a game, to `depth`, which is past its longest win. One table
/// serves them all, so that entries are met again at other plies and by other paths. Returns the
/// results that came up.
///
/// Without pruning, every move's result must be right, and a win as quick as can be. With it, a
/// result that is called proven must be true.
fn assert_exact(rules: &str, depth: u32, has_cycles: bool) -> Vec<f32> {
    let variant = Variant::from_toml("tiny", "tiny.toml", rules).unwrap();
    with_game!(&variant.rules, game => {
        let random = &mut stream(0, rules, 0);
        let fields = if has_cycles { 2 } else { usize::MAX };
        let all = solve(game, game.start(random), |position| game.fen(position).split(' ').take(fields).collect());
        assert!(all.iter().all(|node| node.1.1 < Some(depth)), "{:?}", all.iter().map(|node| node.1.1).max());
        let mut searchers = [(Pruning::None, 1 << 22), (Pruning::None, 1 << 17), (Pruning::Policy, 1 << 20), (Pruning::Value, 1 << 10)]
            .map(|(pruning, bytes)| (pruning, searcher(game, pruning, bytes)));
        let mut results = Vec::new();
        for (position, best, children) in (0..40).map(|turn| &all[random.random_range(0..=all.len() * turn / 40)]) {
            let (state, side) = (GameState::new(game, position.clone()), side(game, position));
            let (moves, fen) = (state.moves(), game.fen(position));
            for (pruning, searcher) in searchers.iter_mut().filter(|_| !moves.is_empty()) {
                let (lines, is_whole) = (search(searcher, &state, if *pruning == Pruning::None { depth } else { 8 }, 2), *pruning == Pruning::None);
                for line in &lines {
                    let truth = all[children[moves.iter().position(|&mv| mv == line.moves[0]).unwrap()]].1.earlier();
                    let result = if side == 0 { line.score } else { 1.0 - line.score };
                    let is_true = (result - truth.0).abs() < 0.005;
                    assert!(line.plies_left.is_none() || (is_true && line.plies_left >= truth.1), "{fen}: {line:?}, not {truth:?}");
                    // Where play may go round in circles, a draw can end on an estimate at any depth.
                    let is_exact = line.plies_left == truth.1 && (is_true || has_cycles);
                    assert!(is_exact || !is_whole, "{fen}: {line:?}, not {truth:?}");
                    results.push(truth.0);
                }
                assert!(!is_whole || lines[0].plies_left == best.1, "{fen}: {lines:?}, not {best:?}");
            }
        }
        results.sort_by(f32::total_cmp);
        results.dedup();
        results
    })
}

const PAWNS: &str =
    "pieces.P = { moves = 'mfWcfF', pawn = true }\nendings.stalemate = 'stalemater-wins'\n";

#[test]
fn with_a_double_move() {
    assert_eq!(
        assert_exact(
            &format!("{PAWNS}board = '3x5'\narray = 'PPP'\ndouble_move = {{}}"),
            26,
            false
        ),
        [0.0, 1.0]
    );
}

#[test]
fn with_half_wins() {
    let rules = format!("{PAWNS}board = '3x5'\narray = 'PPP'\nendings.stalemate_score = 0.75");
    let results = assert_exact(&rules, 26, false);
    assert!(results.contains(&0.25) && results.contains(&0.75), "{results:?}");
}

#[test]
fn with_repetition() {
    let rules = "board = '3x4'\nstart = '2k/3/3/KR1 w'\nendings = { no_progress = 0, insufficient_material = false }
        pieces = { K = { moves = 'K', royal = true }, R = { moves = 'R' } }";
    assert_eq!(assert_exact(rules, 14, true), [0.5, 1.0]);
}

#[test]
fn with_a_clock_that_runs_out() {
    let rules =
        "board = '3x4'\nstart = '2k/3/3/KR1 w'\nendings = { no_progress = 3, repetitions = 0 }
        pieces = { K = { moves = 'K', royal = true }, R = { moves = 'R' } }";
    assert_eq!(assert_exact(rules, 14, false), [0.5, 1.0]);
}

#[test]
fn with_drops() {
    let rules = "board = '3x3'\nstart = '2k/3/KW1 w'\ndrops = {}\nendings = { no_progress = 0, stalemate = 'stalemater-wins' }
        pieces = { K = { moves = 'K', royal = true }, W = { moves = 'W' } }";
    assert!(assert_exact(rules, 16, true).len() > 1);
}

#[test]
fn with_draughts() {
    let rules = "family = 'jumping'\nboard = '4x6'\narray = 'M1M1'\ndark_squares_only = true
        endings = { stalemate = 'stalemater-wins' }\npieces.M = { moves = 'mfF', jumps = 'F', pawn = true }";
    assert_eq!(assert_exact(rules, 24, false), [0.0, 1.0]);
}

#[test]
fn with_two_teams() {
    let rules = "family = 'four-handed'\nboard = '4x4'\narray = '1K2'\nteams = true
        endings = { stalemate = 'pass', no_progress = 1 }\npieces.K = { moves = 'fWfF', royal = true }";
    assert!(assert_exact(rules, 20, false).len() > 1);
}

#[test]
fn a_perpetual_check_has_the_result_that_the_rules_give_it() {
    let outlook = |rule: &str, played: &str, only: &str| {
        let chess = testing::variant("chess").definition.to_toml();
        let rules = chess.replace("[endings]", &format!("[endings]\nperpetual_check = '{rule}'"));
        with_game!(&Variant::from_toml("own", "own.toml", &rules).unwrap().rules, game => {
            let mut state = GameState::new(game, game.parse_fen("6k1/6p1/8/7Q/8/8/8/7K w - - 0 1").unwrap());
            played.split_whitespace().for_each(|mv| state.play_text(mv).unwrap());
            let (mut searcher, only) = (searcher(game, Pruning::None, 1 << 22), game.find_move(state.position(), &state.moves(), only));
            searcher.set_root(&state, &[only.unwrap()], u64::MAX);
            assert!((1..=5).all(|depth| searcher.deepen(state.position(), depth, 1, &mut |_| true)));
            searcher.variations().map(|line| (line.score, line.plies_left)).next().unwrap()
        })
    };
    let checks = "h5e8 g8h7 e8h5 h7g8 h5e8 g8h7";
    assert_eq!(outlook("draw", checks, "e8h5"), (0.5, None));
    assert_eq!(outlook("checker-loses", checks, "e8h5"), (0.0, Some(2)));
    assert_eq!(outlook("checker-wins", "", "h5e8"), (1.0, Some(8)));
}

#[test]
fn a_search_keeps_to_its_nodes_and_its_moves() {
    with_game!(&testing::variant("chess").rules, game => {
        let state = GameState::new(game, game.start(&mut stream(0, "", 0)));
        let (mut searcher, moves) = (searcher(game, Pruning::Value, 1 << 16), &state.moves()[3..5]);
        for nodes in [0, 1, 1000] {
            searcher.set_root(&state, moves, nodes);
            assert!(!(1..100).all(|depth| searcher.deepen(state.position(), depth, 1, &mut |_| true)));
            assert_eq!((searcher.nodes(), searcher.variations().count()), (nodes, 2));
            assert!(searcher.variations().all(|line| moves.contains(&line.moves[0])));
        }
    });
}

#[test]
fn a_search_that_is_cut_short_claims_no_false_loss() {
    with_game!(&testing::variant("chess").rules, game => {
        // Most moves allow a mate on the back rank, and a few don't.
        let state = GameState::new(game, game.parse_fen("k3r3/8/8/8/8/8/PP3PPP/6K1 w - - 0 1").unwrap());
        for nodes in 0..400 {
            let mut searcher = searcher(game, Pruning::Value, 1 << 12);
            searcher.set_root(&state, &state.moves(), nodes);
            assert!(!(1..100).all(|depth| searcher.deepen(state.position(), depth, 1, &mut |_| true)));
            assert_eq!(searcher.variations().next().unwrap().plies_left, None, "after {nodes} nodes");
        }
    });
}

#[test]
fn where_a_repetition_loses_every_announced_win_is_a_real_one() {
    let rules = "board = '4x3'\nstart = 'k3/4/K3 w'\nendings = { no_progress = 0, repetitions = 2, repetition = 'repeater-loses' }
        pieces.K = { moves = 'sW', royal = true }";
    with_game!(&Variant::from_toml("tiny", "tiny.toml", rules).unwrap().rules, game => {
        let (random, mut wins) = (&mut stream(0, "", 0), 0);
        let mut searcher = searcher(game, Pruning::Value, 1 << 20);
        for _ in 0..100 {
            let mut state = GameState::new(game, game.start(random));
            while let moves @ [_, ..] = &state.moves()[..] {
                let best = search(&mut searcher, &state, 12, 1).remove(0);
                if let Some(plies) = best.plies_left.filter(|_| best.score == 1.0) {
                    assert!(find_mate(&state, &best.moves[..1], plies, &mut |_| true).0.is_some());
                    wins += 1;
                }
                state.play(moves[random.random_range(0..moves.len())]);
            }
        }
        assert!(wins > 50, "{wins}");
    });
}

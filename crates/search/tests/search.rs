//! Search against exhaustive answers, on games that use the whole interface.

use std::sync::atomic::{AtomicU64, Ordering};

use dasapada_formats::testing;
use dasapada_rules::random::{Random, stream};
use dasapada_rules::{
    Actor, BoardGame, Ending, Game, GameState, Outcome, Scores, Seat, Seating, with_game,
};
use dasapada_search::{Searcher, Settings, Uniform};
use rand::RngExt;

const WIDTH: u64 = 3;

/// A seeded tree in which any player, or chance, may act at any node, so that some move twice
/// running. Some nodes have a single move, as a forced pass does.
struct Maze {
    seed: u64,
    seating: Seating,
    dice: bool,
    depth: u32,
}

impl Maze {
    fn at(&self, node: u64, what: &str) -> Random {
        stream(self.seed, what, node)
    }

    /// The scores with best play by all.
    fn solve(&self, node: u64) -> Scores {
        if let Some(outcome) = self.outcome(&node, &[]) {
            return outcome.scores;
        }
        let moves = GameState::new(self, node).moves();
        let results =
            moves.iter().map(|&mv| (self.weight(&node, mv), self.solve(self.play(&node, mv))));
        match self.actor(&node) {
            Actor::Player(mover) => results
                .map(|(_, scores)| scores)
                .max_by(|a, b| a[mover].total_cmp(&b[mover]))
                .unwrap(),
            Actor::Chance => {
                let results: Vec<_> = results.collect();
                let total: f32 = results.iter().map(|(weight, _)| weight).sum();
                Scores(std::array::from_fn(|seat| {
                    results.iter().map(|(weight, scores)| weight * scores.0[seat]).sum::<f32>()
                        / total
                }))
            }
        }
    }
}

impl Game for Maze {
    type Position = u64;
    type Move = u64;

    fn seating(&self) -> Seating {
        self.seating
    }

    fn start(&self, _: &mut Random) -> u64 {
        1
    }

    fn actor(&self, &node: &u64) -> Actor {
        let random = &mut self.at(node, "actor");
        match self.dice && node > 1 && random.random_bool(0.3) {
            true => Actor::Chance,
            false => Actor::Player(Seat::new(random.random_range(0..self.seating.players()))),
        }
    }

    fn moves(&self, &node: &u64, moves: &mut Vec<u64>) {
        moves
            .extend(0..if node > 1 && self.at(node, "pass").random_bool(0.15) { 1 } else { WIDTH });
    }

    fn weight(&self, _: &u64, outcome: u64) -> f32 {
        1.0 + 2.0 * outcome as f32
    }

    fn advance(&self, node: &mut u64, mv: u64) {
        *node = *node * WIDTH + mv;
    }

    fn key(&self, &node: &u64) -> u64 {
        node
    }

    fn outcome(&self, &node: &u64, _: &[u64]) -> Option<Outcome> {
        let random = &mut self.at(node, "scores");
        let scores = match self.seating {
            Seating::TwoSides { .. } => {
                Scores::split(Seat::WHITE, random.random_range(0..=4) as f32 / 4.0)
            }
            Seating::EachAlone { .. } => Scores(std::array::from_fn(|_| random.random())),
        };
        (node >= WIDTH.pow(self.depth)).then_some(Outcome { scores, ending: Ending::Stalemate })
    }
}

#[test]
fn finds_the_best_move_and_its_value_for_any_seating() {
    let seatings = [1, 2, 3, 4]
        .map(|players| Seating::EachAlone { players })
        .into_iter()
        .chain([Seating::DUEL, Seating::TwoSides { players: 4 }]);
    let mut solved = 0;
    for seating in seatings {
        for seed in 0..20 {
            let maze = Maze { seed, seating, dice: seed % 2 == 0, depth: 4 };
            let mut searcher = Searcher::new(
                &maze,
                Uniform,
                Settings { sims: 3000, exploration: 3.0, ..Settings::default() },
            );
            let choice = searcher.search(&GameState::new(&maze, 1), 0.0, &mut stream(0, "", 0));
            let Actor::Player(mover) = maze.actor(&1) else { unreachable!() };
            let (best, chosen) = (maze.solve(1), maze.solve(maze.play(&1, choice.mv)));
            let tolerance = if choice.solved { 1e-5 } else { 0.03 };
            assert!(best[mover] - chosen[mover] < tolerance, "{seating:?}, seed {seed}");
            for player in seating.seats() {
                assert!(
                    (choice.values.scores()[player] - chosen[player]).abs() < tolerance,
                    "{seating:?}, seed {seed}"
                );
            }
            solved += usize::from(choice.solved);
        }
    }
    assert!(solved >= 100, "only {solved} of 120 were solved");
}

/// The chosen move, its score for White, whether that is proven, and the simulations used.
fn search_chess(fen: &str, sims: u32) -> (String, f32, bool, u32) {
    with_game!(&testing::variant("chess").rules, game => {
        let line = GameState::new(game, game.parse_fen(fen).unwrap());
        let mut searcher = Searcher::new(game, Uniform, Settings { sims, candidates: 64, ..Settings::default() });
        let choice = searcher.search(&line, 1.0, &mut stream(0, "", 0));
        assert!((choice.policy.iter().map(|(_, share)| share).sum::<f32>() - 1.0).abs() < 1e-5);
        (game.move_text(line.position(), choice.mv), choice.values.scores().0[0], choice.solved, choice.sims)
    })
}

#[test]
fn proves_a_mate_in_two_and_stops() {
    let (mv, score, solved, sims) = search_chess("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 20_000);
    assert_eq!((&*mv, score, solved), ("a1a6", 1.0, true));
    assert!(sims < 20_000);
}

#[test]
fn avoids_moves_that_are_proven_to_lose() {
    // After Ka8, Rh8 mates.
    let (mv, _, solved, sims) = search_chess("1k6/8/1K6/8/8/8/8/7R b - - 0 1", 200);
    assert_eq!(mv, "b8c8");
    assert_eq!((solved, sims), (false, 200));
}

#[test]
fn a_long_search_finds_the_best_move_at_every_turn_of_a_game() {
    for seed in 0..20 {
        let maze = Maze { seed, seating: Seating::DUEL, dice: seed % 2 == 0, depth: 5 };
        let mut searcher =
            Searcher::new(&maze, Uniform, Settings { exploration: 3.0, ..Settings::default() });
        let mut line = GameState::new(&maze, 1);
        while line.outcome().is_none() {
            let (node, mut mv) = (*line.position(), 0);
            if let Actor::Player(mover) = maze.actor(&node) {
                mv = searcher.think(&line, |sims| sims < 5000).mv;
                let loss = maze.solve(node)[mover] - maze.solve(maze.play(&node, mv))[mover];
                assert!(loss < 0.03, "seed {seed}, node {node}");
            }
            line.play(mv);
        }
    }
}

#[test]
fn a_search_in_little_memory_still_finds_the_best_move() {
    for seed in 0..20 {
        let maze = Maze { seed, seating: Seating::DUEL, dice: seed % 2 == 0, depth: 5 };
        let mut searcher =
            Searcher::new(&maze, Uniform, Settings { exploration: 3.0, ..Settings::default() });
        searcher.set_memory(24_000);
        let line = GameState::new(&maze, 1);
        if let Actor::Player(mover) = maze.actor(&1) {
            let mv = searcher.think(&line, |sims| sims < 20_000).mv;
            let loss = maze.solve(1)[mover] - maze.solve(maze.play(&1, mv))[mover];
            assert!(loss < 0.1 && searcher.fullness() < Some(1.1), "seed {seed}: {loss}");
        }
    }
}

#[test]
fn the_mate_search_finds_the_quickest_mate_and_no_false_one() {
    with_game!(&testing::variant("chess").rules, game => {
        let line = GameState::new(game, game.parse_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1").unwrap());
        let key = game.find_move(line.position(), &line.moves(), "a1a6").unwrap();
        let mate = |moves: &[_], plies| dasapada_search::find_mate(&line, moves, plies, &mut |_| true).0;
        assert_eq!(mate(&line.moves(), 2), None);
        let found = mate(&line.moves(), 99).unwrap();
        assert_eq!((found[0], found.len()), (key, 3));
        let others: Vec<_> = line.moves().into_iter().filter(|&mv| mv != key).collect();
        assert_eq!(mate(&others, 3), None);
    });
}

#[test]
fn a_long_search_keeps_its_tree_along_one_line_only() {
    with_game!(&testing::variant("chess").rules, game => {
        let start = |fen: &str| GameState::new(game, game.parse_fen(fen).unwrap());
        let mut searcher = Searcher::new(game, Uniform, Settings::default());
        let mut think = |line: &GameState<_>| {
            let choice = searcher.think(line, |sims| sims < 20_000);
            assert!(choice.solved);
            (game.move_text(line.position(), choice.mv), choice.sims)
        };
        let mut line = start("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
        assert_eq!(think(&line).0, "a1a6");
        ["a1a6", "b7a6"].iter().for_each(|mv| line.play_text(mv).unwrap());
        assert_eq!(think(&line), ("b6b7".into(), 0));
        let (mv, sims) = think(&start(&game.fen(line.position())));
        assert!(mv == "b6b7" && sims > 0);
    });
}

/// One move leads on for ever. It counts the plies of the farthest position that was reached.
#[derive(Default)]
struct Corridor(AtomicU64);

impl Game for Corridor {
    type Position = u64;
    type Move = u64;

    fn seating(&self) -> Seating {
        Seating::DUEL
    }

    fn start(&self, _: &mut Random) -> u64 {
        0
    }

    fn actor(&self, ply: &u64) -> Actor {
        Actor::Player(Seat::new((ply % 2) as _))
    }

    fn moves(&self, _: &u64, moves: &mut Vec<u64>) {
        moves.push(1);
    }

    fn advance(&self, ply: &mut u64, step: u64) {
        *ply += step;
        self.0.fetch_max(*ply, Ordering::Relaxed);
    }

    fn key(&self, &ply: &u64) -> u64 {
        ply
    }

    fn outcome(&self, _: &u64, _: &[u64]) -> Option<Outcome> {
        None
    }
}

#[test]
fn a_kept_tree_grows_no_deeper_from_move_to_move_in_an_endless_game() {
    let corridor = Corridor::default();
    let mut searcher = Searcher::new(&corridor, Uniform, Settings::default());
    let mut line = GameState::new(&corridor, 0);
    for ply in 0..20 {
        let choice = searcher.think(&line, |sims| sims < 256);
        assert_eq!((choice.sims, choice.solved), (256, false));
        assert_eq!(corridor.0.load(Ordering::Relaxed), ply + 128);
        line.play(choice.mv);
    }
}

//! Answers by plain value iteration, for the searches to be compared with.

use std::collections::HashMap;

use dasapada_rules::{Actor, BoardGame, Game, GameState, Seat};

/// The first side's result with best play, and if that is a win or a loss, the plies that it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer(pub f32, pub Option<u32>);

impl Answer {
    fn of(result: f32) -> Self {
        Self(result, [0.0, 1.0].contains(&result).then_some(0))
    }

    /// For `side`, quicker wins and slower losses are better.
    fn worth(self, side: usize) -> f32 {
        let own = if side == 0 { self.0 } else { 1.0 - self.0 };
        own - (own - 0.5) * self.1.unwrap_or(0) as f32 / 1000.0
    }

    pub fn earlier(self) -> Self {
        Self(self.0, self.1.map(|plies| plies + 1))
    }
}

pub fn side<G: Game>(game: &G, position: &G::Position) -> usize {
    let Actor::Player(mover) = game.actor(position) else { unreachable!() };
    mover.index() % 2
}

/// Solves every position that follows `start`, by FEN without its move number. It works backward
/// from the ends of the game, so a position from which neither side can force one is a draw, as
/// repetition makes it. A game with partial wins must have no cycles.
pub fn solve<G: BoardGame>(
    game: &G,
    start: G::Position,
    name: impl Fn(&G::Position) -> String,
) -> Vec<(G::Position, Answer, Vec<usize>)> {
    let mut numbers = HashMap::from([(name(&start), 0)]);
    let (mut all, mut next) = (vec![(start, Answer::of(0.5), Vec::new())], 0);
    while next < all.len() {
        let state = GameState::new(game, all[next].0.clone());
        all[next].1 =
            Answer::of(state.outcome().map_or(0.5, |outcome| outcome.scores[Seat::WHITE]));
        for mv in state.moves() {
            let child = game.play(state.position(), mv);
            let number = *numbers.entry(name(&child)).or_insert(all.len());
            all.extend((number == all.len()).then(|| (child, Answer::of(0.5), Vec::new())));
            all[next].2.push(number);
        }
        next += 1;
        assert!(all.len() < 300_000, "the game is too large");
    }
    loop {
        let improved = |(position, answer, children): &(G::Position, Answer, Vec<usize>)| {
            let (side, answers) =
                (side(game, position), children.iter().map(|&child| all[child].1.earlier()));
            answers.max_by(|a, b| a.worth(side).total_cmp(&b.worth(side))).unwrap_or(*answer)
        };
        let answers: Vec<_> = all.iter().map(improved).collect();
        if answers.iter().eq(all.iter().map(|node| &node.1)) {
            return all;
        }
        all.iter_mut().zip(answers).for_each(|(node, answer)| node.1 = answer);
    }
}

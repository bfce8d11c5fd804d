//! Textbook UCT with random rollouts, for games without dice: a baseline that knows only the rules.

use dasapada_rules::random::Random;
use dasapada_rules::{Actor, Game, GameState, Scores};
use rand::seq::{IndexedRandom, SliceRandom};

/// A rollout that gets this far counts as a draw.
pub const MAX_PLIES: usize = 2000;

struct Node<M> {
    visits: f32,
    /// For the player who moved here.
    total: f32,
    untried: Option<Vec<M>>,
    children: Vec<(M, Node<M>)>,
}

impl<M> Node<M> {
    fn new() -> Self {
        Self { visits: 0.0, total: 0.0, untried: None, children: Vec::new() }
    }
}

/// The most visited move after `sims` rollouts.
pub fn choose<G: Game>(line: &GameState<G>, sims: u32, random: &mut Random) -> Option<G::Move> {
    let mut root = Node::new();
    for _ in 0..sims {
        descend(&mut root, &mut line.clone(), random);
        root.visits += 1.0;
    }
    root.children.iter().max_by(|a, b| a.1.visits.total_cmp(&b.1.visits)).map(|&(mv, _)| mv)
}

fn descend<G: Game>(
    node: &mut Node<G::Move>,
    line: &mut GameState<G>,
    random: &mut Random,
) -> Scores {
    let untried = node.untried.get_or_insert_with(|| {
        let mut moves = line.moves();
        moves.shuffle(random);
        moves
    });
    node.children.extend(untried.pop().map(|mv| (mv, Node::new())));
    let bound = |child: &Node<G::Move>| match child.visits {
        0.0 => f32::INFINITY,
        visits => child.total / visits + (2.0 * node.visits.ln() / visits).sqrt(),
    };
    let best = node.children.iter_mut().max_by(|a, b| bound(&a.1).total_cmp(&bound(&b.1)));
    let (Some((mv, child)), Actor::Player(mover)) = (best, line.game().actor(line.position()))
    else {
        return roll_out(line, random);
    };
    line.play(*mv);
    let scores =
        if child.visits == 0.0 { roll_out(line, random) } else { descend(child, line, random) };
    child.visits += 1.0;
    child.total += scores[mover];
    scores
}

fn roll_out<G: Game>(line: &mut GameState<G>, random: &mut Random) -> Scores {
    while let Some(&mv) = line.moves().choose(random).filter(|_| line.plies() < MAX_PLIES) {
        line.play(mv);
    }
    line.outcome().map_or(Scores::DRAW, |outcome| outcome.scores)
}

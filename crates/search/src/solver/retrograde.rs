//! Retrograde analysis: list every position that can arise, and work back from the ends of the game.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use dasapada_rules::{GameState, Searchable};
use rustc_hash::FxHashMap;

use super::Solution;
use super::budget::Budget;
use super::result::{DRAW, Score, WIN, scores_on_any_path, share, side};

/// The nodes up to [`WIN`] are the ends of the game, by the first side's score. This one stands for
/// the ends whose result isn't known.
const UNKNOWN: usize = WIN as usize + 1;
const ROOT: usize = UNKNOWN + 1;
const NEVER: u32 = u32::MAX;
/// At their peaks, while a table or a list grows.
const NODE_BYTES: usize = 64;
const EDGE_BYTES: usize = 10;
/// A draw that needs no end is shown for so many plies at most.
const DRAWN_PLIES: usize = 40;

/// For each node, a list of others.
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn of(&self, node: usize) -> &[u32] {
        &self.items[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.items.iter().for_each(|&to| starts[to as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut items = vec![0; self.items.len()];
        for from in 0..starts.len() - 1 {
            for &to in self.of(from) {
                starts[to as usize] -= 1;
                items[starts[to as usize] as usize] = from as u32;
            }
        }
        Self { starts, items }
    }
}

struct Graph {
    /// In the order of the moves.
    children: Lists,
    parents: Lists,
    movers: Vec<u8>,
}

/// The clock multiplies the positions, so they are first listed without it. That settles a draw, and
/// any win that is quicker than the clock.
pub(super) fn solve<G: Searchable>(
    game: &G,
    root: &G::Position,
    memory: usize,
    budget: &mut Budget,
) -> Option<Solution<G::Move>> {
    let mut solve =
        |has_clock| Graph::new(game, root, has_clock, memory, budget)?.solve(game, root);
    match (solve(false)?, game.clock_left(root)) {
        ((_, Some(plies)), Some(left)) if plies as usize >= left => Some(solve(true)?.0),
        ((solution, _), _) => Some(solution),
    }
}

impl Graph {
    /// `None` if there are too many positions.
    fn new<G: Searchable>(
        game: &G,
        root: &G::Position,
        has_clock: bool,
        memory: usize,
        budget: &mut Budget,
    ) -> Option<Self> {
        let identify = |position: &mut G::Position| {
            if !has_clock {
                game.reset_clock(position);
            }
            game.key(position) ^ game.counters(position, usize::MAX)
        };
        let mut root = root.clone();
        let mut nodes = FxHashMap::from_iter([(identify(&mut root), ROOT as u32)]);
        let mut children = Lists { starts: vec![0; ROOT + 1], items: Vec::new() };
        let (mut movers, mut moves, mut waiting) =
            (vec![0; ROOT], Vec::new(), VecDeque::from([root]));
        while let Some(position) = waiting.pop_front() {
            moves.clear();
            game.moves(&position, &mut moves);
            budget.visit(moves.len()).ok()?;
            for &mv in &moves {
                let (mut next, number) = (game.play(&position, mv), (ROOT + nodes.len()) as u32);
                children.items.push(match nodes.entry(identify(&mut next)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => match game.outcome(&next, &[]) {
                        Some(outcome) => scores_on_any_path(game, budget.note(outcome))
                            .map_or(UNKNOWN as u32, |scores| scores[0].into()),
                        None => {
                            waiting.push_back(next);
                            *new.insert(number)
                        }
                    },
                });
            }
            children.starts.push(children.items.len().try_into().ok()?);
            movers.push(side(game, &position) as u8);
            let bytes = NODE_BYTES * nodes.len()
                + EDGE_BYTES * children.items.len()
                + 2 * size_of::<G::Position>() * waiting.len();
            if bytes > memory {
                return None;
            }
        }
        drop((nodes, waiting));
        Some(Self { parents: children.reversed(), children, movers })
    }

    /// The node at which `side` has ended the game with `score`.
    fn end(side: usize, score: Score) -> usize {
        usize::from(if side == 0 { score } else { WIN - score })
    }

    /// For each node, the plies in which `side` can force an end that gives it `least` or more.
    fn distances(&self, side: usize, least: Score) -> Vec<u32> {
        let mut distances = vec![NEVER; self.movers.len()];
        let needed = |node: usize| match usize::from(self.movers[node]) == side {
            true => 1,
            false => self.children.of(node).len() as u32,
        };
        let mut needed: Vec<_> = (0..self.movers.len()).map(needed).collect();
        let mut reached: VecDeque<_> = (least..=WIN).map(|score| Self::end(side, score)).collect();
        reached.iter().for_each(|&node| distances[node] = 0);
        while let Some(node) = reached.pop_front() {
            for parent in self.parents.of(node).iter().map(|&parent| parent as usize) {
                if distances[parent] == NEVER {
                    needed[parent] -= 1;
                    if needed[parent] == 0 {
                        distances[parent] = distances[node] + 1;
                        reached.push_back(parent);
                    }
                }
            }
        }
        distances
    }

    /// Whether a side that can't force more than a draw gets no more than that.
    fn is_draw_the_default(&self, game: &impl Searchable) -> bool {
        !game.repetition_can_win() && self.parents.of(UNKNOWN).is_empty()
    }

    /// By side.
    fn scores(&self, game: &impl Searchable) -> Option<[Score; 2]> {
        let has_default = self.is_draw_the_default(game);
        let forced = |side| {
            let worth_trying = (if has_default { DRAW + 1 } else { 1 }..=WIN).rev();
            let mut ends =
                worth_trying.filter(|&it| !self.parents.of(Self::end(side, it)).is_empty());
            ends.find(|&score| self.distances(side, score)[ROOT] != NEVER).unwrap_or(0)
        };
        match [0, 1].map(forced) {
            [0, 0] if has_default => Some([DRAW; 2]),
            [first, 0] if has_default => Some([first, WIN - first]),
            [0, second] if has_default => Some([WIN - second, second]),
            [first, second] => (first + second == WIN).then_some([first, second]),
        }
    }

    /// With the plies that a win takes. In the line the winner hurries, and the loser delays.
    fn solve<G: Searchable>(
        &self,
        game: &G,
        root: &G::Position,
    ) -> Option<(Solution<G::Move>, Option<u32>)> {
        let scores = self.scores(game)?;
        let [own, more] =
            [0, 1].map(|by| [0, 1].map(|side| self.distances(side, scores[side] + by)));
        let (mut state, mut node, mut line) =
            (GameState::new(game, root.clone()), ROOT, Vec::new());
        let mut moves = Vec::new();
        while node >= ROOT {
            let (mover, children) = (usize::from(self.movers[node]), self.children.of(node));
            let may_wait = scores[mover] == 0 || self.is_draw_the_default(game);
            let cost = |child: usize| {
                let gives_away =
                    more[1 - mover][child] != NEVER || (!may_wait && own[mover][child] == NEVER);
                match scores[mover] < DRAW {
                    true => (gives_away, NEVER - own[1 - mover][child]),
                    false => (gives_away, own[mover][child]),
                }
            };
            let best = (0..children.len()).min_by_key(|&place| cost(children[place] as usize))?;
            moves.clear();
            game.moves(state.position(), &mut moves);
            node = children[best] as usize;
            line.push(moves[best]);
            state.play(moves[best]);
            let repeats = || state.history().contains(&game.key(state.position()));
            if scores[0] == DRAW
                && (line.len() == DRAWN_PLIES || repeats() || state.outcome().is_some())
            {
                break;
            }
        }
        let winner = (0..2).find(|&side| scores[side] > DRAW);
        Some((Solution { score: share(scores[0]), line }, winner.map(|side| own[side][ROOT])))
    }
}

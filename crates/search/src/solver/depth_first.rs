//! Depth-first proof search, with a table of what has been proven.
//!
//! Each search asks whether one side, the *attacker*, can force some score within so many plies. A
//! position beyond that depth is left open, which is as good for the defender as a proof.

use dasapada_rules::random::digest;
use dasapada_rules::{MoveFacts, Searchable};
use rustc_hash::FxHashMap;

use super::budget::{Budget, Spent};
use super::result::{DRAW, Score, WIN, scores, scores_on_any_path, share, side};
use super::{Guide, Solution};

pub(super) const MAX_DEPTH: u8 = 250;
/// Following a proof may overrun the budget, up to this share of it.
const WITH_LINE: f64 = 1.2;
/// At its peak, while the table grows.
const ENTRY_BYTES: usize = 64;
/// Asking the guide takes about as long as visiting so many positions.
const GUIDE_COST: usize = 12;
/// How far a move's record counts, and the replies that it leaves, beside the guide's logit.
const RECORD_WEIGHT: f32 = 2.0;
const REPLIES_WEIGHT: f32 = 1.0;
/// How fast that record follows the move's latest results.
const RECORD_RATE: f32 = 0.1;

/// A side can force `score` or more within so many `plies`.
#[derive(Clone, Copy, Default)]
struct Sure {
    score: Score,
    plies: u8,
}

/// The side that is sure of what it needs, or `None` if the question is open.
type Answer = Option<(usize, Sure)>;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// By side.
    sure: [Sure; 2],
    /// By attacker: the greatest depth that left the question open.
    open: [u8; 2],
    /// The best move of the last search, as its place among the legal ones, plus one.
    best: u8,
    /// The logarithm of the positions that it took.
    work: u8,
}

/// What a look at a position tells, without a search.
enum Glance {
    Known(Answer),
    /// With its key in the table.
    New(u64),
}

struct Child<M> {
    mv: M,
    place: usize,
    key: u64,
    promise: f32,
}

pub(super) struct DepthFirst<'a, 'g, G: Searchable> {
    game: &'a G,
    root: &'a G::Position,
    guide: Option<Guide<'g, G::Position, G::Move>>,
    table: FxHashMap<u64, Entry>,
    most_entries: usize,
    /// How often each move has lately held for its mover, from 0 to 1.
    records: Vec<f32>,
    /// Whether repetitions are played by the rules. No two lines then share an entry.
    has_history: bool,
    /// The keys of the positions above this one, if so.
    history: Vec<u64>,
    attacker: usize,
    /// By side: the score that answers the question in its favour.
    needs: [Score; 2],
    /// By side, at the root.
    proven: [Score; 2],
    scratch: Vec<G::Move>,
}

fn record_place(MoveFacts { piece, from, to, .. }: MoveFacts) -> usize {
    (usize::from(piece) * 40_503 + (usize::from(from) << 7 | usize::from(to))) & 0xffff
}

impl<'a, 'g, G: Searchable> DepthFirst<'a, 'g, G> {
    pub fn new(
        game: &'a G,
        root: &'a G::Position,
        guide: Option<Guide<'g, G::Position, G::Move>>,
        memory: usize,
    ) -> Self {
        Self {
            game,
            root,
            guide,
            table: FxHashMap::default(),
            most_entries: (memory / ENTRY_BYTES).max(1),
            records: vec![0.5; 1 << 16],
            has_history: false,
            history: Vec::new(),
            attacker: 0,
            needs: [0; 2],
            proven: [0; 2],
            scratch: Vec::new(),
        }
    }

    /// Frees the table.
    pub fn forget(&mut self) {
        self.table = FxHashMap::default();
    }

    /// For games that a repetition decides.
    pub fn with_history(&mut self) -> &mut Self {
        self.forget();
        (self.has_history, self.proven) = (true, [0; 2]);
        self
    }

    /// Searches to each of `depths`, until the two sides are sure of the whole point between them.
    pub fn solve(
        &mut self,
        depths: impl Iterator<Item = u8>,
        budget: &mut Budget,
    ) -> Option<Solution<G::Move>> {
        for depth in depths {
            for attacker in [0, 1] {
                while let goal = DRAW.max(self.proven[attacker] + 1)
                    && goal <= WIN - self.proven[1 - attacker]
                {
                    self.ask(attacker, goal);
                    self.history.clear();
                    let key = self.key(self.root, depth);
                    let Some((side, sure)) = self.search(self.root, key, depth, budget).ok()?.0
                    else {
                        break;
                    };
                    self.proven[side] = sure.score;
                }
            }
            if self.proven[0] + self.proven[1] == WIN {
                let line = self.line(depth, budget.until(WITH_LINE));
                return Some(Solution { score: share(self.proven[0]), line });
            }
        }
        None
    }

    fn ask(&mut self, attacker: usize, goal: Score) {
        self.attacker = attacker;
        (self.needs[attacker], self.needs[1 - attacker]) = (goal, WIN + 1 - goal);
    }

    /// A count that can't run out within `depth` plies makes no difference to a proof that short.
    fn key(&self, position: &G::Position, depth: u8) -> u64 {
        let key = self.game.key(position) ^ self.game.counters(position, depth.into());
        self.history.iter().fold(key, |hash, &earlier| digest(hash, "") ^ earlier)
    }

    fn glance(&self, position: &G::Position, depth: u8, budget: &mut Budget) -> Glance {
        if let Some(outcome) = self.game.outcome(position, &self.history).map(|it| budget.note(it))
        {
            let scores = match self.has_history {
                true => scores(outcome),
                false => scores_on_any_path(self.game, outcome),
            };
            return Glance::Known(scores.map(|scores| {
                let side = usize::from(scores[0] < self.needs[0]);
                (side, Sure { score: scores[side], plies: 0 })
            }));
        }
        if depth == 0 {
            return Glance::Known(None);
        }
        let key = self.key(position, depth);
        self.look_up(key, depth).map_or(Glance::New(key), Glance::Known)
    }

    fn look_up(&self, key: u64, depth: u8) -> Option<Answer> {
        let Entry { sure, open, .. } = self.table.get(&key)?;
        let is_sure =
            |&side: &usize| sure[side].score >= self.needs[side] && sure[side].plies <= depth;
        let answer = (0..2).find(is_sure).map(|side| (side, sure[side]));
        (answer.is_some() || open[self.attacker] >= depth).then_some(answer)
    }

    /// Searches a position that is still in play, and stores the answer under `key`. It comes with the
    /// best move's place among the legal ones.
    fn search(
        &mut self,
        position: &G::Position,
        key: u64,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<(Answer, usize), Spent> {
        let (before, plies) = (budget.positions(), self.history.len());
        self.history.extend(self.has_history.then(|| self.game.key(position)));
        let found = self.try_moves(position, key, depth, budget);
        self.history.truncate(plies);
        let (answer, best) = found?;
        let answer = answer.map(|(side, sure)| (side, Sure { plies: sure.plies + 1, ..sure }));
        self.make_room();
        let entry = self.table.entry(key).or_default();
        match answer {
            Some((side, sure)) => entry.sure[side] = sure,
            None => entry.open[self.attacker] = entry.open[self.attacker].max(depth),
        }
        entry.best = (best + 1).try_into().unwrap_or(0);
        entry.work = entry.work.max((budget.positions() - before).max(1).ilog2() as u8);
        Ok((answer, best))
    }

    /// The answer after the best move, and its place. If all fail, that is the one which fails latest.
    fn try_moves(
        &mut self,
        position: &G::Position,
        key: u64,
        depth: u8,
        budget: &mut Budget,
    ) -> Result<(Answer, usize), Spent> {
        let (game, mut moves, mut children) = (self.game, Vec::with_capacity(32), Vec::new());
        let (mover, attacker) = (side(game, position), self.attacker);
        let holds = |answer: Answer| answer.map_or(mover != attacker, |(side, _)| side == mover);
        // What the other side is sure of, whichever of the failed moves is played.
        let mut failed = Some((1 - mover, Sure { score: WIN, plies: 0 }));
        let mut latest = (0, 0);
        let mut fail = |answer: Answer, place| {
            latest = latest.max((answer.map_or(u8::MAX, |(_, sure)| sure.plies), place));
            failed = failed.zip(answer).map(|((side, all), (_, one))| {
                (side, Sure { score: all.score.min(one.score), plies: all.plies.max(one.plies) })
            });
        };
        game.moves(position, &mut moves);
        for (place, &mv) in moves.iter().enumerate() {
            budget.visit(1)?;
            let next = game.play(position, mv);
            match self.glance(&next, depth - 1, budget) {
                Glance::Known(answer) if holds(answer) => return Ok((answer, place)),
                Glance::Known(answer) => fail(answer, place),
                Glance::New(key) => {
                    self.scratch.clear();
                    let replies = match side(game, &next) == mover {
                        true => 0.0,
                        false => (game.count_moves(&next, &mut self.scratch) as f32).ln(),
                    };
                    let record = self.records[record_place(game.facts(position, mv))];
                    let promise = RECORD_WEIGHT * record - REPLIES_WEIGHT * replies;
                    children.push(Child { mv, place, key, promise });
                }
            }
        }
        if let Some(guide) = self.guide.as_mut().filter(|_| children.len() > 1) {
            budget.visit(GUIDE_COST)?;
            let mut logits = Vec::with_capacity(moves.len());
            guide(position, &moves, &mut logits);
            children.iter_mut().for_each(|child| child.promise += logits[child.place]);
        }
        let best = self.table.get(&key).map_or(0, |entry| usize::from(entry.best));
        children.sort_by(|a, b| {
            (b.place + 1 == best).cmp(&(a.place + 1 == best)).then(b.promise.total_cmp(&a.promise))
        });
        for Child { mv, place, key, .. } in children {
            let answer = match self.look_up(key, depth - 1) {
                Some(answer) => answer,
                None => self.search(&game.play(position, mv), key, depth - 1, budget)?.0,
            };
            let record = &mut self.records[record_place(game.facts(position, mv))];
            *record += RECORD_RATE * (f32::from(u8::from(holds(answer))) - *record);
            if holds(answer) {
                return Ok((answer, place));
            }
            fail(answer, place);
        }
        Ok((failed, latest.1))
    }

    /// Once the table is full, forgets the half of it that was cheapest to find.
    fn make_room(&mut self) {
        if self.table.len() >= self.most_entries {
            let mut works: Vec<_> = self.table.values().map(|entry| entry.work).collect();
            let middle = works.len() / 2;
            let (_, &mut median, _) = works.select_nth_unstable(middle);
            self.table.retain(|_, entry| entry.work > median);
        }
    }

    /// Follows the proof. The winner hurries, and the loser delays.
    fn line(&mut self, mut depth: u8, budget: &mut Budget) -> Vec<G::Move> {
        let (game, mut position) = (self.game, self.root.clone());
        let (mut line, mut played) = (Vec::new(), Vec::new());
        self.history.clear();
        while depth > 0 && game.outcome(&position, &played).is_none() {
            let mover = side(game, &position);
            let asked = if self.proven[mover] == 0 { 1 - mover } else { mover };
            self.ask(asked, self.proven[asked]);
            let key = self.key(&position, depth);
            // A win that is known to be quicker leaves the winner no room to dawdle.
            if let Some(Some((_, Sure { score: WIN, plies }))) = self.look_up(key, depth) {
                depth = plies;
            }
            let key = self.key(&position, depth);
            let Ok((Some(_), best)) = self.search(&position, key, depth, budget) else { break };
            played.push(game.key(&position));
            self.history.extend(played.last().filter(|_| self.has_history));
            let mut moves = Vec::new();
            game.moves(&position, &mut moves);
            line.push(moves[best]);
            game.advance(&mut position, moves[best]);
            depth -= 1;
        }
        line
    }
}

//! A plain generator for jumping games and solitaires. It follows every route square by square,
//! and merges nothing until the end.

use std::collections::BTreeSet;

use dasapada_rules::definition::{Family, Hurdles, PieceDefinition, Slide};
use dasapada_rules::jumping::{JumpingGame, Move, Position};
use dasapada_rules::{Bitboard, Board, BoardGame, Definition, GameSpec, Seat, Square};

/// More routes than this would take too long, and the position is passed over.
const MOST_ROUTES: usize = 20_000;

/// One piece about to move.
struct Slow<'a> {
    rules: &'a Definition,
    spec: &'a GameSpec,
    board: &'a Board,
    from: Square,
}

/// The moves of a position that is still in play. `rules` are spelled out.
pub fn moves(
    rules: &Definition,
    game: &JumpingGame,
    position: &Position,
) -> Option<BTreeSet<Move>> {
    let (spec, board, alone) = (game.spec(), position.board(), rules.family == Family::Solitaire);
    let own = if alone { board.occupied() } else { board.owned(position.mover()) };
    let pieces = || own.into_iter().map(|from| Slow { rules, spec, board, from });
    let mut captures = Vec::new();
    pieces().for_each(|slow| slow.chains(slow.from, Bitboard::EMPTY, &mut captures));
    if let Some(most) = captures.iter().map(|mv| mv.taken.len()).max() {
        let longest = captures.iter().copied().filter(|mv| mv.taken.len() == most);
        return (captures.len() < MOST_ROUTES).then(|| longest.collect());
    }
    let quiet = pieces().flat_map(|slow| {
        let ends = [slow.slides(), slow.hops()].concat();
        ends.into_iter().map(move |to| Move { from: slow.from, to, taken: Bitboard::EMPTY })
    });
    let quiet: BTreeSet<_> = quiet.collect();
    Some(if quiet.is_empty() { [Move::PASS].into() } else { quiet })
}

impl Slow<'_> {
    fn written(&self, square: Square) -> &PieceDefinition {
        &self.rules.pieces[&self.spec[self.board.piece(square).kind()].letter.to_string()]
    }

    fn is_friend(&self, square: Square) -> bool {
        self.board.piece(square).player() == self.board.piece(self.from).player()
    }

    fn is_empty(&self, square: Square) -> bool {
        square == self.from || self.board.get(square).is_none()
    }

    fn step(&self, at: Square, (x, y): (i32, i32)) -> Option<Square> {
        let turned = self.board.piece(self.from).player() == Seat::BLACK
            && self.rules.family != Family::Solitaire;
        self.spec.geometry.offset(at, if turned { (-x, -y) } else { (x, y) })
    }

    fn chains(&self, at: Square, taken: Bitboard, found: &mut Vec<Move>) {
        let (piece, alone) = (
            &self.spec[self.board.piece(self.from).kind()],
            self.rules.family == Family::Solitaire,
        );
        for leg in &piece.jumps {
            let line =
                std::iter::successors(self.step(at, leg.leap), |&on| self.step(on, leg.leap));
            let line: Vec<_> = line.take(if leg.range.is_some() { 2 } else { 99 }).collect();
            let Some(place) = line.iter().position(|&square| !self.is_empty(square)) else {
                continue;
            };
            let victim = line[place];
            if taken.contains(victim)
                || (self.is_friend(victim) && !alone)
                || self
                    .written(victim)
                    .taken_by
                    .as_ref()
                    .is_some_and(|by| !by.contains(piece.letter))
            {
                continue;
            }
            for &to in line[place + 1..].iter().take_while(|&&square| self.is_empty(square)) {
                found.push(Move { from: self.from, to, taken: taken.with(victim) });
                if !alone && found.len() < MOST_ROUTES {
                    self.chains(to, taken.with(victim), found);
                }
            }
        }
    }

    /// Of a piece that has only leaps and plain riders.
    fn slides(&self) -> Vec<Square> {
        let mut ends = Vec::new();
        for path in &self.spec[self.board.piece(self.from).kind()].paths {
            let line = path.steps.iter().map_while(|step| self.step(self.from, step.offset));
            let open: Vec<_> = line.take_while(|&square| self.is_empty(square)).collect();
            ends.extend(match (self.written(self.from).slide, &open[..]) {
                (Slide::Farthest, [.., last]) => std::slice::from_ref(last),
                (Slide::Long, [_, _, ..]) => &open[1..],
                _ => &open,
            });
        }
        ends
    }

    fn hops(&self) -> Vec<Square> {
        let Some(hops) = &self.written(self.from).hops else { return Vec::new() };
        // Each square with the fewest hops that reach it.
        let mut reached = vec![(self.from, 0)];
        let mut next = 0;
        while let Some(&(at, made)) =
            reached.get(next).filter(|&&(_, made)| Some(made) != hops.most)
        {
            next += 1;
            for &leap in &self.spec[self.board.piece(self.from).kind()].hops {
                let Some(over) = self.step(at, leap).filter(|&over| !self.is_empty(over)) else {
                    continue;
                };
                let barred = if self.is_friend(over) { Hurdles::Enemies } else { Hurdles::Friends };
                let is_new =
                    |to: &Square| self.is_empty(*to) && reached.iter().all(|old| old.0 != *to);
                let to = self.step(over, leap).filter(is_new).filter(|_| hops.over != barred);
                reached.extend(to.map(|to| (to, made + 1)));
            }
        }
        reached[1..].iter().map(|&(square, _)| square).collect()
    }
}

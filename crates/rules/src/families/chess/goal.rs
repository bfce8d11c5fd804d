//! Squares that a side wins by reaching.

use super::{ChessGame, Move, Position};
use crate::definition::{self, GoalArea};
use crate::document::KeyError;
use crate::{Bitboard, Ending, GameSpec, Kinds, Outcome, Seat};

pub(super) struct Goal {
    /// By player, as are `kinds`.
    squares: [Bitboard; 2],
    kinds: [Kinds; 2],
    count: usize,
    blocked: bool,
    safe: bool,
    reply: bool,
}

impl Goal {
    pub fn compile(spec: &GameSpec, keys: &definition::Goal) -> Result<Self, KeyError> {
        let geometry = spec.geometry;
        let area = |player: Seat| match keys.area {
            GoalArea::FarRank => spec.far_rank(player),
            GoalArea::FarCamp => spec.array().owned(player.opponent()),
        };
        let squares = match &keys.squares {
            Some(_) if keys.area != GoalArea::FarRank => {
                return Err(KeyError::new("goal.squares", "give `area` or `squares`, not both"));
            }
            Some(region) => region.read(geometry, "goal.squares")?,
            None => Seat::BOTH.map(area),
        };
        let read = |key, letters: &Option<String>, otherwise| {
            letters.as_ref().map_or(Ok(otherwise), |letters| spec.read_kinds(key, letters))
        };
        let white = read("goal.pieces", &keys.pieces, spec.kinds().collect())?;
        let kinds = [white, read("goal.black_pieces", &keys.black_pieces, white)?];
        if ((kinds[0] | kinds[1]) & spec.kinds_in_play()).is_empty() {
            return Err(KeyError::new("goal.pieces", "no such piece is ever in play"));
        }
        let (count, most) =
            (keys.count.map_or(1, usize::from), squares[0].len().max(squares[1].len()));
        if count == 0 || (count > most && !keys.blocked) {
            let cause = format!("expected 1 to {most}, which is the size of the area");
            return Err(KeyError::new("goal.count", cause));
        }
        Ok(Self {
            squares,
            kinds,
            count,
            blocked: keys.blocked,
            safe: keys.safe,
            reply: keys.reply,
        })
    }
}

impl ChessGame {
    fn has_arrived(&self, goal: &Goal, position: &Position, side: Seat) -> bool {
        let (board, area) = (&position.board, goal.squares[side.index()]);
        if !area.intersects(board.owned(side)) {
            return false;
        }
        let there = board.find_any(side, goal.kinds[side.index()]) & area;
        let is_blocked = goal.blocked && !there.is_empty() && (area & !board.occupied()).is_empty();
        // Pieces that have outlasted the reply need not be safe.
        let must_be_safe =
            goal.safe && there.len() == goal.count && !(goal.reply && side == position.mover);
        (there.len() >= goal.count || is_blocked)
            && !(must_be_safe && there.into_iter().any(|at| self.is_attacked(board, at)))
    }

    /// Whether the mover's royal piece, not in check, has a legal move into its goal.
    fn royal_can_arrive(&self, goal: &Goal, position: &Position) -> bool {
        let (mover, mut moves) = (position.mover, Vec::<Move>::new());
        let _ = self.generate(position, &mut moves);
        let arrives = |mv: &Move| {
            position.royal(mover) == Some(mv.from) && goal.squares[mover.index()].contains(mv.to)
        };
        !self.in_check(position, mover) && moves.iter().any(arrives)
    }

    /// A reply is a chance to take the piece that has arrived. Royal pieces can't be taken, so
    /// there it is Black's chance to arrive too, and draw.
    pub(super) fn goal_reached(&self, position: &Position) -> Option<Outcome> {
        let (goal, mover, last) = (self.goal.as_ref()?, position.mover, position.mover.opponent());
        let races = |side: Seat| {
            goal.reply && goal.kinds[side.index()] == self.spec.kinds_where(|piece| piece.royal)
        };
        let has_arrived = |side| self.has_arrived(goal, position, side);
        if (goal.reply || goal.safe) && has_arrived(mover) {
            let may_tie = if goal.reply { mover == Seat::WHITE && races(last) } else { true };
            return Some(match may_tie && has_arrived(last) {
                true => Outcome::draw(Ending::Goal),
                false => Outcome::win(mover, Ending::Goal),
            });
        }
        let has_won = (!goal.reply || goal.safe || races(mover))
            && has_arrived(last)
            && !(races(mover) && mover == Seat::BLACK && self.royal_can_arrive(goal, position));
        has_won.then(|| Outcome::win(last, Ending::Goal))
    }
}

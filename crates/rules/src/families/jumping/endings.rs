//! The results of jumping games, and which rule outranks which.

use super::{JumpingGame, Position};
use crate::definition::{Endings, Stalemate};
use crate::document::KeyError;
use crate::{BoardGame, Ending, Game, GameSpec, Kinds, MAX_PLAYERS, Outcome, Payoff, Scores, Seat};

/// A group of types, and what it means for a side to have none of them left.
pub(super) struct Group {
    side: Seat,
    kinds: Kinds,
    winner: Seat,
}

/// A group binds only the sides that start with some of it.
pub(super) fn groups(spec: &GameSpec, endings: &Endings) -> Result<Vec<Group>, KeyError> {
    let rid = spec.read_group("endings.wins_without", &endings.wins_without)?;
    let needed = spec.read_group("endings.loses_without", &endings.loses_without)?;
    if !(rid & needed).is_empty() {
        return Err(KeyError::new("endings.wins_without", "`loses_without` names the same piece"));
    }
    let groups = [
        Seat::BOTH.map(|side| Group { side, kinds: rid, winner: side }),
        Seat::BOTH.map(|side| Group { side, kinds: needed, winner: side.opponent() }),
    ];
    let binds = |group: &Group| !(spec.array().kinds(group.side) & group.kinds).is_empty();
    Ok(groups.into_iter().flatten().filter(binds).collect())
}

impl JumpingGame {
    pub fn endings(&self) -> &Endings {
        &self.endings
    }

    /// A result that stands whatever moves there are. In order: a type gone, too few pieces, a goal.
    #[inline(always)]
    pub(super) fn decided(&self, position: &Position) -> Option<Outcome> {
        let (board, last) = (&position.board, position.mover.opponent());
        let is_gone = |group: &&Group| {
            let mut own = board.owned(group.side).into_iter();
            !own.any(|square| group.kinds.contains(board.piece(square).kind()))
        };
        if let Some(group) = self.groups.iter().find(is_gone) {
            return Some(Outcome::win(group.winner, Ending::Extinction));
        }
        if let Some(few) = self.endings.loses_at.map(usize::from)
            && let Some(side) =
                [last.opponent(), last].into_iter().find(|&side| board.owned(side).len() <= few)
        {
            let ending = if few == 0 { Ending::NoPieces } else { Ending::FewPieces };
            return Some(Outcome::win(side.opponent(), ending));
        }
        self.goal.as_ref()?.reached(board, last)
    }

    fn can_move(&self, position: &Position, player: Seat) -> bool {
        let board = &position.board;
        board.owned(player).into_iter().any(|from| self.can_step(board, from))
            || !self.threatened(position, player.opponent()).is_empty()
    }

    /// Whether a mover with no move passes. If neither side has one, the game is over.
    pub(super) fn may_pass(&self, position: &Position) -> bool {
        self.endings.stalemate == Stalemate::Pass
            && self.can_move(position, position.mover.opponent())
    }

    pub(super) fn judge(&self, position: &Position, history: &[u64]) -> Option<Outcome> {
        let (board, mover) = (&position.board, position.mover);
        if let Some(payoff) = self.payoff() {
            let scores = Scores([payoff.score(board.occupied().len() as f64); MAX_PLAYERS]);
            let is_stuck = self.threatened(position, mover).is_empty();
            return is_stuck.then_some(Outcome { scores, ending: Ending::NoJumps });
        }
        if let Some(outcome) = self.decided(position) {
            return Some(outcome);
        }
        let captures = self.captures(position, None);
        if captures == Ok(false) && !self.can_move(position, mover) && !self.may_pass(position) {
            return Some(self.endings.without_moves(mover, !board.owned(mover).is_empty()));
        }
        (position
            .counts
            .have_run_out(self.countdowns(board))
            .then(|| Outcome::draw(Ending::Countdown)))
        .or_else(|| self.goal.as_ref()?.out_of_moves(board, position.move_number))
        .or_else(|| {
            self.endings.standstill(&self.spec, position.clock, self.key(position), history)
        })
        .or_else(|| captures.is_err().then(|| Outcome::draw(Ending::CaptureLimit)))
    }

    /// A solitaire scores the share of the board that it leaves empty.
    pub(super) fn men_left(&self) -> Payoff {
        Payoff { unit: "men left", worst: self.spec.playing.len() as f64, best: 0.0 }
    }
}

//! Quiescence search, which follows captures and forced answers past the full depth.
//!
//! The policy says which captures are worth a look, so it needs no piece values, and in a game where
//! taking is bad it tries few. A leaf with a wide spread gets its best few moves searched, as a check does.

use dasapada_rules::Searchable;

use super::AlphaBeta;
use super::node::{Found, GoOn, Node, Task};
use super::ordering::Candidate;
use super::score::{INFINITE, is_loss};
use crate::Evaluator;

/// Past the full depth by so many plies, the estimate stands.
const MOST_PLIES: i32 = 12;

impl<G: Searchable, E: Evaluator<G>> AlphaBeta<'_, G, E> {
    /// Whether a leaf is so sharp that its score may well lie on the other side of the window.
    #[inline]
    fn is_unsettled(&self, &Node { guess, estimate, .. }: &Node<G::Position>, task: Task) -> bool {
        let tunables = &self.tunables;
        let (distance, excess) = match guess > task.alpha {
            true => ((guess - task.beta).max(0), estimate.down() - tunables.unsettled_down),
            false => (task.alpha - guess, estimate.up() - tunables.unsettled_up),
        };
        distance < (tunables.unsettled_share * excess) as i32
    }

    pub(super) fn quiesce(
        &mut self,
        node: &Node<G::Position>,
        mut task: Task,
        go_on: GoOn,
    ) -> Found {
        let &Node { position, ply, side, guess, estimate, .. } = node;
        let is_forcing = node.is_forcing || (task.depth == 0 && self.is_unsettled(node, task));
        let margin = self.tunables.capture_margin + self.tunables.capture_spread * estimate.up();
        let is_hopeless = guess + (margin as i32) < task.alpha;
        if task.depth <= -MOST_PLIES || (!is_forcing && (guess >= task.beta || is_hopeless)) {
            return Found::estimated(guess);
        }
        if is_forcing {
            self.list_moves(position, ply, node.entry.and_then(|entry| entry.best));
        } else if !self.list_tactical_moves(position, ply, side) {
            return Found::estimated(guess);
        }
        let (mut best, mut best_place) = (if is_forcing { -INFINITE } else { guess }, None);
        let (is_pv, usual) = (
            task.is_pv(),
            if is_forcing { self.tunables.answer_gap } else { -self.tunables.capture_lead },
        );
        (task.alpha, task.depth) = (task.alpha.max(best), task.depth - 1);
        while let Some(Candidate { mv, place, facts, .. }) =
            self.next_move(position, ply, if is_loss(best) { f32::INFINITY } else { usual })
        {
            if is_forcing
                && !is_loss(best)
                && self.frames[ply].moves.tried.len() as f32 + 0.5 > self.tunables.answers
            {
                break;
            }
            self.note_try(ply, facts);
            let score = self.child(side, &self.game.play(position, mv), task, go_on);
            if self.is_stopped {
                break;
            }
            best = best.max(score);
            if score > task.alpha {
                (task.alpha, best_place) = (score, Some(place));
                if is_pv {
                    self.extend_pv(ply, mv);
                }
                if score >= task.beta {
                    break;
                }
            }
        }
        // A place among the captures alone would mean another move to the main search.
        Found { score: best, best: best_place.filter(|_| is_forcing), is_searched: true }
    }
}

//! Solving a position of two sides exactly.

use std::time::{Duration, Instant};

use dasapada_campaign::Monitor;
use dasapada_rules::{BoardGame, GameState, Scores, Seat, with_game};
use dasapada_search::{alphabeta, solver};

use super::Position;
use crate::Error;

/// The result of a position with best play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// Each seat's, from 0 to 1.
    pub scores: Vec<f32>,
    /// A line in which every move keeps that result. It may stop before the end of the game, above all
    /// in a draw.
    pub moves: Vec<String>,
    /// Where the line stops.
    pub end: Position,
}

impl Position {
    /// Solves the position as its FEN gives it, so earlier ones don't count as repetitions. Play that
    /// never ends is a draw. `None` if the solver runs out of `time`, or of these bytes of `memory`.
    ///
    /// ```
    /// use std::time::Duration;
    /// use dasapada::{Game, Monitor};
    ///
    /// let position = Game::load("chess")?.position("k7/8/2K5/8/8/8/8/1R6 w", &[])?;
    /// let proof = position.prove(Duration::from_secs(60), 1 << 28, &Monitor::default())?.ok_or("ran out")?;
    /// assert_eq!((proof.scores, proof.moves.len()), (vec![1.0, 0.0], 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game has dice, or other than two sides, or the solver is cancelled.
    pub fn prove(
        &self,
        time: Duration,
        memory: usize,
        monitor: &Monitor,
    ) -> Result<Option<Proof>, Error> {
        let started = Instant::now();
        let spent = &mut |_| match monitor.is_cancelled() || time.is_zero() {
            true => f64::INFINITY,
            false => started.elapsed().div_duration_f64(time),
        };
        let proof = with_game!(&self.game.0.rules, game => self.prove_in(game, memory, spent))?;
        monitor.check()?;
        Ok(proof)
    }

    fn prove_in<G: BoardGame<Position: 'static>>(
        &self,
        game: &G,
        memory: usize,
        spent: &mut dyn FnMut(u64) -> f64,
    ) -> Result<Option<Proof>, Error> {
        if !alphabeta::suits(game) || game.payoff().is_some() {
            let id = self.game.id();
            return Err(Error::new(format!(
                "`{id}` can't be solved: the solver needs two sides, and no dice or stakes"
            )));
        }
        let mut state = GameState::new(game, self.line(game).position().clone());
        let Some(solution) = solver::solve(game, state.position(), None, memory, spent) else {
            return Ok(None);
        };
        let mut moves = Vec::new();
        for mv in solution.line {
            moves.push(game.move_text(state.position(), mv));
            state.play(mv);
        }
        let scores = Scores::split(Seat::WHITE, solution.score).of(game.seating()).into();
        Ok(Some(Proof { scores, moves, end: Self::new(&self.game, &state) }))
    }
}

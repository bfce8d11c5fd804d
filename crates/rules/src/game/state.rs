//! A game in progress.

use crate::{BoardGame, Game, MoveError, Outcome};

/// A position with the history that led to it.
pub struct GameState<'g, G: Game> {
    game: &'g G,
    position: G::Position,
    history: Vec<u64>,
}

impl<'g, G: Game> GameState<'g, G> {
    pub fn new(game: &'g G, position: G::Position) -> Self {
        Self { game, position, history: Vec::new() }
    }

    /// `history` has the keys of the earlier positions, oldest first.
    pub fn with_history(game: &'g G, position: G::Position, history: Vec<u64>) -> Self {
        Self { game, position, history }
    }

    pub fn game(&self) -> &'g G {
        self.game
    }

    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// The keys of the earlier positions, oldest first.
    pub fn history(&self) -> &[u64] {
        &self.history
    }

    pub fn plies(&self) -> usize {
        self.history.len()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(&self.position, &self.history)
    }

    /// The legal moves: none if the game is over for any reason.
    pub fn moves(&self) -> Vec<G::Move> {
        let mut moves = Vec::with_capacity(64);
        if self.outcome().is_none() {
            self.game.moves(&self.position, &mut moves);
        }
        moves
    }

    /// The moves that are left after a draw which, between people, someone would have to claim.
    pub fn moves_past_draws(&self) -> Vec<G::Move> {
        let mut moves = Vec::with_capacity(64);
        self.game.moves(&self.position, &mut moves);
        moves
    }

    /// Refuses the move `text` if the game is over, which leaves no `legal` moves.
    pub fn refuse_after_end(&self, legal: &[G::Move], text: &str) -> Result<(), MoveError> {
        match legal.is_empty().then(|| self.outcome()).flatten() {
            Some(outcome) => {
                Err(MoveError::GameOver { text: text.into(), ending: outcome.ending.name() })
            }
            None => Ok(()),
        }
    }

    pub fn play(&mut self, mv: G::Move) {
        self.go_to(self.game.play(&self.position, mv));
    }

    /// Adds a ply that leads to `next`, whether or not a move does.
    #[inline]
    pub fn go_to(&mut self, next: G::Position) {
        self.history.push(self.game.key(&self.position));
        self.position = next;
    }
}

impl<G: BoardGame> GameState<'_, G> {
    /// Plays the move written as `text`.
    pub fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        let legal = self.moves();
        self.refuse_after_end(&legal, text)?;
        self.play(self.game.find_move(&self.position, &legal, text)?);
        Ok(())
    }
}

impl<G: Game> Clone for GameState<'_, G> {
    fn clone(&self) -> Self {
        Self { game: self.game, position: self.position.clone(), history: self.history.clone() }
    }
}

//! A game's moves so far.

use dasapada_rules::{BoardGame, Game, GameState};

/// A first position and the moves from it, which is how UCI and PGN describe a game.
pub struct History<'g, G: Game> {
    start: G::Position,
    moves: Vec<G::Move>,
    line: GameState<'g, G>,
}

impl<'g, G: Game> History<'g, G> {
    pub fn new(game: &'g G, start: G::Position, moves: &[G::Move]) -> Self {
        let mut line = GameState::new(game, start.clone());
        moves.iter().for_each(|&mv| line.play(mv));
        Self { start, moves: moves.into(), line }
    }

    /// One that starts where `line` has come to, and still knows what would be a repetition.
    pub fn from_state(line: GameState<'g, G>) -> Self {
        Self { start: line.position().clone(), moves: Vec::new(), line }
    }

    pub fn start(&self) -> &G::Position {
        &self.start
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Where the moves have led.
    pub fn line(&self) -> &GameState<'g, G> {
        &self.line
    }

    pub fn play(&mut self, mv: G::Move) {
        self.moves.push(mv);
        self.line.play(mv);
    }

    /// The position before each move.
    pub fn positions(&self) -> impl Iterator<Item = G::Position> {
        self.moves.iter().scan(self.start.clone(), |position, &mv| {
            Some(std::mem::replace(position, self.line.game().play(position, mv)))
        })
    }
}

impl<G: BoardGame> History<'_, G> {
    /// The texts of the moves that have been played.
    pub fn texts(&self) -> Vec<String> {
        self.texts_from(&self.start, &self.moves, G::move_text)
    }

    /// The texts of moves that could follow.
    pub fn variation(&self, moves: &[G::Move]) -> Vec<String> {
        self.texts_from(self.line.position(), moves, G::move_text)
    }

    /// The same for a GUI, which says whether it wants castling as the king moving `onto_partner`.
    pub fn uci_variation(&self, moves: &[G::Move], onto_partner: bool) -> Vec<String> {
        let write =
            |game: &G, position: &G::Position, mv| game.uci_text(position, mv, onto_partner);
        self.texts_from(self.line.position(), moves, write)
    }

    fn texts_from(
        &self,
        start: &G::Position,
        moves: &[G::Move],
        write: impl Fn(&G, &G::Position, G::Move) -> String,
    ) -> Vec<String> {
        let (game, mut position) = (self.line.game(), start.clone());
        let play = |&mv| {
            let text = write(game, &position, mv);
            game.advance(&mut position, mv);
            text
        };
        moves.iter().map(play).collect()
    }
}

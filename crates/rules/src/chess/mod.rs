//! Games in which one piece is captured at a time, by moving onto it.

mod castling;
mod endings;
mod fen;
mod generate;
mod material;
mod move_text;
mod phalanx;
mod position;
mod promotion;
mod safety;

use castling::Castle;
pub use position::{Move, MoveKind, Position};
use promotion::Limits;

use crate::array::initial_position;
use crate::definition::{Definition, Endings};
use crate::document::KeyError;
use crate::random::Random;
use crate::{Actor, Board, BoardGame, FenError, Game, Kit, MoveError, Outcome, Seating};

/// A compiled game of the chess family.
pub struct ChessGame {
    kit: Kit,
    start: Position,
    /// Whether each side has a royal piece.
    has_royals: bool,
    en_passant: bool,
    castles: Vec<Castle>,
    limits: Limits,
    phalanx: phalanx::Phalanx,
    endings: Endings,
    /// `None` if lack of material never ends the game.
    material: Option<material::Material>,
}

impl ChessGame {
    pub(crate) fn compile(definition: &Definition) -> Result<Self, KeyError> {
        let kit = Kit::compile(definition)?;
        let has_royals = kit.array().iter().any(|(_, piece)| kit[piece.kind()].royal);
        let mut game = Self {
            start: Position { castling: u8::MAX, ..Position::EMPTY },
            has_royals,
            en_passant: definition.en_passant,
            castles: castling::compile(&kit, definition.castling.as_ref())?,
            limits: Limits::compile(&kit, definition.promotion.as_ref())?,
            phalanx: phalanx::Phalanx::derive(&kit),
            endings: definition.endings.clone(),
            material: None,
            kit,
        };
        game.check_endings()?;
        game.start = initial_position(&game, definition, |board| game.opening(board))?;
        game.material = material::Material::derive(&game);
        game.endings.insufficient_material = game.material.is_some();
        Ok(game)
    }

    /// The position before the first move, with the initial castling rights that the board allows.
    fn opening(&self, board: Board) -> Result<Position, String> {
        let mut position = self.position(board, self.start.mover)?;
        position.castling = self.possible_castles(&position.board) & self.start.castling;
        Ok(position)
    }
}

impl Game for ChessGame {
    type Position = Position;
    type Move = Move;

    fn seating(&self) -> Seating {
        Seating::DUEL
    }

    fn start(&self, _: &mut Random) -> Position {
        self.start.clone()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        Actor::Player(position.mover)
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        if self.baring_winner(position).is_none() {
            let _ = self.generate(position, moves);
        }
    }

    fn count_moves(&self, position: &Position, _: &mut Vec<Move>) -> usize {
        if self.baring_winner(position).is_none() { self.count(position) } else { 0 }
    }

    #[inline]
    fn play(&self, position: &Position, mv: Move) -> Position {
        let mut next = position.clone();
        self.apply(&mut next, mv);
        next
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        self.repetition_key(position)
    }

    fn outcome(&self, position: &Position, history: &[u64]) -> Option<Outcome> {
        self.judge(position, history)
    }
}

impl BoardGame for ChessGame {
    #[inline]
    fn kit(&self) -> &Kit {
        &self.kit
    }

    fn board<'a>(&self, position: &'a Position) -> &'a Board {
        &position.board
    }

    fn start_with(&self, board: Board) -> Option<Position> {
        self.opening(board).ok()
    }

    fn is_forcing(&self, position: &Position) -> bool {
        self.in_check(position, position.mover)
    }

    fn fen(&self, position: &Position) -> String {
        self.write_fen(position)
    }

    fn parse_fen(&self, fen: &str) -> Result<Position, FenError> {
        self.read_fen(fen)
    }

    fn move_text(&self, position: &Position, mv: Move) -> String {
        self.write_move(position, mv)
    }

    fn find_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, MoveError> {
        self.read_move(position, legal, text)
    }
}

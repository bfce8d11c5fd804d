//! The interface that every family of games implements.

use std::fmt::Debug;

use crate::random::Random;
use crate::{
    Bitboard, Board, FenError, GameSpec, Outcome, Payoff, Piece, Scores, Searchable, Seat, Seating,
    Square, did_you_mean,
};

/// The text of a pass.
pub const PASS: &str = "0000";

/// Who decides the next ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Player(Seat),
    /// A throw of dice: each move is an outcome, weighted by [`Game::weight`].
    Chance,
}

/// What search needs to know of a game.
///
/// Nothing here implies that players alternate: [`Game::actor`] is asked at every ply, so a player
/// may move twice running. A pass is a move like any other.
pub trait Game: Sync {
    type Position: Clone + PartialEq + Send + Sync;
    type Move: Copy + Eq + Debug + Send + Sync;

    fn seating(&self) -> Seating;

    /// The initial position. A game with a shuffled array draws it from `random`.
    fn start(&self, random: &mut Random) -> Self::Position;

    fn actor(&self, position: &Self::Position) -> Actor;

    /// Appends the legal moves, in an order that depends on the position alone. There are none
    /// once a rule has ended the game; draws by repetition, move count or lack of material are
    /// left to [`Game::outcome`].
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    /// How many moves [`Game::moves`] gives. `scratch` is empty, and may be left in any state.
    fn count_moves(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> usize {
        self.moves(position, scratch);
        scratch.len()
    }

    /// The relative likelihood of one outcome of a chance ply.
    fn weight(&self, _position: &Self::Position, _outcome: Self::Move) -> f32 {
        1.0
    }

    /// The position after a legal move.
    fn advance(&self, position: &mut Self::Position, mv: Self::Move);

    /// [`Game::advance`] on a copy.
    #[inline(always)]
    fn play(&self, position: &Self::Position, mv: Self::Move) -> Self::Position {
        let mut next = position.clone();
        self.advance(&mut next, mv);
        next
    }

    /// [`Game::play`] into `next`, which is any position of this game. A family may then copy only
    /// what its positions can differ in.
    #[inline(always)]
    fn play_into(&self, position: &Self::Position, mv: Self::Move, next: &mut Self::Position) {
        next.clone_from(position);
        self.advance(next, mv);
    }

    /// A hash that is equal for positions that count as repetitions of each other.
    fn key(&self, position: &Self::Position) -> u64;

    /// The result, if the game is over. `history` holds the keys of all earlier positions, oldest
    /// first. Where this is `None`, there is at least one move.
    fn outcome(&self, position: &Self::Position, history: &[u64]) -> Option<Outcome>;
}

/// A game with pieces on a board, and a text for its positions and moves.
pub trait BoardGame: Searchable {
    fn spec(&self) -> &GameSpec;

    fn board<'a>(&self, position: &'a Self::Position) -> &'a Board;

    /// What scores stand for, unless they are wins, draws and losses.
    fn payoff(&self) -> Option<Payoff> {
        None
    }

    /// In a game that pays as it goes, the scores if it stopped here.
    fn banked(&self, _position: &Self::Position) -> Option<Scores> {
        None
    }

    /// The pieces that the players hold off the board.
    fn in_hand<'a>(&'a self, _position: &'a Self::Position) -> impl Iterator<Item = Piece> {
        std::iter::empty()
    }

    /// Where `piece` could be dropped, were it in hand.
    fn drop_squares(&self, _piece: Piece) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Each capture that `piece` could start from `from`, on any board: the victim's square, and
    /// the one that it lands on.
    fn captures_from(&self, piece: Piece, from: Square) -> Vec<(Square, Square)>;

    /// Where one hop of `piece` from `from` could end, on any board.
    fn hops_from(&self, _piece: Piece, _from: Square) -> Bitboard {
        Bitboard::EMPTY
    }

    /// The pawns that no friend could recapture on, in a game where that is how pieces protect.
    fn unprotected_pawns(&self, _board: &Board) -> Option<Bitboard> {
        None
    }

    /// An initial position with these pieces in place of the array, if that is legal and has no win
    /// in one by taking a royal piece.
    fn start_with(&self, board: Board) -> Option<Self::Position>;

    /// An initial position with the next player to move instead, if that is legal and the first turn
    /// has no rule of its own.
    fn handed_over(&self, start: &Self::Position) -> Option<Self::Position>;

    /// Each side's shuffled squares, in a game that shuffles the two arrays separately.
    fn set_up_squares(&self) -> Option<&[Vec<Square>; 2]> {
        None
    }

    /// A start that is part of the way to the goal, for a game whose goal unskilled play would
    /// never reach. The game may already be over there.
    fn head_start(&self, _random: &mut Random) -> Option<Self::Position> {
        None
    }

    /// In a race, scores that say who is nearer to the goal, and by how much.
    fn standing(&self, _position: &Self::Position) -> Option<Scores> {
        None
    }

    /// Whether the mover has a piece attacked that it may not leave so.
    fn is_check(&self, _position: &Self::Position) -> bool {
        false
    }

    fn move_number(&self, position: &Self::Position) -> u16;

    /// The number that move text uses for a square, in a game that numbers them.
    fn square_number(&self, _square: Square) -> Option<u8> {
        None
    }

    fn fen(&self, position: &Self::Position) -> String;

    fn parse_fen(&self, fen: &str) -> Result<Self::Position, FenError>;

    /// The text of a legal move, unlike that of any other move in the position.
    fn move_text(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// The squares that a player points at to make a legal move, in order.
    fn squares_of(&self, position: &Self::Position, mv: Self::Move) -> Vec<Square> {
        let (text, geometry) = (self.move_text(position, mv), self.spec().geometry);
        let squares = |text: &str| -> Vec<_> {
            text.char_indices()
                .filter_map(|(at, _)| Some(geometry.read_square(&text[at..])?.0))
                .collect()
        };
        // A wall is written after a comma, as if it came from where the piece landed.
        let (own, wall) = text.split_once(',').unwrap_or((&text, ""));
        squares(own).into_iter().chain(squares(wall).pop()).collect()
    }

    /// Whether king and partners castle from wherever they start, as in Chess960.
    fn castles_anywhere(&self) -> bool {
        false
    }

    /// The same as [`Self::move_text`] for a GUI, which says whether it wants castling as the king moving `onto_partner`.
    fn uci_text(&self, position: &Self::Position, mv: Self::Move, _onto_partner: bool) -> String {
        self.move_text(position, mv)
    }

    /// The texts of all of a position's `legal` moves.
    fn move_texts(&self, position: &Self::Position, legal: &[Self::Move]) -> Vec<String> {
        legal.iter().map(|&mv| self.move_text(position, mv)).collect()
    }

    /// The one move in `legal`, the position's moves, that `text` stands for.
    fn find_move(
        &self,
        position: &Self::Position,
        legal: &[Self::Move],
        text: &str,
    ) -> Result<Self::Move, MoveError>;
}

/// Why a text is not a move in some position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("`{text}` is not a move on this board: write it like `{example}`")]
    Unreadable { text: String, example: String },
    #[error("`{text}` is not legal here: {cause}{hint}")]
    Illegal { text: String, cause: String, hint: String },
    #[error("`{text}` could mean {}", .options.join(" or "))]
    Ambiguous { text: String, options: Vec<String> },
    #[error("`{text}` comes after the end of the game ({ending})")]
    GameOver { text: String, ending: &'static str },
}

impl MoveError {
    /// An illegal move, with the nearest of the legal ones as a hint.
    pub fn illegal(text: &str, cause: String, legal: &[String]) -> Self {
        Self::Illegal { text: text.into(), cause, hint: did_you_mean(text, legal) }
    }

    pub(crate) fn needless_pass(legal: &[String]) -> Self {
        Self::illegal(PASS, "a player may pass only where that is all there is".into(), legal)
    }

    pub(crate) fn unreadable(text: &str, legal: &[String]) -> Self {
        let nearest =
            legal.iter().max_by(|a, b| strsim::jaro(text, a).total_cmp(&strsim::jaro(text, b)));
        Self::Unreadable { text: text.into(), example: nearest.map_or("e2e4", |mv| mv).into() }
    }
}

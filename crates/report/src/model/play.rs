//! What the games were like.

use dasapada_measure::Estimate;
use serde::Serialize;

use super::Picture;

/// From the balance games at the weakest budget.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Play {
    /// The commonest first.
    pub endings: Vec<EndingRow>,
    /// The plies within which a tenth, half and nine tenths of the games were over.
    pub length_deciles: [usize; 3],
    pub lengths: Vec<LengthBin>,
    /// The legal moves that a player has.
    pub branching: Option<Estimate>,
    pub openings: Vec<Variety>,
    /// The best first.
    pub first_moves: Vec<FirstMove>,
    pub activity: Vec<Activity>,
    pub idle_pieces: Vec<IdlePiece>,
    pub forced_wins: Vec<ForcedWin>,
    /// Whether the solver has proven a draw from the initial position.
    pub forced_draw: bool,
    /// The positions that it visited in search of a proof.
    pub forced_win_sims: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct EndingRow {
    pub ending: String,
    pub games: usize,
    pub share: Option<Estimate>,
    /// How many of them each side won.
    pub wins: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LengthBin {
    /// The least and the most plies.
    pub plies: [usize; 2],
    pub games: usize,
}

/// How many different positions the games had reached.
#[derive(Clone, Debug, Serialize)]
pub struct Variety {
    pub ply: usize,
    pub positions: usize,
    /// So many equally likely positions would vary as much.
    pub effective: f64,
    /// The same without the extra noise, in fewer games.
    pub effective_low_noise: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FirstMove {
    #[serde(rename = "move")]
    pub text: String,
    pub games: usize,
    /// The mover's.
    pub score: Estimate,
    pub payoff: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Activity {
    pub letter: char,
    /// The moves of this type in a game, for each that the game starts with.
    pub moves_each: Option<Estimate>,
    /// The share of those that never leave their square.
    pub never_moves: Option<Estimate>,
}

/// A piece of the array that stays at home in most games.
#[derive(Clone, Debug, Serialize)]
pub struct IdlePiece {
    pub seat: usize,
    pub letter: char,
    pub square: String,
    pub never_moves: Estimate,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ForcedWin {
    /// The first position, in a game that has several.
    pub set_up: Option<String>,
    /// The moves that lead to the won position.
    pub after: Vec<String>,
    pub seat: usize,
    pub line: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TypicalGame {
    pub sims: u32,
    pub search: String,
    pub start: String,
    pub moves: Vec<String>,
    pub ending: String,
    /// `None` for a draw, or a solitaire.
    pub winner: Option<usize>,
    /// For each position, the last too, the score or payoff that the network expects for each side.
    pub evaluations: Vec<Vec<f64>>,
    /// For each position. The start and the moves imply them.
    #[serde(skip)]
    pub frames: Vec<Frame>,
    #[serde(skip)]
    pub last: Picture,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// The move that led here, as a record has it.
    pub written: String,
    /// The first field of its FEN.
    pub placement: String,
    pub hands: String,
}

//! A position of any family of games, in text.

mod outcome;
mod played;
mod proof;
mod solve;

use std::any::Any;
use std::sync::Arc;

use dasapada_campaign::{Monitor, describe, picture};
use dasapada_formats::pgn::{Recordable, first_position};
use dasapada_net::Encode;
use dasapada_report::printable;
use dasapada_rules::random::{shown_start, stream, throw};
use dasapada_rules::{self as rules, Actor, BoardGame, Game as _, GameState, with_game};

use crate::diagram::{Look, diagram, verdict};
use crate::{Error, Game};
pub use outcome::Outcome;
pub(crate) use played::history;
pub use proof::Proof;
pub use solve::Solution;

/// Perft looks whether it is cancelled before it counts a tree that may be this deep and this large, which
/// takes about a second.
const UNBROKEN_DEPTH: usize = 4;
const UNBROKEN_LEAVES: usize = 50_000_000;

/// A position, with the history that rules about repetition need. It never changes: a move gives
/// another. Positions and moves are in the text that `docs/formats.md` describes.
///
/// ```
/// use dasapada::{Game, Monitor};
///
/// let start = Game::load("chess")?.start();
/// assert_eq!(start.moves().len(), 20);
/// assert_eq!(start.perft(3, &Monitor::default())?, 8902);
/// let mate = start.play("f2f3")?.play("e7e5")?.play("g2g4")?.play("d8h4")?;
/// assert_eq!(mate.outcome().and_then(|outcome| outcome.scores), Some(vec![0.0, 1.0]));
/// # Ok::<(), dasapada::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    game: Game,
    /// Its type depends on the game's family.
    position: Arc<dyn Any + Send + Sync>,
    history: Vec<u64>,
}

impl Game {
    /// The initial position. Of a shuffled game's many, it is always the same one.
    pub fn start(&self) -> Position {
        with_game!(&self.0.rules, game => Position::new(self, &GameState::new(game, shown_start(game))))
    }

    /// The initial position that `seed` draws, which matters only in a game with a shuffled array.
    pub fn shuffled_start(&self, seed: u64) -> Position {
        with_game!(&self.0.rules, game => Position::new(self, &GameState::new(game, game.start(&mut stream(seed, "play", 0)))))
    }

    /// The position after `moves` from a `fen`, which may be `start`.
    ///
    /// # Errors
    /// If that is no position of this game, or a move is not legal.
    pub fn position(&self, fen: &str, moves: &[&str]) -> Result<Position, Error> {
        with_game!(&self.0.rules, game => {
            let start = match fen.trim() {
                "start" | "startpos" => shown_start(game),
                _ => first_position(game, fen, moves.first().copied()).map_err(|cause| Error::of_argument("fen", cause))?,
            };
            let mut line = GameState::new(game, start);
            for (number, text) in (1..).zip(moves) {
                let wrong = |cause| Error::of_argument("moves", format!("move {number}: {cause}"));
                line.play_text(text).map_err(wrong)?;
            }
            Ok(Position::new(self, &line))
        })
    }
}

/// Evaluates an expression with `$line` bound to a position's state in its own family's types.
macro_rules! with_line {
    ($position:expr, $line:pat => $body:expr) => {
        with_game!(&$position.game.0.rules, game => {
            let $line = $position.line(game);
            $body
        })
    };
}

impl Position {
    pub(crate) fn new<G: BoardGame<Position: 'static>>(game: &Game, line: &GameState<G>) -> Self {
        Self {
            game: game.clone(),
            position: Arc::new(line.position().clone()),
            history: line.history().into(),
        }
    }

    /// `game` is the one in `self.game`.
    pub(crate) fn line<'g, G: BoardGame<Position: 'static>>(
        &self,
        game: &'g G,
    ) -> GameState<'g, G> {
        let position: &G::Position =
            self.position.downcast_ref().expect("the position is this game's");
        GameState::with_history(game, position.clone(), self.history.clone())
    }

    /// Its game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The seat that is to move, or to throw.
    pub fn mover(&self) -> usize {
        with_line!(self, line => line.game().viewer(line.position()).index())
    }

    /// The throw of the dice that `seed` gives, if a throw is what comes next.
    pub fn throw(&self, seed: u64) -> Option<String> {
        with_line!(self, line => throw(&line, &mut stream(seed, "throw", 0)).map(|it| line.game().move_text(line.position(), it)))
    }

    /// The board as an SVG image that stands alone. Its look may change.
    pub fn svg(&self) -> String {
        let picture = with_line!(self, line => picture(line.game().spec(), line.game().board(line.position())));
        describe(&self.game.0).image(&picture, &self.fen())
    }

    /// The position as text.
    pub fn fen(&self) -> String {
        with_line!(self, line => line.game().fen(line.position()))
    }

    /// The legal moves, or the throws of the dice. There are none once the game is over.
    pub fn moves(&self) -> Vec<String> {
        with_line!(self, line => line.game().move_texts(line.position(), &line.moves()))
    }

    /// The position after a move, which may also be written as PGN or PDN has it.
    ///
    /// # Errors
    /// If it is not legal, or the game is over.
    pub fn play(&self, text: &str) -> Result<Self, Error> {
        with_line!(self, mut line => {
            if let Err(error) = line.play_text(text) {
                let recorded = line.game().find_recorded(line.position(), &line.moves(), text);
                line.play(recorded.map_err(|_| Error::new(error))?);
            }
            Ok(Self::new(&self.game, &line))
        })
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let (outcome, seating) =
            (with_line!(self, line => line.outcome())?, self.game.0.rules.spec().seats.seating);
        Some(Outcome {
            ending: outcome.ending.name(),
            scores: outcome.result().ok().map(|it| it.of(seating).into()),
        })
    }

    /// The object that `docs/formats.md` describes for `show`.
    ///
    /// # Errors
    /// If the position has too many chains of captures to search.
    pub fn json(&self) -> Result<String, Error> {
        with_line!(self, line => line.outcome())
            .map(rules::Outcome::result)
            .transpose()
            .map_err(Error::new)?;
        let (ending, scores) = self.outcome().map(|it| (it.ending, it.scores)).unzip();
        let scores = scores.flatten();
        let mut json = serde_json::json!({ "fen": self.fen(), "moves": self.moves(), "scores": scores, "ending": ending });
        if let Some(payoff) = with_game!(&self.game.0.rules, game => game.payoff()) {
            json["payoffs"] = scores
                .map(|it| it.into_iter().map(|score| payoff.of(score)).collect::<Vec<_>>())
                .into();
        }
        Ok(json.to_string())
    }

    /// The board, for people to read. Its look may change.
    pub fn diagram(&self) -> String {
        with_line!(self, line => diagram(line.game(), line.game().board(line.position()), Look::default()))
    }

    /// The board, the FEN, and the legal moves or the result, for people to read.
    ///
    /// # Errors
    /// As for [`json`](Self::json).
    pub fn summary(&self) -> Result<String, Error> {
        let moves = self.moves();
        let state = with_line!(self, line => match (line.outcome(), line.game().actor(line.position())) {
            (Some(outcome), _) => outcome.result().map(|_| verdict(line.game(), outcome)).map_err(Error::new)?,
            (None, Actor::Player(seat)) => {
                format!("{} to move ({}): {}", self.game.seats()[seat.index()], moves.len(), moves.join(" "))
            }
            (None, Actor::Chance) => format!("The dice decide: {}", moves.join(" ")),
        });
        Ok(printable(&format!("{}\n{}\n{state}\n", self.diagram(), self.fen())))
    }

    /// Counts the sequences of exactly `depth` plies, on one thread and without a hash table.
    ///
    /// # Errors
    /// If it is cancelled, or meets a position with too many chains of captures.
    pub fn perft(&self, depth: usize, monitor: &Monitor) -> Result<u64, Error> {
        with_line!(self, line => perft(line.game(), line.position(), depth, monitor))
    }

    /// The same for each first move, which `depth` counts.
    ///
    /// # Errors
    /// As for [`perft`](Self::perft).
    pub fn divide(&self, depth: usize, monitor: &Monitor) -> Result<Vec<(String, u64)>, Error> {
        with_line!(self, line => {
            let counts = divide(line.game(), line.position(), depth.max(1), monitor)?;
            let (moves, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
            Ok(line.game().move_texts(line.position(), &moves).into_iter().zip(counts).collect())
        })
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Position").field(&self.game).field(&self.fen()).finish()
    }
}

fn perft<G: rules::Game>(
    game: &G,
    position: &G::Position,
    depth: usize,
    monitor: &Monitor,
) -> Result<u64, Error> {
    monitor.check()?;
    let leaves = || game.count_moves(position, &mut Vec::new()).saturating_pow(depth as u32);
    match depth {
        ..=UNBROKEN_DEPTH if depth < 2 || leaves() <= UNBROKEN_LEAVES => {
            rules::perft(game, position, depth).map_err(Error::new)
        }
        _ => Ok(divide(game, position, depth, monitor)?.iter().map(|(_, count)| count).sum()),
    }
}

fn divide<G: rules::Game>(
    game: &G,
    position: &G::Position,
    depth: usize,
    monitor: &Monitor,
) -> Result<Vec<(G::Move, u64)>, Error> {
    let moves = rules::divide(game, position, 1).map_err(Error::new)?.into_iter();
    moves
        .map(|(mv, _)| Ok((mv, perft(game, &game.play(position, mv), depth - 1, monitor)?)))
        .collect()
}

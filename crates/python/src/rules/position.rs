//! A position, with the moves that led to it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use dasapada::front::Line;
use pyo3::prelude::*;

use super::Game;
use crate::watch::{self, Raise, watch, within};

/// It never changes: a move gives another. Two are equal if their rules, FEN and result are.
#[pyclass(frozen, module = "dasapada")]
pub struct Position {
    pub inner: dasapada::Position,
    /// The first position, as FEN.
    start: Arc<str>,
    /// One move to a line, which is quicker to copy than a list.
    played: String,
}

impl From<dasapada::Position> for Position {
    fn from(inner: dasapada::Position) -> Self {
        Self { start: inner.fen().into(), played: String::new(), inner }
    }
}

impl Position {
    pub fn reached(inner: dasapada::Position, start: &str, moves: &[String]) -> Self {
        Self {
            inner,
            start: start.into(),
            played: moves.iter().flat_map(|text| [text, "\n"]).collect(),
        }
    }

    fn line(&self) -> Line {
        Line {
            start: self.start.to_string(),
            moves: self.played.lines().map(String::from).collect(),
        }
    }
}

#[pymethods]
impl Position {
    #[getter]
    fn game(&self) -> Game {
        Game(self.inner.game().clone())
    }

    #[getter]
    fn fen(&self) -> String {
        self.inner.fen()
    }

    /// The legal moves, or the throws of the dice. There are none once the game is over.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.inner.moves()
    }

    /// The seat that is to move, or to throw.
    #[getter]
    fn mover(&self) -> usize {
        self.inner.mover()
    }

    /// Each seat's, from 0 to 1, or None while the game is in play.
    #[getter]
    fn scores(&self) -> Option<Vec<f32>> {
        self.inner.outcome()?.scores
    }

    /// The rule that ended the game, or None.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        Some(self.inner.outcome()?.ending)
    }

    /// The moves that led here.
    #[getter]
    fn played(&self) -> PyResult<Vec<String>> {
        self.line().texts(self.inner.game()).raise()
    }

    /// The position after a move, which may also be written as PGN or PDN has it.
    #[pyo3(signature = (r#move))]
    pub fn play(&self, r#move: &str) -> PyResult<Self> {
        let text = r#move.trim();
        Ok(Self {
            inner: self.inner.play(text).raise()?,
            start: self.start.clone(),
            played: [&self.played, text, "\n"].concat(),
        })
    }

    /// The throw that `seed` gives, if dice are to be thrown. Some are likelier than others.
    fn throw(&self, seed: i128) -> PyResult<Option<String>> {
        Ok(self.inner.throw(watch::seed(seed)?))
    }

    /// Counts the sequences of exactly `depth` plies.
    fn perft(&self, py: Python, depth: i128) -> PyResult<u64> {
        let depth = within("depth", depth, 0..=64)?;
        watch(py, None, |monitor| self.inner.perft(depth, &monitor))
    }

    /// The game so far, in PGN or PDN. `players` are names, by seat.
    #[pyo3(signature = (players = Vec::new()))]
    fn record(&self, players: Vec<String>) -> PyResult<String> {
        self.inner.game().record(&self.start, &self.line().moves, &players).raise()
    }

    fn _repr_svg_(&self) -> String {
        self.inner.svg()
    }

    fn __str__(&self) -> String {
        self.inner.diagram()
    }

    fn __repr__(&self) -> String {
        format!("<Position of {}: {}>", self.inner.game().id(), self.inner.fen())
    }

    fn __eq__(&self, other: &Self) -> bool {
        let (a, b) = (&self.inner, &other.inner);
        a.fen() == b.fen() && a.outcome() == b.outcome() && a.game().has_rules_of(b.game())
    }

    pub fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.inner.fen().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (restore, Line { start, moves }) =
            (py.import("dasapada._native")?.getattr("restore")?, self.line());
        Ok((restore, (self.game(), start, moves)).into_pyobject(py)?.into_any())
    }
}

/// Reads a pickle. The moves are played again, as repetitions depend on them.
#[pyfunction]
pub fn restore(game: &Game, start: String, moves: Vec<String>) -> PyResult<Position> {
    let line = Line { start, moves };
    Ok(Position::reached(line.position(&game.0).raise()?, &line.start, &line.moves))
}

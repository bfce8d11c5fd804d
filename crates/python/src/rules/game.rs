//! A game's rules.

use std::path::PathBuf;

use dasapada::GameFile;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use super::Position;
use crate::watch::{self, Raise, watch};

/// The rules of a game: a built-in id, the path of a definition, or `FILE.ini:SECTION`.
#[pyclass(frozen, module = "dasapada")]
pub struct Game(pub dasapada::Game);

type Record = (Tags, Position);

/// A dictionary, in the order of the file.
struct Tags(Vec<(String, String)>);

impl<'py> IntoPyObject<'py> for Tags {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.0.into_py_dict(py)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(name: PathBuf) -> PyResult<Self> {
        dasapada::Game::load(&name.to_string_lossy()).map(Self).raise()
    }

    /// Reads a definition from its text.
    #[classmethod]
    #[pyo3(signature = (text, id = "game"))]
    fn from_toml(_: &Bound<PyType>, text: &str, id: &str) -> PyResult<Self> {
        dasapada::Game::from_toml(id, text).map(Self).raise()
    }

    /// Reads a section of the text of a `variants.ini`, or else its last.
    #[classmethod]
    #[pyo3(signature = (text, section = None))]
    fn from_ini(_: &Bound<PyType>, text: &str, section: Option<&str>) -> PyResult<Self> {
        dasapada::Game::from_ini(text, section).map(Self).raise()
    }

    #[getter]
    fn id(&self) -> &str {
        self.0.id()
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The players' names, in the order of every list of scores.
    #[getter]
    fn seats(&self) -> Vec<String> {
        self.0.seats()
    }

    /// The initial position. A `seed` draws one of a shuffled array's.
    #[pyo3(signature = (seed = None))]
    fn start(&self, seed: Option<i128>) -> PyResult<Position> {
        let seed = seed.map(watch::seed).transpose()?;
        Ok(seed.map_or_else(|| self.0.start(), |seed| self.0.shuffled_start(seed)).into())
    }

    /// The position after `moves` from a FEN.
    #[pyo3(signature = (fen, moves = Vec::new()))]
    fn position(&self, fen: &str, moves: Vec<String>) -> PyResult<Position> {
        let start = Position::from(self.0.position(fen, &[]).raise()?);
        moves.iter().try_fold(start, |position, text| position.play(text))
    }

    /// The games in a PGN or PDN file, each as its tags and its last position.
    fn read_games(&self, py: Python, path: PathBuf) -> PyResult<Vec<Record>> {
        watch(py, None, |monitor| records(&GameFile::read(path, Some(self.0.clone()))?, &monitor))
    }

    /// The same for such a file's text.
    fn parse_games(&self, py: Python, text: &str) -> PyResult<Vec<Record>> {
        watch(py, None, |monitor| {
            records(&GameFile::parse("the text", text, self.0.clone())?, &monitor)
        })
    }

    /// The rules in words, with each piece's moves and a second of random play.
    fn check(&self, py: Python) -> PyResult<String> {
        watch(py, None, |monitor| Ok(self.0.check(None, &monitor)?.summary))
    }

    /// The rules as a definition that stands alone.
    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// The rules as a section of a `variants.ini`.
    fn to_ini(&self) -> PyResult<String> {
        Ok(self.0.to_ini().raise()?.text)
    }

    fn _repr_svg_(&self) -> String {
        self.0.start().svg()
    }

    fn __repr__(&self) -> String {
        format!("<Game {}>", self.0.id())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.has_rules_of(&other.0)
    }

    fn __hash__(&self) -> u64 {
        Position::from(self.0.start()).__hash__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let class = py.get_type::<Self>();
        let parts = match self.0.is_built_in() {
            true => (class, (self.0.id(),)).into_pyobject(py)?,
            false => {
                (class.getattr("from_toml")?, (self.0.to_toml(), self.0.id())).into_pyobject(py)?
            }
        };
        Ok(parts.into_any())
    }
}

fn records(file: &GameFile, monitor: &dasapada::Monitor) -> Result<Vec<Record>, dasapada::Error> {
    let record = |replay: Result<dasapada::Replay, _>| {
        monitor.check()?;
        let replay = replay?;
        // After a null move or a set-up, no list of moves leads to the position.
        let position = match replay.start() {
            Ok(start) => Position::reached(replay.position.clone(), start, &replay.played),
            Err(_) => replay.position.into(),
        };
        Ok((Tags(replay.tags), position))
    };
    file.replay(.., usize::MAX).map(record).collect()
}

/// The ids of the built-in games that have all of `words` in a name, the inventor or the family.
#[pyfunction]
#[pyo3(signature = (words = ""))]
pub fn games(words: &str) -> PyResult<Vec<String>> {
    Ok(dasapada::Game::search(words, None).raise()?.into_iter().map(|game| game.id).collect())
}

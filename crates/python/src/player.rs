//! A learned player.

use std::path::PathBuf;
use std::time::Duration;

use dasapada::Limit;
use pyo3::prelude::*;

use crate::rules::{Game, Position};
use crate::watch::{Raise, watch, within};

#[pyclass(frozen, module = "dasapada._native")]
pub struct Player(dasapada::Player);

/// The moves, the mover's score, the plies to a proven end, the depth and the nodes.
type Variation = (Vec<String>, f32, Option<u32>, u32, u64);

/// Simulations, or else a time.
pub fn limit(sims: Option<i128>, milliseconds: Option<i128>) -> PyResult<Option<Limit>> {
    Ok(match (sims, milliseconds) {
        (Some(_), Some(_)) => return Err("give `sims` or a time for a move, not both").raise(),
        (Some(sims), _) => Some(Limit::Simulations(within("sims", sims, 1..=300_000)?)),
        (_, Some(time)) => Some(Limit::Time(Duration::from_millis(within(
            "a move's milliseconds",
            time,
            1..=86_400_000,
        )?))),
        _ => None,
    })
}

#[pymethods]
impl Player {
    #[new]
    fn new(py: Python, name: PathBuf) -> PyResult<Self> {
        py.detach(|| dasapada::Player::open(name)).map(Self).raise()
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    fn evaluate(&self, position: &Position) -> PyResult<Vec<f32>> {
        self.0.evaluate(&position.inner).raise()
    }

    fn policy(&self, position: &Position) -> PyResult<Vec<(String, f32)>> {
        self.0.policy(&position.inner).raise()
    }

    fn analyse(
        &self,
        py: Python,
        position: &Position,
        sims: Option<i128>,
        milliseconds: Option<i128>,
        lines: i128,
    ) -> PyResult<Vec<Variation>> {
        let limit = limit(sims, milliseconds)?.unwrap_or(Limit::Time(Duration::from_secs(1)));
        let lines = within("lines", lines, 1..=256)?;
        let found =
            watch(py, None, |monitor| self.0.analyse(&position.inner, limit, lines, &monitor))?;
        Ok(found
            .into_iter()
            .map(|it| (it.principal_variation, it.score, it.plies_left, it.depth, it.nodes))
            .collect())
    }
}

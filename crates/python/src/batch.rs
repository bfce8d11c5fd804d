//! Many games at once. Arrays cross as bytes, so the module needs no NumPy.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::rules::{Game, Position};
use crate::watch::{self, Raise, within};

#[pyclass(module = "dasapada._native")]
pub struct Batch {
    inner: dasapada::Batch,
    size: usize,
}

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &Game,
        size: i128,
        most_plies: i128,
        restarts: bool,
        threads: i128,
    ) -> PyResult<Self> {
        let (size, most_plies) =
            (within("size", size, 1..=1 << 24)?, within("max_plies", most_plies, 2..=60_000)?);
        Ok(Self {
            inner: dasapada::Batch::new(
                &game.0,
                size,
                most_plies,
                restarts,
                watch::threads(threads)?,
            )
            .raise()?,
            size,
        })
    }

    #[getter]
    fn actions(&self) -> usize {
        self.inner.actions()
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.inner.shape().into()
    }

    fn reset(&mut self, py: Python, seed: i128) -> PyResult<()> {
        watch::seed(seed).map(|seed| py.detach(|| self.inner.reset(seed)))
    }

    /// Takes 64-bit actions. Gives four 32-bit rewards for each game, and a byte: 1 if it ended, 2 if it was stopped.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let action = |&bytes| {
            within(
                "actions",
                i64::from_ne_bytes(bytes).into(),
                0..=self.inner.actions() as i128 - 1,
            )
        };
        let actions = actions.as_chunks().0.iter().map(action).collect::<PyResult<Vec<usize>>>()?;
        let done = py.detach(|| self.inner.step(&actions)).raise()?;
        let rewards: Vec<_> =
            done.iter().flat_map(|it| it.rewards).flat_map(f32::to_ne_bytes).collect();
        let ends: Vec<_> =
            done.iter().map(|it| u8::from(it.terminated) + 2 * u8::from(it.truncated)).collect();
        Ok((PyByteArray::new(py, &rewards), PyByteArray::new(py, &ends)))
    }

    /// The observations, then the masks, then the movers.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        let [cells, actions] = [self.inner.shape().iter().product(), self.inner.actions()]
            .map(|each| each * self.size);
        PyByteArray::new_with(py, cells + actions + self.size, |bytes| {
            let (observations, rest) = bytes.split_at_mut(cells);
            let (masks, movers) = rest.split_at_mut(actions);
            py.detach(|| self.inner.observe(observations, masks));
            movers
                .iter_mut()
                .zip(self.inner.movers())
                .for_each(|(byte, mover)| *byte = mover as u8);
            Ok(())
        })
    }

    fn position(&self, index: i128) -> PyResult<Position> {
        let index = within("index", index, 0..=self.size as i128 - 1)?;
        let (start, moves) = self.inner.played(index);
        Ok(Position::reached(self.inner.position(index), &start, &moves))
    }

    fn moves(&self, index: i128) -> PyResult<Vec<(usize, String)>> {
        Ok(self.inner.moves(within("index", index, 0..=self.size as i128 - 1)?))
    }
}

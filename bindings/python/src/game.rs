//! A game that is pushed and popped. Its calls cross no JSON, so a training loop can afford them.

use arrange_line::api::DescribeResponse;
use arrange_line::{Cell, Ending, Numbering, Side};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::exceptions::raised;

/// A game in progress, from `Solver.game`. The solver's calls take it in place of `moves`.
#[pyclass(module = "arrange_line")]
#[derive(Clone)]
pub struct Game(pub DescribeResponse);

#[pymethods]
impl Game {
    /// Plays a cell, given by its number or as text such as "b2". An illegal move changes nothing.
    fn push(&mut self, cell: &Bound<PyAny>) -> PyResult<()> {
        let DescribeResponse { game, numbering, .. } = &mut self.0;
        let text = if cell.is_instance_of::<PyString>() {
            cell.extract()?
        } else {
            let number: i128 = cell.extract()?;
            let first = usize::from(*numbering == Numbering::FromOne);
            let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(first));
            if index.and_then(Cell::from_index).is_some_and(|cell| game.play(cell).is_ok()) {
                return Ok(());
            }
            // The reader of text says why the move is illegal.
            number.to_string()
        };
        let legal = numbering.read_move(game, &text).map_err(|why| raised(cell.py(), why))?;
        game.play(legal).map_err(|why| PyValueError::new_err(why.to_string()))
    }

    /// Takes back the last move, and returns its cell.
    fn pop(&mut self) -> PyResult<usize> {
        let cell =
            self.0.game.undo().ok_or_else(|| PyIndexError::new_err("no move to take back"))?;
        Ok(self.0.numbering.number(cell))
    }

    /// A game of its own, with the same history.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The legal moves, ascending. There are none once the game is over.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.numbers(py, &self.0.game.legal_moves())
    }

    /// The moves since the position that the game started from.
    #[getter]
    fn played<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.numbers(py, self.0.game.moves())
    }

    /// X's marks, oldest first.
    #[getter]
    fn x<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.numbers(py, &self.0.game.queue(Side::X))
    }

    /// O's marks, oldest first.
    #[getter]
    fn o<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.numbers(py, &self.0.game.queue(Side::O))
    }

    /// The side to move: "x" or "o".
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.game.position().turn().name()
    }

    /// The side that has made a line, or None.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.game.winner().map(Side::name)
    }

    /// "line", "repetition", "max-plies" or "full-board", or None while the game goes on.
    #[getter]
    fn ended_by(&self) -> Option<&'static str> {
        self.0.game.ending().map(Ending::name)
    }

    /// The JSON that `Solver.describe` reads.
    fn _description(&self) -> String {
        serde_json::to_string(&self.0).expect("it is plain data")
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let restore = py.import("arrange_line._solver")?.getattr("restore_game")?;
        Ok((restore, (self._description(),)))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<Game x={} o={} turn='{}'>", self.x(py)?, self.o(py)?, self.turn()))
    }
}

impl Game {
    fn numbers<'py>(&self, py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, cells.iter().map(|&cell| self.0.numbering.number(cell)))
    }
}

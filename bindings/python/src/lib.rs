//! The engine as a Python extension module. `python/arrange_line/` wraps it for Python's users.
//!
//! Settings, requests and answers cross the boundary as JSON text, and arrays as their bytes.

mod exceptions;
mod game;
mod worker;

use std::path::PathBuf;

use arrange_line::api::{JsonSession, Options, PositionBatch, TableFolder, ValueArrays};
use arrange_line::{Side, Table};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::exceptions::raised;
use crate::game::Game;
use crate::worker::Worker;

type Bytes<'py> = Bound<'py, PyByteArray>;

#[derive(FromPyObject)]
enum TableSource<'py> {
    Contents(Bound<'py, PyBytes>),
    Path(PathBuf),
}

/// One set of rules, and whatever has been worked out about them.
#[pyclass(frozen, module = "arrange_line._engine")]
struct Engine {
    session: JsonSession,
    worker: Worker,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python,
        settings: &str,
        table: Option<TableSource>,
        threads: usize,
        tables: Option<PathBuf>,
    ) -> PyResult<Self> {
        let table = table.map(|source| match source {
            TableSource::Contents(bytes) => Table::from_bytes(bytes.as_bytes().to_vec()),
            TableSource::Path(path) => py.detach(|| Table::open(path)),
        });
        let table = table.transpose().map_err(|error| raised(py, error.into()))?;
        let session = JsonSession::new(settings, table, Options::default());
        let session = session.map_err(|problem| raised(py, problem))?;
        let session = session.keeping_tables_in(tables.map(TableFolder::new));
        Ok(Self { session, worker: Worker::new(threads) })
    }

    /// Whether a call is at work, and so may hold a lock.
    fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// The file of the table that is held, if there is one.
    fn table_bytes<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let Some(table) = self.session.session().held_table() else { return Ok(None) };
        let bytes = self.worker.run(py, |control| Ok(table.to_bytes(control)?))?;
        Ok(Some(PyBytes::new(py, &bytes)))
    }

    /// Takes the bytes of another engine's table, unless they are unusable.
    fn offer_table(&self, bytes: &[u8]) {
        if let Ok(table) = Table::from_bytes(bytes.to_vec()) {
            self.session.session().offer_table(table);
        }
    }

    fn analyze(&self, py: Python, request: &str) -> PyResult<String> {
        self.worker.run(py, |control| self.session.analyze(request, control))
    }

    fn choose(&self, py: Python, request: &str) -> PyResult<String> {
        self.worker.run(py, |control| self.session.choose(request, control))
    }

    fn game(&self, py: Python, request: &str) -> PyResult<Game> {
        self.session.game(request).map(Game).map_err(|problem| raised(py, problem))
    }

    fn solve(&self, py: Python, request: &str, out: Option<PathBuf>) -> PyResult<String> {
        self.worker.run(py, |control| self.session.solve(request, out, control))
    }

    /// The results and the plies of each position or, with `of_moves`, of each move.
    fn values<'py>(
        &self,
        py: Python<'py>,
        x: &[u8],
        o: &[u8],
        is_o_to_move: &[u8],
        of_moves: bool,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let signed = |bytes| bytemuck::cast_slice(bytes).to_vec();
        let turns = is_o_to_move.iter().map(|&is_o| if is_o == 0 { Side::X } else { Side::O });
        let numbering = self.session.numbering();
        let batch = PositionBatch::new(signed(x), signed(o), turns.collect(), numbering)
            .ok_or_else(|| PyValueError::new_err("x, o and turn differ in length"))?;
        let session = self.session.session();
        let ValueArrays { results, plies, .. } = self.worker.run(py, |control| {
            if of_moves {
                session.move_values(&batch, control)
            } else {
                session.values(&batch, control)
            }
        })?;
        Ok((as_bytes(py, &results), as_bytes(py, &plies)))
    }

    /// The arguments of `values` for a sample.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        request: &str,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let batch = self.worker.run(py, |control| self.session.sample(request, control))?;
        let is_o_to_move: Vec<bool> = batch.turns.iter().map(|&turn| turn == Side::O).collect();
        Ok((as_bytes(py, &batch.x), as_bytes(py, &batch.o), as_bytes(py, &is_o_to_move)))
    }
}

fn as_bytes<'py>(py: Python<'py>, numbers: &[impl bytemuck::NoUninit]) -> Bytes<'py> {
    PyByteArray::new(py, bytemuck::cast_slice(numbers))
}

#[pymodule]
fn _engine(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Game>()?;
    module.add_class::<Engine>()
}

//! A solved game: where each value is kept, in memory and on disk, and how it is looked up.

mod census;
pub(crate) mod chunks;
pub(crate) mod diagram;
mod entry;
pub(crate) mod file;
mod folding;
mod index;
mod lane_set;
mod layers;
mod planes;
mod probe;
pub(crate) mod reachable;
pub(crate) mod row_layout;
mod rows;
mod shape;
mod shuffle;
pub(crate) mod vectors;
#[cfg(test)]
mod worked_example;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use census::Census;
pub(crate) use entry::{Code, CoreEntry};
pub(crate) use index::{CellList, Index, Sides};
pub(crate) use lane_set::{LaneSet, lane_after_removal, lane_before_removal};
pub(crate) use layers::Layers;
pub(crate) use planes::Planes;
pub(crate) use probe::{Reader, value_in_rows};
pub use reachable::Reachable;
pub(crate) use row_layout::RowLayout;
pub(crate) use rows::{RowBuffer, Rows, RowsMut};
pub(crate) use shape::{Contents, Shape, recent_moves};
pub(crate) use shuffle::shuffled;
pub use vectors::Kernel;

use self::diagram::Diagram;
use self::file::Container;
use crate::control::Control;
use crate::error::Error;
use crate::game::{Position, Rules, Value};
use crate::problem::Result;

/// The value of every position of one game. Threads may share it.
///
/// A [`Solver`](crate::Solver) makes one in memory, and [`Table::open`] reads one from a file.
pub struct Table {
    rules: Rules,
    /// Made on first use, because a diagram seldom needs it and a large board's is slow to make.
    shape: OnceLock<Shape>,
    pub(crate) census: Census,
    pub(crate) store: Store,
}

pub(crate) enum Store {
    Memory(Contents),
    File(file::TableFile),
    Diagram(Arc<Diagram>),
    DiagramFile(file::DiagramFile),
}

impl Table {
    pub(crate) fn new(rules: &Rules, shape: Shape, census: Census, store: Store) -> Self {
        Self { rules: rules.clone(), shape: shape.into(), census, store }
    }

    pub(crate) fn of_diagram(rules: &Rules, census: Census, store: Store) -> Self {
        Self { rules: rules.clone(), shape: OnceLock::new(), census, store }
    }

    /// Opens a table file of either format. Each look-up then reads and checks only the blocks that it needs.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(file::open_table(path.as_ref())?)
    }

    /// Like [`open`](Self::open), for the bytes of a table file that is already in memory.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(file::read_table(Container::new(Box::new(bytes), Path::new("the given table"))?)?)
    }

    /// The rules that the table solves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The value of a position without regard to history. An [`Analyst`](crate::Analyst) knows that.
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        position.check_fits(&self.rules)?;
        Ok(self.reader().value(position)?)
    }

    /// The census of the positions that hold all the marks kept. It is `None` where no mark vanishes,
    /// and where there are 2⁶⁴ such positions or more.
    pub fn full_positions(&self) -> Option<&Census> {
        let is_counted =
            !self.rules.marks_only_accumulate() && self.rules.has_countable_positions();
        is_counted.then_some(&self.census)
    }

    /// The number of nodes, if this table is a decision diagram.
    pub fn nodes(&self) -> Option<u64> {
        match &self.store {
            Store::Diagram(diagram) => Some(diagram.len()),
            Store::DiagramFile(file) => Some(file.len()),
            Store::Memory(_) | Store::File(_) => None,
        }
    }

    /// A win as long as any among the full positions, or among all where no mark vanishes.
    pub fn longest_win(&self) -> Result<Option<Position>, Error> {
        let Some(longest) = self.census.example else { return Ok(None) };
        let mut reader = self.reader();
        match reader.value(&longest)? {
            Value::Loss(_) => Ok(reader.best_child(&longest)?),
            _ => Ok(Some(longest)),
        }
    }

    /// Counts what play from the empty board reaches with X first. This scans the whole table, and
    /// refuses a diagram whose positions would take too long to list.
    pub fn reachable(&self, control: &dyn Control) -> Result<Reachable, Error> {
        Ok(reachable::count(self, control)?)
    }

    pub(crate) fn is_diagram(&self) -> bool {
        self.nodes().is_some()
    }

    /// Keeps the blocks that are cached of the table's file, if it has one, within `bytes`.
    pub(crate) fn cache_within(&self, bytes: u64) {
        match &self.store {
            Store::File(file) => file.shared.shrink_to(bytes),
            Store::DiagramFile(file) => file.shared.shrink_to(bytes),
            Store::Memory(_) | Store::Diagram(_) => {}
        }
    }

    /// The memory that the table takes, or that its cache may come to take.
    pub(crate) fn most_bytes(&self) -> u64 {
        match &self.store {
            Store::Memory(Contents { flat, planes }) => {
                flat.len() as u64 + planes.as_ref().map_or(0, |planes| planes.layout.bytes())
            }
            Store::File(file) => file.shared.most_bytes(),
            Store::Diagram(diagram) => diagram.bytes(),
            Store::DiagramFile(file) => file.shared.most_bytes(),
        }
    }

    /// How format 1 orders this game's positions.
    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| Shape::new(&self.rules))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.rules)
    }
}

//! Reads a diagram's nodes through the symmetries on the way to them.

use crate::game::{Cell, CellSet, Rules, Value};
use crate::table::diagram::{Diagram, Edge, Target};

/// Here an [`Edge`] carries all the symmetries so far as one.
pub(super) struct Viewer<'a> {
    pub diagram: &'a Diagram,
    pub rules: &'a Rules,
    /// `[a][b]` is the symmetry `a` and then `b`.
    chained: Vec<Vec<u8>>,
}

impl<'a> Viewer<'a> {
    pub fn new(diagram: &'a Diagram, rules: &'a Rules) -> Self {
        let all = &rules.board.symmetries;
        let chain = |a: &[u8; 64], b: &[u8; 64]| {
            let is_both = |both: &[u8; 64]| {
                (0..rules.cells()).all(|cell| both[cell] == b[usize::from(a[cell])])
            };
            all.iter().position(is_both).expect("two symmetries make a third") as u8
        };
        let chained = all.iter().map(|a| all.iter().map(|b| chain(a, b)).collect()).collect();
        Self { diagram, rules, chained }
    }

    pub fn chain(&self, first: u8, second: u8) -> u8 {
        self.chained[usize::from(first)][usize::from(second)]
    }

    pub fn inverse(&self, symmetry: u8) -> u8 {
        let chained = &self.chained[usize::from(symmetry)];
        chained.iter().position(|&both| both == 0).expect("a symmetry can be undone") as u8
    }

    pub fn image(&self, symmetry: u8, cell: Cell) -> Cell {
        Cell(self.rules.board.symmetries[usize::from(symmetry)][cell.index()])
    }

    /// The edge that applies `symmetry` to the marks first, and then goes on as `edge` does.
    pub fn behind(&self, symmetry: u8, edge: Edge) -> Edge {
        match edge.target() {
            Target::Leaf(_) => edge,
            Target::Node { number, symmetry: own } => {
                Edge::to(Target::Node { number, symmetry: self.chain(symmetry, own) })
            }
        }
    }

    /// Where a mark of this age leads from an edge.
    pub fn read(&self, age: usize, edge: Edge, mark: Option<Cell>) -> Edge {
        let Target::Node { number, symmetry } = edge.target() else { return edge };
        let mark = mark.map(|cell| self.image(symmetry, cell));
        self.behind(symmetry, self.diagram.node(age, number).read(mark))
    }

    /// The cells on which a mark of this age may lead somewhere else than no mark does.
    pub fn cells(&self, age: usize, edge: Edge) -> CellSet {
        let Target::Node { number, symmetry } = edge.target() else { return CellSet::EMPTY };
        let back = self.inverse(symmetry);
        self.diagram.node(age, number).cells.iter().map(|cell| self.image(back, cell)).collect()
    }
}

/// The value at an edge, unless older marks may still change it.
pub(super) fn value_at(edge: Edge) -> Option<Value> {
    match edge.target() {
        Target::Leaf(code) => Some(code.value()),
        Target::Node { .. } => None,
    }
}

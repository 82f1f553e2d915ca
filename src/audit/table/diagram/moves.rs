//! The witness to every value beyond one ply: it is the best of the moves.

use super::view::{Viewer, value_at};
use super::walk::{Objection, Witness};
use crate::game::{Cell, CellSet, Value};
use crate::table::diagram::Edge;

/// The moves that no mark has blocked so far, each with where the marks after it have led.
///
/// A move with no cell stands for more moves to one place than there are marks left to block them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MoveWitness(Box<[(Edge, Option<Cell>)]>);

impl MoveWitness {
    pub fn new(viewer: &Viewer) -> Self {
        let played = |cell| (viewer.read(0, viewer.diagram.root, Some(cell)), Some(cell));
        Self(viewer.rules.board.all.iter().map(played).collect())
    }
}

impl Witness for MoveWitness {
    fn judges(stored: Value) -> bool {
        !matches!(stored, Value::Loss(0) | Value::Win(1))
    }

    /// After a move, each mark is one ply older.
    fn cells(&self, viewer: &Viewer, age: usize) -> CellSet {
        let own_cells = self.0.iter().filter_map(|&(_, cell)| cell).collect();
        self.0.iter().fold(own_cells, |cells, &(edge, _)| cells | viewer.cells(age + 1, edge))
    }

    fn after(&self, viewer: &Viewer, age: usize, mark: Option<Cell>, symmetry: u8) -> Self {
        let marks_left = viewer.diagram.levels.len() - (age + 1);
        let blocker = mark.filter(|_| marks_left > 0 || !viewer.rules.vanishing_cell_is_playable());
        let back = viewer.inverse(symmetry);
        let mut moves = Vec::with_capacity(self.0.len());
        for &(edge, cell) in self.0.iter().filter(|(_, cell)| cell.is_none() || *cell != blocker) {
            let edge = viewer.behind(back, viewer.read(age + 1, edge, mark));
            moves.push((edge, cell.map(|cell| viewer.image(symmetry, cell))));
        }
        moves.sort_unstable();
        let mut merged = Vec::with_capacity(moves.len());
        for alike in moves.chunk_by(|a, b| a.0 == b.0) {
            match alike[0] {
                (edge, cell) if cell.is_none() || alike.len() > marks_left => {
                    merged.push((edge, None))
                }
                _ => merged.extend(alike),
            }
        }
        Self(merged.into())
    }

    fn objection(&self, stored: Value) -> Option<Objection> {
        let best = self.0.iter().filter_map(|&(edge, _)| value_at(edge)).map(Value::before).max();
        let expected = best.expect("the marks never fill the board");
        (Self::judges(stored) && stored != expected).then_some(Objection::ShouldBe(expected))
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }
}

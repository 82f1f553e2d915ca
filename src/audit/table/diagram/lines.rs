//! The witness to "loss in 0" and "win in 1".

use super::view::Viewer;
use super::walk::{Objection, Witness};
use crate::game::{Board, Cell, CellSet, Rules, Value};

/// What a line may turn out to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Prospect {
    HeldByWaiter,
    HeldByMover,
    MadeByNextMove,
}

/// Each line that may still have a prospect, as the cells of it that hold no mark so far.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct LineWitness(Box<[(Prospect, CellSet)]>);

impl LineWitness {
    pub fn new(rules: &Rules) -> Self {
        let prospects = [Prospect::HeldByWaiter, Prospect::HeldByMover, Prospect::MadeByNextMove];
        let with_lines = |prospect| rules.board.lines.iter().map(move |&line| (prospect, line));
        Self(prospects.into_iter().flat_map(with_lines).collect())
    }

    fn has(&self, wanted: Prospect, empty_cells: usize) -> bool {
        self.0.iter().any(|&(prospect, empty)| prospect == wanted && empty.len() == empty_cells)
    }
}

impl Witness for LineWitness {
    fn judges(_: Value) -> bool {
        true
    }

    fn cells(&self, _: &Viewer, _: usize) -> CellSet {
        self.0.iter().flat_map(|(_, empty)| empty.iter()).collect()
    }

    fn after(&self, viewer: &Viewer, age: usize, mark: Option<Cell>, symmetry: u8) -> Self {
        let rules = viewer.rules;
        let window = viewer.diagram.levels.len();
        let symmetry = &rules.board.symmetries[usize::from(symmetry)];
        let mut lines = Vec::new();
        for &(prospect, mut empty) in &self.0 {
            let is_next_move = prospect == Prospect::MadeByNextMove;
            let is_owners =
                |age: usize| age.is_multiple_of(2) == (prospect == Prospect::HeldByWaiter);
            if let Some(cell) = mark.filter(|&cell| empty.contains(cell)) {
                let vanishes = is_next_move && age + 1 == window;
                if is_owners(age) && (!vanishes || rules.vanishing_mark_completes_lines()) {
                    empty.remove(cell);
                } else if !(vanishes && rules.vanishing_cell_is_playable()) {
                    continue;
                }
            }
            let marks_to_come = (age + 1..window).filter(|&age| is_owners(age)).count();
            if empty.len() <= marks_to_come + usize::from(is_next_move) {
                lines.push((prospect, Board::transform(symmetry, empty)));
            }
        }
        lines.sort_unstable();
        lines.dedup();
        Self(lines.into())
    }

    fn objection(&self, stored: Value) -> Option<Objection> {
        let expected = if self.has(Prospect::HeldByWaiter, 0) || self.has(Prospect::HeldByMover, 0)
        {
            Value::Loss(0)
        } else if self.has(Prospect::MadeByNextMove, 1) {
            Value::Win(1)
        } else {
            return matches!(stored, Value::Loss(0) | Value::Win(1))
                .then_some(Objection::NoSuchLine);
        };
        (stored != expected).then_some(Objection::ShouldBe(expected))
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }
}

//! The lines that one side can still make, each as the empty cells that it lacks.

use arrayvec::ArrayVec;

use crate::game::{Board, Cell, CellSet};

/// No board has more: that many lines of two cells fit on 8×8.
const MOST_LINES: usize = 210;

/// No line here contains another, as the shorter would be made no later.
#[derive(Clone, Default)]
pub(super) struct LiveLines(ArrayVec<CellSet, MOST_LINES>);

impl LiveLines {
    /// The lines of the side with the marks `own`, which must not have made one.
    pub fn new(board: &Board, own: CellSet, other: CellSet) -> Self {
        let unblocked = Self(board.lines.iter().copied().collect()).avoiding(other);
        own.iter().fold(unblocked, |lines, cell| lines.after_marking(cell))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_slice(&self) -> &[CellSet] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = CellSet> {
        self.0.iter().copied()
    }

    /// The lines that are left once the opponent has these cells.
    #[inline(always)]
    pub fn avoiding(&self, cells: CellSet) -> Self {
        Self(self.iter().filter(|&line| (line & cells).is_empty()).collect())
    }

    /// The lines once their own side has marked the cell.
    #[inline(always)]
    pub fn after_marking(&self, cell: Cell) -> Self {
        let through = self.iter().filter(|line| line.contains(cell));
        let mut lines: ArrayVec<_, MOST_LINES> = through.map(|line| line.without(cell)).collect();
        let shortened = lines.len();
        for line in self.iter().filter(|line| !line.contains(cell)) {
            if !lines[..shortened].iter().any(|shorter| shorter.is_subset_of(line)) {
                lines.push(line);
            }
        }
        Self(lines)
    }

    #[inline(always)]
    pub fn cells(&self) -> CellSet {
        self.iter().fold(CellSet::EMPTY, |cells, line| cells | line)
    }

    /// The cells that would make a line.
    #[inline(always)]
    pub fn threats(&self) -> CellSet {
        let lacking_one = self.iter().filter(|line| !line.has_several());
        lacking_one.fold(CellSet::EMPTY, |cells, line| cells | line)
    }

    /// The cells of the first line, of the lines that share a cell with it, and so on.
    #[inline(always)]
    pub fn first_region(&self) -> CellSet {
        let mut region = self.iter().next().unwrap_or_default();
        loop {
            let join = |all: CellSet, line| if (all & line).is_empty() { all } else { all | line };
            let grown = self.iter().fold(region, join);
            if grown == std::mem::replace(&mut region, grown) {
                return region;
            }
        }
    }

    /// Adds cells to `zone` until each line has two in it. Each line must lack two or more.
    pub fn with_two_cells_of_each(&self, mut zone: CellSet) -> CellSet {
        for line in self.iter() {
            let missing = 2_usize.saturating_sub((line & zone).len());
            zone |= (line - zone).iter().take(missing).collect();
        }
        zone
    }
}

/// A cell *dominates* another if it lies on every live line of either side that the other lies on.
///
/// It is then at least as good a move, for either side. Take any strategy that starts on the other
/// cell, and swap the two cells in it. Each line that the mover made is still made, and the opponent
/// gains none, as its lines through the other cell are blocked.
pub(super) struct Domination([CellSet; 64]);

impl Domination {
    #[inline(always)]
    pub fn new(sides: [&LiveLines; 2]) -> Self {
        let mut dominators = [!CellSet::EMPTY; 64];
        for lines in sides {
            for line in lines.iter() {
                line.iter().for_each(|cell| dominators[cell.index() % 64] &= line);
            }
        }
        Self(dominators)
    }

    /// The cells that dominate this one, which is among them.
    #[inline(always)]
    pub fn over(&self, cell: Cell) -> CellSet {
        self.0[cell.index() % 64]
    }

    /// The cells that lie on just the same lines as this one, which is among them.
    #[inline(always)]
    pub fn equals(&self, cell: Cell) -> CellSet {
        self.over(cell).iter().filter(|&other| self.over(other).contains(cell)).collect()
    }

    /// The fewest of `cells` that dominate them all.
    #[inline(always)]
    pub fn best_of(&self, cells: CellSet) -> CellSet {
        let is_best = |&cell: &Cell| {
            let over = self.over(cell);
            !over.has_several() || over.first() == Some(cell) && self.equals(cell) == over
        };
        cells.iter().filter(is_best).collect()
    }
}

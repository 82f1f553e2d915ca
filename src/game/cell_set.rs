//! Sets of cells.

use std::fmt;

use super::bit_set::{SetBits, set_operators};
use super::cell::Cell;

/// A set of cells. Bit `n` stands for the cell with index `n`.
///
/// `a | b` is the union, `a & b` the intersection and `a - b` the difference. `!a` includes cells
/// that are off the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
#[repr(transparent)]
pub(crate) struct CellSet(u64);

impl CellSet {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set that holds only `cell`.
    #[inline(always)]
    pub const fn only(cell: Cell) -> Self {
        Self(1 << cell.0)
    }

    /// All the cells of a board of `count` cells, which must be 1 to 64.
    #[inline(always)]
    pub const fn whole_board(count: usize) -> Self {
        Self(u64::MAX >> (64 - count))
    }

    /// The set of the cells in a list.
    #[inline(always)]
    pub fn of(cells: &[Cell]) -> Self {
        cells.iter().copied().collect()
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has two cells or more. This is faster than counting them.
    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    #[inline(always)]
    pub const fn is_subset_of(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub const fn with(self, cell: Cell) -> Self {
        Self(self.0 | 1 << cell.0)
    }

    #[inline(always)]
    pub const fn without(self, cell: Cell) -> Self {
        Self(self.0 & !(1 << cell.0))
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        *self = self.with(cell);
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        *self = self.without(cell);
    }

    /// The cell with the lowest index.
    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// How many cells of the set have a lower index than `cell`.
    #[inline(always)]
    pub const fn count_below(self, cell: Cell) -> usize {
        (self.0 & ((1 << cell.0) - 1)).count_ones() as usize
    }

    /// The cells, ascending.
    #[inline(always)]
    pub fn iter(self) -> Cells {
        Cells(SetBits(self.0))
    }
}

set_operators!(CellSet);

impl FromIterator<Cell> for CellSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

/// Prints the cells' usual numbers, as in `{1, 5, 9}`.
impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Cell::number)).finish()
    }
}

/// The cells of a set, ascending.
#[derive(Clone)]
pub(crate) struct Cells(SetBits);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        self.0.next().map(Cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_combine_and_list_their_cells_in_order() {
        let ends = CellSet::of(&[Cell(63), Cell(0)]);
        let small_board = CellSet::whole_board(3);
        assert_eq!(format!("{:?}", ends | small_board), "{1, 2, 3, 64}");
        assert_eq!(format!("{:?}", small_board - ends), "{2, 3}");
        assert_eq!(ends & small_board, CellSet::only(Cell(0)));
        assert_eq!(CellSet::whole_board(64).count_below(Cell(63)), 63);
        assert!(ends.has_several() && !ends.without(Cell(0)).has_several());
        assert_eq!(CellSet::EMPTY.first(), None);
    }
}

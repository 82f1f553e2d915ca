//! How many moves fit into the 128 bits of a position's window and of its key.

/// A key needs one bit for the turn and one to mark the length.
const BITS_FOR_CELLS: usize = 126;

/// The bits that one cell's index takes on a board of `cells` cells.
pub(crate) fn bits_per_cell(cells: usize) -> usize {
    cells.next_power_of_two().ilog2().max(1) as usize
}

/// The longest window that fits. A win under `after-check` leaves one mark more on the board.
pub(super) fn longest_window(cells: usize) -> usize {
    BITS_FOR_CELLS / bits_per_cell(cells) - 1
}

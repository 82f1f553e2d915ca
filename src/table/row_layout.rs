//! Where each row lies in memory, and how its bytes hold values.
//!
//! A row is two runs of signed bytes, `a` then `b`, with one lane for each core. A byte holds a
//! *score*: 0 for undecided, high for a fast win, low for a fast loss. The greater of a lane's two
//! scores is its best value, and the other is its second best.
//!
//! ```text
//! packed, 2 bytes a core:   a = | score: 6 | best lane, bits 1 0 |
//!                           b = | score: 6 | best lane, bits 3 2 |     bit 4 is (a < b)
//! wide, 3 bytes a core:     a, b = | score: 8 |                        the lane is in `moves`
//! ```
//!
//! A row's *slot* is its offset in `moves`, and half its offset in `scores`. Each shelf ends in
//! padding, so that a whole vector may be loaded or stored at any of its rows.

use super::{Code, Index, LaneSet};

/// The bits of a packed byte that hold the score, and those that hold a part of the best lane.
pub(super) const PACKED_SCORE_BITS: i8 = !PACKED_LANE_BITS;
pub(crate) const PACKED_LANE_BITS: i8 = 0b11;
/// The bit of the best lane that the order of the two scores stands for.
pub(crate) const ORDER_BIT: i8 = 1 << 4;

#[derive(Clone, Copy)]
pub(crate) struct RowLayout {
    pub lane_count: usize,
    pub wide: bool,
    pub rows_per_shelf: usize,
    pub slots_per_shelf: usize,
    pub shelves: u64,
}

impl RowLayout {
    /// The longest distance that a packed score holds.
    pub const PACKED_PLIES: u32 = 62;

    /// Rows of more than 32 lanes are always wide.
    pub fn new(index: &Index, wide: bool) -> Self {
        let lanes = index.lane_count();
        let rows_per_shelf = index.extensions(index.shelf_len(), index.row_len) as usize;
        Self {
            lane_count: lanes,
            wide: wide || lanes > 32,
            rows_per_shelf,
            slots_per_shelf: rows_per_shelf * lanes + (lanes + 1).next_power_of_two().clamp(16, 64),
            shelves: index.count(index.shelf_len()),
        }
    }

    /// The slots of the whole table. The count saturates.
    pub fn slots(self) -> u64 {
        self.shelves.saturating_mul(self.slots_per_shelf as u64)
    }

    /// The size of the whole table. The count saturates.
    pub fn bytes(self) -> u64 {
        self.slots().saturating_mul(if self.wide { 3 } else { 2 })
    }

    pub fn slot(self, row: u64) -> usize {
        let shelf = row as usize / self.rows_per_shelf;
        let row_in_shelf = row as usize % self.rows_per_shelf;
        shelf * self.slots_per_shelf + row_in_shelf * self.lane_count
    }

    /// The slots of this row and of all later ones, without a division for each.
    #[inline(always)]
    pub fn slots_from(self, row: u64) -> impl Iterator<Item = usize> {
        let mut next = self.slot(row);
        let mut left_in_shelf = self.rows_per_shelf - row as usize % self.rows_per_shelf;
        std::iter::repeat_with(move || {
            if left_in_shelf == 0 {
                left_in_shelf = self.rows_per_shelf;
                next += self.vector_width();
            }
            left_in_shelf -= 1;
            next += self.lane_count;
            next - self.lane_count
        })
    }

    /// The slot of a sheet's first row.
    #[inline(always)]
    pub fn sheet_slot(self, shelf: usize, sheet: usize) -> usize {
        shelf * self.slots_per_shelf + sheet * (self.lane_count + 1) * self.lane_count
    }

    /// The slot of one row of a sheet.
    #[inline(always)]
    pub fn row_slot(self, shelf: usize, sheet: u8, row: u8) -> usize {
        self.sheet_slot(shelf, sheet.into()) + usize::from(row) * self.lane_count
    }

    /// Every lane of a row.
    #[inline(always)]
    pub fn row_lanes(self) -> LaneSet {
        LaneSet::lowest(self.lane_count)
    }

    /// Every lane of a sheet, which has one more free cell than its rows.
    #[inline(always)]
    pub fn sheet_lanes(self) -> LaneSet {
        LaneSet::lowest(self.lane_count + 1)
    }

    /// The bytes of scores in a sheet.
    #[inline(always)]
    pub fn sheet_bytes(self) -> usize {
        2 * (self.lane_count + 1) * self.lane_count
    }

    /// The width of the vectors that hold a row. They have a lane for each column of a sheet.
    #[inline(always)]
    pub fn vector_width(self) -> usize {
        self.slots_per_shelf - self.rows_per_shelf * self.lane_count
    }

    /// This many shelves are enough work to be worth handing to a thread.
    pub fn shelves_per_task(self) -> usize {
        ((1 << 18) / self.slots_per_shelf).max(1)
    }

    /// The bits of a byte that hold the score.
    #[inline(always)]
    pub fn score_bits(self) -> i8 {
        if self.wide { !0 } else { PACKED_SCORE_BITS }
    }

    /// How far a score is shifted up in its byte.
    #[inline(always)]
    fn score_shift(self) -> u32 {
        if self.wide { 0 } else { 2 }
    }

    /// The score of a win or loss in `plies`. Wins count down from 128, and losses up from -128.
    #[inline(always)]
    pub fn score(self, plies: u32) -> i8 {
        let steps = (plies.div_ceil(2) << self.score_shift()) as i32;
        let is_win = plies % 2 == 1;
        (if is_win { 128 - steps } else { steps - 128 }) as i8
    }

    /// The value that a score stands for.
    #[inline(always)]
    pub fn code(self, score: i8) -> Code {
        let steps = (128 - score.unsigned_abs()) >> self.score_shift();
        Code(if score == 0 { 0 } else { 2 * steps + u8::from(score < 0) })
    }

    /// The bytes `a` and `b` of an entry.
    #[inline(always)]
    pub fn pack(self, best: i8, second: i8, best_lane: u8) -> [i8; 2] {
        if self.wide {
            return [best, second];
        }
        let best_lane = best_lane as i8;
        let [a, b] = if best_lane & ORDER_BIT == 0 { [best, second] } else { [second, best] };
        [a | (best_lane & PACKED_LANE_BITS), b | ((best_lane >> 2) & PACKED_LANE_BITS)]
    }
}

/// The best lane that two packed bytes hold.
#[inline(always)]
pub(super) fn packed_lane(a: i8, b: i8) -> i8 {
    let low_bits = a & PACKED_LANE_BITS;
    let middle_bits = (b & PACKED_LANE_BITS) << 2;
    let is_swapped = (a & PACKED_SCORE_BITS) < (b & PACKED_SCORE_BITS);
    low_bits | middle_bits | if is_swapped { ORDER_BIT } else { 0 }
}

/// The wide score for the value in a packed byte.
#[inline(always)]
pub(super) fn widened_score(byte: i8) -> i8 {
    // A packed score is four units for each step from 128 or -128, and a wide score is one.
    // Dividing by four moves those two ends to 32 and -32, and 96 moves them back.
    let score = byte & PACKED_SCORE_BITS;
    score / 4 + 96 * score.signum()
}

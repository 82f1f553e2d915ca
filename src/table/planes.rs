//! The rows in memory.
//!
//! A row is two runs of signed bytes, `a` then `b`, with one lane for each core. A byte holds a
//! *score*: 0 for undecided, high for a fast win, low for a fast loss. The greater of a lane's two
//! scores is its best value, and the other its second.
//!
//! ```text
//! packed, 2 bytes a core:   a = | score: 6 | best lane, bits 1 0 |
//!                           b = | score: 6 | best lane, bits 3 2 |     bit 4 is (a < b)
//! wide, 3 bytes a core:     a, b = | score: 8 |                        the lane is in `moves`
//! ```
//!
//! A row's *slot* is its offset in `moves`, and half its offset in `scores`. Each shelf ends in
//! padding, so that a whole vector may be loaded or stored at any of its rows.

use std::ops::Range;

use rayon::prelude::*;

use super::{Buffer, Code, Entry, Index};
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub lanes: usize,
    pub wide: bool,
    pub rows_per_shelf: usize,
    pub slots_per_shelf: usize,
    pub shelves: u64,
}

impl Layout {
    /// The longest distance that a packed score holds.
    pub const PACKED_PLIES: u32 = 62;

    /// Rows of more than 32 lanes are always wide.
    pub fn new(index: &Index, wide: bool) -> Self {
        let lanes = index.lanes();
        let rows_per_shelf = index.extensions(index.shelf_len(), index.row_len) as usize;
        Self {
            lanes,
            wide: wide || lanes > 32,
            rows_per_shelf,
            slots_per_shelf: rows_per_shelf * lanes + lanes.next_power_of_two().max(16),
            shelves: index.count(index.shelf_len()),
        }
    }

    /// Saturates.
    pub fn slots(self) -> u64 {
        self.shelves.saturating_mul(self.slots_per_shelf as u64)
    }

    /// Saturates.
    pub fn bytes(self) -> u64 {
        self.slots().saturating_mul(if self.wide { 3 } else { 2 })
    }

    pub fn slot(self, row: u64) -> usize {
        let (shelf, row) = (row as usize / self.rows_per_shelf, row as usize % self.rows_per_shelf);
        shelf * self.slots_per_shelf + row * self.lanes
    }

    /// The slot of a sheet's first row.
    #[inline(always)]
    pub fn sheet_slot(self, shelf: usize, sheet: usize) -> usize {
        shelf * self.slots_per_shelf + sheet * (self.lanes + 1) * self.lanes
    }

    /// The bytes of scores in a sheet.
    #[inline(always)]
    pub fn sheet_bytes(self) -> usize {
        2 * (self.lanes + 1) * self.lanes
    }

    /// The width of the vectors that hold a row.
    #[inline(always)]
    pub fn vector_lanes(self) -> usize {
        self.slots_per_shelf - self.rows_per_shelf * self.lanes
    }

    /// Enough work to be worth handing to a thread.
    pub fn shelves_per_task(self) -> usize {
        ((1 << 18) / self.slots_per_shelf).max(1)
    }

    /// The bits of a byte that hold the score.
    #[inline(always)]
    pub fn score_bits(self) -> i8 {
        if self.wide { -1 } else { -4 }
    }

    /// The score of a win or loss in `plies`.
    #[inline(always)]
    pub fn score(self, plies: u32) -> i8 {
        let steps = plies.div_ceil(2) as i32 * -i32::from(self.score_bits());
        (if plies % 2 == 1 { 128 - steps } else { steps - 128 }) as i8
    }

    #[inline(always)]
    pub fn code(self, score: i8) -> Code {
        let steps = (128 - score.unsigned_abs()) >> if self.wide { 0 } else { 2 };
        Code(if score == 0 { 0 } else { 2 * steps + u8::from(score < 0) })
    }

    /// The bytes `a` and `b` of an entry.
    #[inline(always)]
    pub fn pack(self, best: i8, second: i8, best_lane: u8) -> (i8, i8) {
        if self.wide {
            return (best, second);
        }
        let (a, b) = if best_lane & 16 == 0 { (best, second) } else { (second, best) };
        (a | (best_lane & 3) as i8, b | (best_lane >> 2 & 3) as i8)
    }
}

/// An entry as scores. `best_lane` means nothing where they are equal.
#[derive(Clone, Copy)]
pub(crate) struct Scores {
    pub best: i8,
    pub second: i8,
    pub best_lane: u8,
}

/// A run of rows. `moves` is empty in the packed layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rows<'a> {
    pub scores: &'a [i8],
    pub moves: &'a [i8],
}

impl<'a> Rows<'a> {
    /// The rows from `slot` on.
    #[inline(always)]
    pub fn skip(self, slot: usize) -> Rows<'a> {
        Rows { scores: &self.scores[2 * slot..], moves: self.moves.get(slot..).unwrap_or_default() }
    }

    #[inline(always)]
    pub fn scores_at(self, layout: Layout, slot: usize, lane: usize) -> Scores {
        let (a, b) = (self.scores[2 * slot + lane], self.scores[2 * slot + layout.lanes + lane]);
        let (a_score, b_score) = (a & layout.score_bits(), b & layout.score_bits());
        let best_lane = match layout.wide {
            true => self.moves[slot + lane],
            false => packed_lane(a, b),
        };
        Scores {
            best: a_score.max(b_score),
            second: a_score.min(b_score),
            best_lane: best_lane as u8,
        }
    }
}

/// A run of rows that one thread may write.
pub(crate) struct RowsMut<'a> {
    pub scores: &'a mut [i8],
    pub moves: &'a mut [i8],
}

impl<'a> RowsMut<'a> {
    pub fn slots(&self) -> usize {
        self.scores.len() / 2
    }

    pub fn shared(self) -> Rows<'a> {
        Rows { scores: self.scores, moves: self.moves }
    }

    pub fn chunks(self, slots: usize) -> impl Iterator<Item = RowsMut<'a>> {
        let mut moves = self.moves.chunks_mut(slots);
        let chunk = move |scores| RowsMut { scores, moves: moves.next().unwrap_or_default() };
        self.scores.chunks_mut(2 * slots).map(chunk)
    }

    pub fn set(&mut self, layout: Layout, slot: usize, lane: usize, entry: Entry) {
        self.set_lanes(layout, slot, lane..lane + 1, entry);
    }

    /// Sets a whole row.
    pub fn fill(&mut self, layout: Layout, slot: usize, entry: Entry) {
        self.set_lanes(layout, slot, 0..layout.lanes, entry);
    }

    #[inline(always)]
    fn set_lanes(&mut self, layout: Layout, slot: usize, lanes: Range<usize>, entry: Entry) {
        let score = |code: Code| code.0.checked_sub(1).map_or(0, |p| layout.score(p.into()));
        let (a, b) = layout.pack(score(entry.best), score(entry.second), entry.best_lane);
        self.scores[2 * slot..][lanes.clone()].fill(a);
        self.scores[2 * slot + layout.lanes..][lanes.clone()].fill(b);
        if layout.wide {
            self.moves[slot..][lanes].fill(entry.best_lane as i8);
        }
    }
}

pub(crate) struct Planes {
    pub layout: Layout,
    scores: Buffer,
    moves: Buffer,
}

impl Planes {
    pub fn new(layout: Layout) -> Result<Self> {
        let scores = Buffer::zeroed(layout.slots().saturating_mul(2))?;
        let moves = Buffer::zeroed(if layout.wide { layout.slots() } else { 0 })?;
        Ok(Self { layout, scores, moves })
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows {
            scores: bytemuck::cast_slice(&self.scores),
            moves: bytemuck::cast_slice(&self.moves),
        }
    }

    pub fn rows_mut(&mut self) -> RowsMut<'_> {
        let scores = bytemuck::cast_slice_mut(&mut self.scores);
        RowsMut { scores, moves: bytemuck::cast_slice_mut(&mut self.moves) }
    }

    #[inline]
    pub fn entry(&self, row: u64, lane: usize) -> Entry {
        let layout = self.layout;
        let Scores { best, second, best_lane } =
            self.rows().scores_at(layout, layout.slot(row), lane);
        let best_lane = if best == second { 0 } else { best_lane };
        Entry { best: layout.code(best), second: layout.code(second), best_lane }
    }

    /// Turns the packed layout into the wide one, in place.
    pub fn widen(&mut self) -> Result<()> {
        self.moves = Buffer::zeroed(self.layout.slots())?;
        self.layout.wide = true;
        let Layout { lanes, slots_per_shelf, rows_per_shelf, .. } = self.layout;
        // A quarter of the steps, counted from the same end of the byte.
        let widened = |score: i8| (score >> 2) + 96 * score.signum();
        let shelves: Vec<_> = self.rows_mut().chunks(slots_per_shelf).collect();
        shelves.into_par_iter().for_each(|shelf| {
            let rows = shelf.scores.chunks_mut(2 * lanes).zip(shelf.moves.chunks_mut(lanes));
            for (scores, moves) in rows.take(rows_per_shelf) {
                let (a_run, b_run) = scores.split_at_mut(lanes);
                for ((a, b), best_lane) in a_run.iter_mut().zip(b_run).zip(moves) {
                    *best_lane = packed_lane(*a, *b);
                    (*a, *b) = (widened(*a & -4), widened(*b & -4));
                }
            }
        });
        Ok(())
    }
}

#[inline(always)]
fn packed_lane(a: i8, b: i8) -> i8 {
    a & 3 | (b & 3) << 2 | i8::from(a & -4 < b & -4) << 4
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Value, Vanish};
    use crate::testing::rules;

    #[test]
    fn every_packed_entry_reads_back_before_and_after_widening() {
        let layout = Layout::new(&Index::new(&rules(17, 2, 3, 2, Vanish::AfterPlace), 4), false);
        assert_eq!((layout.lanes, layout.wide), (32, false));
        let values = || (0..=Layout::PACKED_PLIES).map(Value::decided_in).chain([Value::Draw]);
        for best in values() {
            let entries = values().filter(|&second| second <= best).flat_map(|second| {
                let lanes = 0..if second == best { 1 } else { 32 };
                let (best, second) = (Code::of(best), Code::of(second));
                lanes.map(move |best_lane| Entry { best, second, best_lane })
            });
            let entries: Vec<(u64, Entry)> = (0..).zip(entries).collect();
            let mut planes = Planes::new(layout).unwrap();
            for &(n, entry) in &entries {
                planes.rows_mut().set(layout, layout.slot(n / 32), n as usize % 32, entry);
            }
            let reads_back = |planes: &Planes| {
                entries.iter().all(|&(n, e)| planes.entry(n / 32, n as usize % 32) == e)
            };
            assert!(reads_back(&planes), "{best}");
            planes.widen().unwrap();
            assert!(reads_back(&planes), "{best}");
        }
    }
}

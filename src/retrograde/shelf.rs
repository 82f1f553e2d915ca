//! How shelves feed each other.
//!
//! All moves from the shelf `s` lead into the sheets `(y, s)`, one for each free cell `y`. So a
//! thread that owns a shelf pulls from those sheets, and nobody else writes where it does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::decision::{with, without};
use super::prefetch::prefetch;
use crate::game::{bit, bits, mask_of};
use crate::table::{Index, Layout, Name, Rows, sides};

pub(super) struct Shelf {
    /// A place for `y`, then the shelf's name.
    sheet_name: Name,
    pub free: u64,
}

/// A sheet that a shelf reads.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub rows: Rows<'a>,
    pub symmetry: u8,
    pub y: u8,
    /// The lane of `y` among the shelf's free cells.
    pub y_lane: u8,
    /// The sheet's free cells, as the shelf sees them.
    pub free: u64,
}

impl Shelf {
    #[inline(always)]
    pub fn new(index: &Index, all: u64, number: u64) -> Self {
        let mut sheet_name = index.unrank(index.shelf_len(), number);
        let free = all & !mask_of(&sheet_name);
        sheet_name.insert(0, 0);
        Self { sheet_name, free }
    }

    #[inline(always)]
    pub fn name(&self) -> &[u8] {
        &self.sheet_name[1..]
    }

    /// The marks of the side that played the shelf's newest cell, and those of the other side.
    #[inline(always)]
    pub fn sides(&self) -> (u64, u64) {
        sides(self.name())
    }

    /// `classes` holds the rows of each class.
    #[inline(always)]
    pub fn source<'a>(
        &mut self,
        index: &Index,
        layout: Layout,
        classes: &[Rows<'a>],
        y: u8,
    ) -> Source<'a> {
        self.sheet_name[0] = y;
        let fold = index.fold(&self.sheet_name);
        let (its_shelf, last) = self.sheet_name.split_at(index.shelf_len());
        let shelf = index.append(0, fold.symmetry(), its_shelf, index.prefix_len) as usize;
        let free = self.free & !bit(y);
        let sheet = index.lane(fold.symmetry(), last[0], !free);
        Source {
            rows: classes[fold.class as usize].skip(layout.sheet_slot(shelf, sheet)),
            symmetry: fold.symmetry() as u8,
            y,
            y_lane: (self.free & (bit(y) - 1)).count_ones() as u8,
            free,
        }
    }

    /// Tells the shelves that read the `changed` sheets of this one, which are given by lane.
    ///
    /// Marks are only ever added during a pass, and read in the next, so their order is free.
    #[inline(always)]
    pub fn mark_readers(
        &self,
        index: &Index,
        images: &[[u8; 64]],
        changed: u64,
        marks: &[AtomicU64],
    ) {
        let lanes = bits(self.free).zip(0..);
        let cells = lanes.fold(0, |cells, (cell, lane)| cells | (changed >> lane & 1) << cell);
        let mark = |shelf: u64, symmetry: usize, y: u8| {
            marks[shelf as usize].fetch_or(bit(images[symmetry][usize::from(y)]), Relaxed);
        };
        match self.name() {
            // The readers differ only in their last digit.
            [y, stem @ ..] if stem.len() >= index.prefix_len => {
                let (fold, used) = (index.fold(stem), !self.free & !bit(*y));
                for symmetry in bits(fold.symmetries.into()).map(usize::from) {
                    let first = index.append(fold.class.into(), symmetry, stem, index.prefix_len)
                        * (index.cells - stem.len()) as u64;
                    for cell in bits(cells) {
                        mark(first + index.lane(symmetry, cell, used) as u64, symmetry, *y);
                    }
                }
            }
            // The name is so short that the sheet's last cell has a say in the folding.
            name => {
                for cell in bits(cells) {
                    let sheet: Name = name.iter().copied().chain([cell]).collect();
                    let fold = index.fold(&sheet[1..]);
                    for symmetry in bits(fold.symmetries.into()).map(usize::from) {
                        mark(fold.class.into(), symmetry, sheet[0]);
                    }
                }
            }
        }
    }
}

impl Source<'_> {
    #[inline(always)]
    pub fn prefetch(&self, layout: Layout) {
        for byte in (0..layout.sheet_bytes() + 63).step_by(64) {
            prefetch(self.rows.scores, byte);
        }
    }

    /// The stored lane of one of the sheet's free cells.
    #[inline(always)]
    pub fn lane_of(&self, index: &Index, cell: u8) -> u8 {
        index.lane(self.symmetry.into(), cell, !self.free) as u8
    }

    /// For each stored lane, finds the rank of its cell as the shelf sees it.
    #[inline(always)]
    pub fn find_parent_lanes(&self, index: &Index, parent_lanes: &mut [u8; 64]) {
        for (rank, cell) in bits(self.free).enumerate() {
            parent_lanes[usize::from(self.lane_of(index, cell) % 64)] = rank as u8;
        }
    }

    /// The sheet and the row, within the shelf, of the parents with `w` in this lane.
    #[inline(always)]
    pub fn parent_row(&self, w: u8) -> (u8, u8) {
        let sheet = with(w, self.y_lane);
        (sheet, without(self.y_lane, sheet))
    }
}

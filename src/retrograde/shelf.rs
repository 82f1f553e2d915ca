//! How shelves feed each other.
//!
//! All moves from the cores of a shelf lead into the sheets that consist of one free cell, the
//! *head*, followed by the shelf's cells. So a thread that owns a shelf pulls from those sheets,
//! and nobody else writes where it does.

use fearless_simd::{Select, Simd};

use crate::game::{Cell, CellSet};
use crate::platform::prefetch::prefetch;
use crate::table::vectors::Vector;
use crate::table::{Index, RowLayout, Rows, Sides, lane_after_removal, lane_before_removal};

const CACHE_LINE_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Shelf {
    pub number: u64,
    /// The two sides as they are when the shelf's cells are the last moves.
    pub sides: Sides,
    pub free: CellSet,
}

/// A sheet that a shelf reads.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub rows: Rows<'a>,
    pub symmetry: u8,
    pub head: Cell,
    /// The lane of the head among the shelf's free cells.
    pub head_lane: u8,
    /// The sheet's free cells, as the shelf sees them.
    pub free: CellSet,
}

/// A row within its shelf.
#[derive(Clone, Copy)]
pub(super) struct RowPlace {
    pub sheet: u8,
    pub row: u8,
}

/// A sheet is stored under its own symmetry, so its lanes are in another order than its parents'.
pub(super) struct LaneOrder {
    parent_lanes: [u8; 64],
    stored_lanes: [i8; 64],
}

impl LaneOrder {
    /// The order of a sheet that is stored as its parents see it.
    pub fn new() -> Self {
        let lanes = std::array::from_fn(|lane| lane as u8);
        Self { parent_lanes: lanes, stored_lanes: lanes.map(u8::cast_signed) }
    }

    #[inline(always)]
    pub fn find(&mut self, index: &Index, source: &Source) {
        for (parent_lane, cell) in (0..).zip(source.free) {
            let stored_lane = source.lane_of(index, cell);
            // The remainders change nothing, but spare the bounds checks.
            self.parent_lanes[usize::from(stored_lane % 64)] = parent_lane;
            self.stored_lanes[usize::from(parent_lane % 64)] = stored_lane as i8;
        }
    }

    #[inline(always)]
    pub fn parent_lane(&self, stored_lane: u8) -> u8 {
        self.parent_lanes[usize::from(stored_lane % 64)]
    }

    /// Puts a byte for each stored lane into the parents' order.
    #[inline(always)]
    pub fn by_parent_lane<S: Simd, V: Vector<S>>(&self, simd: S, bytes: V) -> V {
        bytes.swizzle_dyn(V::load(simd, &self.stored_lanes, 0).to_bytes())
    }

    /// The stored lane of each core in the row of parents that has this `tail`.
    #[inline(always)]
    pub fn stored_lanes_without<S: Simd, V: Vector<S>>(&self, simd: S, tail: u8) -> V {
        let lanes = V::load(simd, &self.stored_lanes, 0);
        let is_unmoved = V::lane_numbers(simd).simd_lt(tail as i8);
        is_unmoved.select(lanes, lanes.shift_elements_left::<1>(0))
    }
}

impl Source<'_> {
    #[inline(always)]
    pub fn prefetch(&self, layout: RowLayout) {
        // A sheet need not start at the start of a cache line.
        for byte in (0..layout.sheet_bytes() + CACHE_LINE_BYTES - 1).step_by(CACHE_LINE_BYTES) {
            prefetch(self.rows.scores, byte);
        }
    }

    /// The stored lane of one of the sheet's free cells.
    #[inline(always)]
    pub fn lane_of(&self, index: &Index, cell: Cell) -> u8 {
        index.lane(self.symmetry.into(), cell, !self.free) as u8
    }

    /// Where the shelf holds the parents of the children whose tail is in this lane.
    #[inline(always)]
    pub fn parent_row(&self, tail: u8) -> RowPlace {
        let sheet = lane_before_removal(tail, self.head_lane);
        RowPlace { sheet, row: lane_after_removal(self.head_lane, sheet) }
    }
}

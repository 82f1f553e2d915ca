//! Works down the columns of a square, such as a sheet, that is read a row at a time.
//!
//! A row lacks its own column, so column `n` is lane `n` in the rows after row `n`, and lane
//! `n - 1` in the rows before it. The two kinds of row are kept apart, and joined at the end with
//! one shift.

use fearless_simd::{Select, Simd, SimdMask};

use crate::table::LaneSet;
use crate::table::vectors::Vector;

#[repr(align(64))]
struct Steps([[i8; 64]; 64]);

static STEPS: Steps = {
    let mut steps = [[i8::MIN; 64]; 64];
    let mut at = 0;
    while at < 64 * 64 {
        if at % 64 >= at / 64 {
            steps[at / 64][at % 64] = i8::MAX;
        }
        at += 1;
    }
    Steps(steps)
};

/// The least byte in the lanes below `row`, and the greatest in the others.
///
/// Loading it leaves the vector units free, and they are what limits a scan.
#[inline(always)]
fn step_at<S: Simd, V: Vector<S>>(simd: S, row: u8) -> V {
    V::load(simd, &STEPS.0[usize::from(row % 64)], 0)
}

/// The least byte in each column.
pub(super) struct ColumnMinima<V> {
    in_later_rows: V,
    in_earlier_rows: V,
}

impl<V> ColumnMinima<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self { in_later_rows: V::splat(simd, i8::MAX), in_earlier_rows: V::splat(simd, i8::MAX) }
    }

    #[inline(always)]
    pub fn add_row<S: Simd>(&mut self, simd: S, row: u8, bytes: V)
    where
        V: Vector<S>,
    {
        let step = step_at::<S, V>(simd, row);
        self.in_later_rows = self.in_later_rows.min(bytes.max(step));
        self.in_earlier_rows = self.in_earlier_rows.min(bytes.max(!step));
    }

    /// The lanes past the last column hold rubbish.
    #[inline(always)]
    pub fn by_column<S: Simd>(&self) -> V
    where
        V: Vector<S>,
    {
        self.in_later_rows.min(self.in_earlier_rows.shift_elements_right::<1>(i8::MAX))
    }

    /// This also serves a square that has one column more than a vector has lanes.
    #[inline(always)]
    pub fn of_column<S: Simd>(&self, column: usize) -> i8
    where
        V: Vector<S>,
    {
        let later = if column < V::LEN { self.in_later_rows[column] } else { i8::MAX };
        let earlier = if column > 0 { self.in_earlier_rows[column - 1] } else { i8::MAX };
        later.min(earlier)
    }
}

/// Counts some cores in each column.
pub(super) struct ColumnCounts<V> {
    in_all_rows: V,
    in_earlier_rows: V,
}

impl<V> ColumnCounts<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self { in_all_rows: V::splat(simd, 0), in_earlier_rows: V::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn add_row<S: Simd>(&mut self, simd: S, row: u8, cores: V::Mask)
    where
        V: Vector<S>,
    {
        let ones = cores.select(V::splat(simd, 1), V::splat(simd, 0));
        self.in_all_rows += ones;
        self.in_earlier_rows += ones & step_at::<S, V>(simd, row);
    }

    #[inline(always)]
    pub fn more_than<S: Simd>(&self, count: i8) -> LaneSet
    where
        V: Vector<S>,
    {
        let in_later_rows = self.in_all_rows - self.in_earlier_rows;
        let by_column = in_later_rows + self.in_earlier_rows.shift_elements_right::<1>(0);
        LaneSet::from_bits(by_column.simd_gt(count).to_bitmask())
    }
}

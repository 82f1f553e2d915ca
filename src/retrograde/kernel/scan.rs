//! Finds the part of a sheet that is worth counting.

use fearless_simd::{Select, Simd, SimdMask};

use super::{Sheet, SheetKernel};
use crate::table::LaneSet;
use crate::table::vectors::Vector;

#[derive(Clone, Copy)]
pub(in crate::retrograde) struct Focus {
    /// The columns whose parents this pass may decide.
    pub columns: LaneSet,
    /// The rows whose move may be good for one of those parents.
    pub rows: LaneSet,
}

impl SheetKernel {
    /// There is no focus if this pass can decide none of the sheet's parents.
    #[inline(always)]
    pub fn scan<S: Simd, V: Vector<S>>(&self, simd: S, sheet: &Sheet) -> Option<Focus> {
        let layout = self.layout;
        let mut fresh = ColumnCounts::<V>::new(simd);
        // These children make the move good whatever their oldest mark is.
        let mut always_good = ColumnCounts::<V>::new(simd);
        for row in 0..layout.lane_count as u8 + 1 {
            let [a, b] = self.load_row::<S, V>(simd, sheet, row);
            fresh.add_row(simd, row, self.is_fresh(a, b));
            if !self.finds_wins() {
                always_good.add_row(simd, row, a.max(b).simd_le(self.highest_good));
            }
        }
        let changed = fresh.more_than(0) & layout.sheet_lanes();
        let mut columns = changed;
        if !self.finds_wins() {
            // A parent's own mark takes one escape away, and its second value does without another.
            let safe = always_good.more_than(if self.keeps_second { 2 } else { 1 });
            columns -= safe;
            // A threatened parent has one move worth trying, however many children are open.
            let defences = sheet.threats.map_or(LaneSet::EMPTY, |threats| threats.paired);
            for row in defences.only_if(columns != changed).iter() {
                let [a, b] = self.load_row::<S, V>(simd, sheet, row);
                columns |= self.columns_of::<S, V>(row, self.is_fresh(a, b));
            }
        }
        // No entry tells of a line that needs the oldest mark, so no fresh value announces one.
        let meets_new_lines = match self.plies {
            1 => sheet.finishes.is_some(),
            2 => sheet.threats.is_some(),
            _ => false,
        };
        columns |= layout.sheet_lanes().only_if(meets_new_lines);
        if columns.is_empty() {
            return None;
        }

        let mut rows = sheet.finishes.map_or(LaneSet::EMPTY, |lines| lines.first_of_two());
        for row in 0..layout.lane_count as u8 + 1 {
            let [a, b] = self.load_row::<S, V>(simd, sheet, row);
            let sometimes_good = self.columns_of::<S, V>(row, a.min(b).simd_le(self.highest_good));
            rows |= LaneSet::only(row).only_if(!(sometimes_good & columns).is_empty());
        }
        Some(Focus { columns, rows: rows & layout.sheet_lanes() })
    }

    #[inline(always)]
    fn load_row<S: Simd, V: Vector<S>>(&self, simd: S, sheet: &Sheet, row: u8) -> [V; 2] {
        let lane_count = self.layout.lane_count;
        V::load_runs(simd, sheet.rows.scores, 2 * usize::from(row) * lane_count, lane_count)
    }

    #[inline(always)]
    fn is_fresh<S: Simd, V: Vector<S>>(&self, a: V, b: V) -> V::Mask {
        let score_bits = self.layout.score_bits();
        (a & score_bits).simd_eq(self.fresh) | (b & score_bits).simd_eq(self.fresh)
    }

    /// The columns that some lanes of a row lie in.
    #[inline(always)]
    fn columns_of<S: Simd, V: Vector<S>>(&self, row: u8, lanes: V::Mask) -> LaneSet {
        (LaneSet::from_bits(lanes.to_bitmask()) & self.layout.row_lanes()).before_removal(row)
    }
}

/// Counts some cores in each column of a sheet.
///
/// A row lacks its own column, so column `n` is lane `n` in the rows after row `n`, and lane
/// `n - 1` in the rows before it. The two kinds of row are counted apart, and joined at the end.
struct ColumnCounts<V> {
    in_all_rows: V,
    in_later_rows: V,
}

impl<V> ColumnCounts<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self { in_all_rows: V::splat(simd, 0), in_later_rows: V::splat(simd, 0) }
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, row: u8, cores: V::Mask)
    where
        V: Vector<S>,
    {
        let ones = cores.select(V::splat(simd, 1), V::splat(simd, 0));
        self.in_all_rows += ones;
        self.in_later_rows += ones & V::ones_below(simd, row);
    }

    #[inline(always)]
    fn more_than<S: Simd>(&self, count: i8) -> LaneSet
    where
        V: Vector<S>,
    {
        let in_earlier_rows = (self.in_all_rows - self.in_later_rows).shift_elements_right::<1>(0);
        LaneSet::from_bits((self.in_later_rows + in_earlier_rows).simd_gt(count).to_bitmask())
    }
}

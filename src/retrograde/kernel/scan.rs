//! Finds the part of a sheet that is worth counting.

use fearless_simd::{Simd, SimdMask};

use super::{Sheet, SheetKernel};
use crate::retrograde::columns::{ColumnCounts, ColumnMinima};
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
        let mut freshest = ColumnMinima::<V>::new(simd);
        for row in 0..layout.lane_count as u8 + 1 {
            freshest.add_row(simd, row, self.staleness(self.load_row::<S, V>(simd, sheet, row)));
        }
        let is_changed = self.is_fresh::<S, V>(freshest.by_column());
        let changed = LaneSet::from_bits(is_changed.to_bitmask()) & layout.sheet_lanes();
        let mut columns = changed;
        if !self.finds_wins() {
            // These children make the move good whatever their oldest mark is.
            let mut always_good = ColumnCounts::<V>::new(simd);
            for row in 0..layout.lane_count as u8 + 1 {
                let [a, b] = self.load_row::<S, V>(simd, sheet, row);
                always_good.add_row(simd, row, a.max(b).simd_le(self.highest_good));
            }
            // A parent's own mark takes one escape away, and its second value does without another.
            let safe = always_good.more_than(if self.keeps_second { 2 } else { 1 });
            columns -= safe;
            // A threatened parent has one move worth trying, however many children are open.
            let defences = sheet.threats.map_or(LaneSet::EMPTY, |threats| threats.paired);
            for row in defences.only_if(columns != changed).iter() {
                let staleness = self.staleness(self.load_row::<S, V>(simd, sheet, row));
                columns |= self.columns_of::<S, V>(row, self.is_fresh(staleness));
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

    /// A byte for each core that is lower if it has a fresh value than if it has none.
    #[inline(always)]
    fn staleness<S: Simd, V: Vector<S>>(&self, [a, b]: [V; 2]) -> V {
        // This turns the fresh score into the least, and leaves the bits of the lane alone.
        let flipped_bits = self.fresh ^ i8::MIN;
        (a ^ flipped_bits).min(b ^ flipped_bits)
    }

    #[inline(always)]
    fn is_fresh<S: Simd, V: Vector<S>>(&self, staleness: V) -> V::Mask {
        staleness.simd_le(i8::MIN | !self.layout.score_bits())
    }

    /// The columns that some lanes of a row lie in.
    #[inline(always)]
    fn columns_of<S: Simd, V: Vector<S>>(&self, row: u8, lanes: V::Mask) -> LaneSet {
        (LaneSet::from_bits(lanes.to_bitmask()) & self.layout.row_lanes()).before_removal(row)
    }
}

//! Rows in a file.
//!
//! The cores of a row differ only in their tail, which seldom matters. So a row is stored
//! as its most common entry and a list of exceptions, and like bytes are kept together:
//!
//! ```text
//! for each row:        exceptions | best | second | best lane      four runs
//! for each exception:        lane | best | second | best lane      four more
//! ```

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, SimdMask};

use crate::table::vectors::{RowVectors, Vector, VectorJob};
use crate::table::{Code, CoreEntry, LaneSet, RowLayout, Rows};

/// Turns rows into the eight runs.
pub(super) struct Encode<'a> {
    pub layout: RowLayout,
    /// These start a shelf, and `wanted` counts from there.
    pub rows: Rows<'a>,
    pub wanted: Range<u64>,
}

impl VectorJob for Encode<'_> {
    type Output = Vec<Vec<u8>>;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(self, simd: S) -> Vec<Vec<u8>> {
        let Self { layout, rows, wanted } = self;
        let count = wanted.clone().count();
        let mut usual = [(); 4].map(|()| vec![0; count]);
        // The exceptions wait for a second loop, so that neither branches on whether a row has any.
        let mut varied_rows = vec![(0, LaneSet::EMPTY); count];
        let mut varied_count = 0;
        let mut exception_count = 0;
        for (nth, slot) in layout.slots_from(wanted.start).take(count).enumerate() {
            let row = RowVectors::<V>::load(simd, layout, rows, slot);
            let largest = largest_group(&row, layout.row_lanes());
            let unusual = layout.row_lanes() - largest;
            let lane = usize::from(largest.first().unwrap_or(0));
            let bytes =
                [unusual.len() as i8, row.best[lane], row.second[lane], row.best_lane[lane]];
            for (run, byte) in usual.iter_mut().zip(bytes) {
                run[nth] = byte;
            }
            varied_rows[varied_count] = (slot, unusual);
            varied_count += usize::from(!unusual.is_empty());
            exception_count += unusual.len();
        }

        let mut exceptions = [(); 4].map(|()| vec![0; exception_count + V::LEN]);
        let mut listed = 0;
        for &(slot, unusual) in &varied_rows[..varied_count] {
            let row = RowVectors::<V>::load(simd, layout, rows, slot);
            let lanes = V::lane_numbers(simd).compress(V::Mask::from_bitmask(simd, unusual.bits()));
            lanes.store(&mut exceptions[0], listed);
            row.best.swizzle_dyn(lanes.to_bytes()).store(&mut exceptions[1], listed);
            row.second.swizzle_dyn(lanes.to_bytes()).store(&mut exceptions[2], listed);
            row.best_lane.swizzle_dyn(lanes.to_bytes()).store(&mut exceptions[3], listed);
            listed += unusual.len();
        }
        exceptions.iter_mut().for_each(|run| run.truncate(exception_count));

        for [_, best, second, _] in [&mut usual, &mut exceptions] {
            for scores in [best, second] {
                for score in scores {
                    *score = layout.code(*score).0 as i8;
                }
            }
        }
        usual.into_iter().chain(exceptions).map(bytemuck::cast_vec).collect()
    }
}

/// The lanes of a row's most common entry. Of two that are as common, the earlier counts.
#[inline(always)]
fn largest_group<S: Simd, V: Vector<S>>(row: &RowVectors<V>, all: LaneSet) -> LaneSet {
    let mut largest = row.lanes_like(0) & all;
    let mut unseen = all - largest;
    // Two groups settle most rows, and it is quicker to look at the second than to ask whether to.
    loop {
        let alike = row.lanes_like(unseen.bits().trailing_zeros() as usize % V::LEN) & unseen;
        unseen -= alike;
        largest = select_unpredictable(alike.len() > largest.len(), alike, largest);
        if unseen.len() <= largest.len() {
            return largest;
        }
    }
}

pub(super) struct RowBlock {
    runs: Vec<u8>,
    /// Where each row's exceptions start, then where the last row's end.
    starts: Vec<u32>,
}

impl RowBlock {
    pub fn parse(runs: Vec<u8>, rows: usize, lane_count: usize) -> Option<Self> {
        let mut starts = Vec::with_capacity(rows + 1);
        let mut exceptions = 0;
        starts.push(0);
        for &count in runs.get(..rows)? {
            exceptions += usize::from(count);
            starts.push(exceptions as u32);
        }
        let is_sound = runs.len() == 4 * (rows + exceptions)
            && runs[4 * rows..][..exceptions]
                .iter()
                .max()
                .is_none_or(|&lane| usize::from(lane) < lane_count);
        is_sound.then_some(Self { runs, starts })
    }

    pub fn bytes(&self) -> usize {
        self.runs.len() + 4 * self.starts.len()
    }

    #[inline]
    pub fn entry(&self, row: usize, lane: usize) -> CoreEntry {
        let (usual, exceptions) = self.runs.split_at(4 * (self.starts.len() - 1));
        let mut listed = self.starts[row] as usize..self.starts[row + 1] as usize;
        match listed.find(|&at| usize::from(exceptions[at]) == lane) {
            Some(at) => entry_in(exceptions, at),
            None => entry_in(usual, row),
        }
    }
}

#[inline]
fn entry_in(four_runs: &[u8], at: usize) -> CoreEntry {
    let [best, second, best_lane] =
        [1, 2, 3].map(|run| four_runs[run * (four_runs.len() / 4) + at]);
    CoreEntry { best: Code(best), second: Code(second), best_lane }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Value, Vanish};
    use crate::table::{Index, Kernel, Planes};
    use crate::testing::rules;

    fn plain_runs(rows: &[Vec<CoreEntry>]) -> Vec<Vec<u8>> {
        let mut runs = vec![Vec::new(); 8];
        let mut list = |first_run: usize, first_byte: usize, entry: &CoreEntry| {
            let bytes = [first_byte as u8, entry.best.0, entry.second.0, entry.best_lane];
            runs[first_run..].iter_mut().zip(bytes).for_each(|(run, byte)| run.push(byte));
        };
        for row in rows {
            let unlike = |usual| row.iter().enumerate().filter(move |&(_, entry)| entry != usual);
            let usual = row.iter().min_by_key(|&usual| unlike(usual).count()).unwrap();
            list(0, unlike(usual).count(), usual);
            unlike(usual).for_each(|(lane, entry)| list(4, lane, entry));
        }
        runs
    }

    #[test]
    fn every_kernel_encodes_as_plain_code_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height) in [(3, 2), (17, 1), (6, 3), (11, 3), (17, 2), (8, 8)] {
            let index = Index::new(&rules(width, height, 3, 2, Vanish::AfterPlace), 4);
            // With a second shelf, the rows have padding to cross.
            let layout = RowLayout { shelves: 2, ..RowLayout::new(&index, false) };
            let mut planes = Planes::new(layout).unwrap();
            let wanted = layout.rows_per_shelf as u64 - 20..layout.rows_per_shelf as u64 + 30;
            let mut rows = vec![Vec::new(); 50];
            for (number, row) in wanted.clone().zip(&mut rows) {
                let kinds = random.u8(1..=layout.lane_count as u8);
                for lane in 0..layout.lane_count {
                    let kind = random.u8(..kinds);
                    let second = [Value::Win(3), Value::Draw, Value::Loss(2)][kind as usize % 3];
                    row.push(CoreEntry::new(Value::Win(3), second, kind));
                    planes.rows_mut().set(layout, layout.slot(number), lane, row[lane]);
                }
            }
            for kernel in [Kernel::Auto, Kernel::Avx2, Kernel::Portable] {
                let job = Encode { layout, rows: planes.rows(), wanted: wanted.clone() };
                assert_eq!(kernel.run(layout, job), plain_runs(&rows), "{width}x{height}");
            }
        }
    }
}

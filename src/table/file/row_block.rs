//! Rows in a file.
//!
//! The cores of a row differ only in their oldest mark, which seldom matters. So a row is stored
//! as its most common entry and a list of exceptions, and like bytes are kept together:
//!
//! ```text
//! for each row:        exceptions | best | second | best lane      four runs
//! for each exception:        lane | best | second | best lane      four more
//! ```

use std::ops::Range;

use fearless_simd::Simd;

use crate::game::{bits, low_bits};
use crate::table::lanes::{RowVectors, Vector, VectorJob};
use crate::table::{Code, Entry, Planes};

/// Turns rows into the eight runs.
pub(super) struct Encode<'a> {
    pub planes: &'a Planes,
    pub rows: Range<u64>,
}

impl VectorJob for Encode<'_> {
    type Output = Vec<Vec<u8>>;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(self, simd: S) -> Vec<Vec<u8>> {
        let (layout, rows) = (self.planes.layout, self.planes.rows());
        let all = low_bits(layout.lanes);
        let count = self.rows.clone().count();
        let (mut usual, mut exceptions) =
            (Vec::with_capacity(count), Vec::with_capacity(4 * count));
        for row in self.rows {
            let row = RowVectors::<V>::load(simd, layout, rows, layout.slot(row));
            let (mut unseen, mut most) = (all, 0u64);
            while unseen.count_ones() > most.count_ones() {
                let alike = row.lanes_like(unseen.trailing_zeros() as usize) & all;
                unseen &= !alike;
                most = if alike.count_ones() > most.count_ones() { alike } else { most };
            }
            let record = |first: u32, lane: usize| {
                [first as i8, row.best[lane], row.second[lane], row.best_lane[lane]]
            };
            usual.push(record((all & !most).count_ones(), most.trailing_zeros() as usize));
            for lane in bits(all & !most) {
                exceptions.push(record(lane.into(), lane.into()));
            }
        }
        let mut runs = Vec::with_capacity(8);
        for records in [usual, exceptions] {
            runs.push(records.iter().map(|record| record[0] as u8).collect());
            runs.push(records.iter().map(|record| layout.code(record[1]).0).collect());
            runs.push(records.iter().map(|record| layout.code(record[2]).0).collect());
            runs.push(records.iter().map(|record| record[3] as u8).collect());
        }
        runs
    }
}

pub(super) struct RowBlock {
    runs: Vec<u8>,
    /// Where each row's exceptions start, then where the last row's end.
    starts: Vec<u32>,
}

impl RowBlock {
    pub fn parse(runs: Vec<u8>, rows: usize, lanes: usize) -> Option<Self> {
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
                .is_none_or(|&lane| usize::from(lane) < lanes);
        is_sound.then_some(Self { runs, starts })
    }

    pub fn bytes(&self) -> usize {
        self.runs.len() + 4 * self.starts.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> StoredRow<'_> {
        let (usual, exceptions) = self.runs.split_at(4 * (self.starts.len() - 1));
        let listed = self.starts[row] as usize..self.starts[row + 1] as usize;
        StoredRow { usual, row, exceptions, listed }
    }
}

pub(crate) struct StoredRow<'a> {
    usual: &'a [u8],
    row: usize,
    exceptions: &'a [u8],
    listed: Range<usize>,
}

impl StoredRow<'_> {
    #[inline]
    pub fn usual(&self) -> Entry {
        entry_in(self.usual, self.row)
    }

    /// The lanes that differ from the usual entry.
    pub fn exceptions(&self) -> impl Iterator<Item = (usize, Entry)> {
        self.listed.clone().map(|at| (self.exceptions[at].into(), entry_in(self.exceptions, at)))
    }

    #[inline]
    pub fn entry(&self, lane: usize) -> Entry {
        match self.listed.clone().find(|&at| usize::from(self.exceptions[at]) == lane) {
            Some(at) => entry_in(self.exceptions, at),
            None => self.usual(),
        }
    }
}

#[inline]
fn entry_in(four_runs: &[u8], at: usize) -> Entry {
    let [best, second, best_lane] =
        [1, 2, 3].map(|run| four_runs[run * (four_runs.len() / 4) + at]);
    Entry { best: Code(best), second: Code(second), best_lane }
}

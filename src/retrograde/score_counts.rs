//! Adds up small counts by score.
//!
//! A sheet has hundreds of cores but few different scores. So a read of all its bytes in vectors for
//! each score is quicker than an addition to memory for each core.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u16x32};

use crate::table::vectors::Vector;

/// The one score whose counts are dropped.
pub(super) const UNCOUNTED: i8 = i8::MIN;
const WIDEST_VECTOR: usize = 64;

/// Scores, each with the sum of its counts.
pub(super) type Sums = ArrayVec<(i8, u32), 256>;

/// A list of scores, each with a count of 0 to 63.
pub(super) struct ScoreCounts {
    scores: Vec<i8>,
    counts: Vec<i8>,
    len: usize,
}

impl ScoreCounts {
    /// The sums have room for a `capacity` of up to 32,768.
    pub fn new(capacity: usize) -> Self {
        let room = || vec![0; capacity + WIDEST_VECTOR];
        Self { scores: room(), counts: room(), len: 0 }
    }

    /// Lists the first `lanes` lanes.
    #[inline(always)]
    pub fn push<S: Simd, V: Vector<S>>(&mut self, scores: V, counts: V, lanes: usize) {
        scores.store(&mut self.scores, self.len);
        counts.store(&mut self.counts, self.len);
        self.len += lanes;
    }

    /// Empties the list, and adds the sum of each score's counts to `sums`.
    #[inline(always)]
    pub fn drain<S: Simd>(&mut self, simd: S, sums: &mut Sums) {
        let len = std::mem::take(&mut self.len);
        i8x64::splat(simd, UNCOUNTED).store(&mut self.scores, len);
        let len = len.next_multiple_of(WIDEST_VECTOR);
        let (scores, _) = self.scores[..len].as_chunks::<WIDEST_VECTOR>();
        let (counts, _) = self.counts[..len].as_chunks::<WIDEST_VECTOR>();
        let mut next = Some(UNCOUNTED);
        while let Some(score) = next {
            let mut sum = u16x32::splat(simd, 0);
            // The subtraction wraps, so this score and the lower ones seem to lie past the highest.
            let mut least_gap = u8x64::splat(simd, u8::MAX);
            for (scores, counts) in scores.iter().zip(counts) {
                let scores = i8x64::from_slice(simd, scores);
                let counts = i8x64::from_slice(simd, counts);
                let own = scores.simd_eq(score).select(counts, i8x64::splat(simd, 0));
                sum += own.cast_unsigned().pairwise_widening_add();
                least_gap = least_gap.min((scores - score.wrapping_add(1)).cast_unsigned());
            }
            if score != UNCOUNTED {
                sums.push((score, sum.pairwise_widening_add().reduce_sum()));
            }
            next =
                score.checked_add_unsigned(least_gap.reduce_min()).and_then(|n| n.checked_add(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use fearless_simd::{Level, dispatch, i8x16};

    use super::*;

    fn check<S: Simd>(simd: S) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut list = ScoreCounts::new(8000);
        for pushes in [500, 0, 1, 7, 40, 500] {
            for scores in [-128..=127, -128..=-127, 126..=127, 0..=0] {
                let mut expected = BTreeMap::new();
                for _ in 0..pushes {
                    let lanes = random.usize(1..=16);
                    let scores = i8x16::from_fn(simd, |_| random.i8(scores.clone()));
                    let counts = i8x16::from_fn(simd, |_| random.i8(0..64));
                    list.push(scores, counts, lanes);
                    for lane in (0..lanes).filter(|&lane| scores[lane] != UNCOUNTED) {
                        *expected.entry(scores[lane]).or_default() += counts[lane] as u32;
                    }
                }
                let mut sums = Sums::new();
                list.drain(simd, &mut sums);
                assert_eq!(sums.to_vec(), Vec::from_iter(expected));
            }
        }
    }

    #[test]
    fn the_sums_are_those_of_plain_addition() {
        for level in [Level::new(), Level::baseline()] {
            dispatch!(level, simd => check(simd));
        }
    }
}

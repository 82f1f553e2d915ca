//! Rows as vectors, on the instructions that this machine has.

use fearless_simd::{Level, Select, Simd, SimdInt, SimdMask, i8x16, i8x32, i8x64};

use super::row_layout::{ORDER_BIT, PACKED_LANE_BITS};
use super::{LaneSet, RowLayout, Rows};

/// Which vector instructions do the work. Every choice gives the same table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Kernel {
    /// The best that the machine has.
    #[default]
    Auto,
    /// AVX2 where the machine has it, even if it has AVX-512; otherwise as `Auto`.
    Avx2,
    /// Only what every machine of this architecture has: SSE2 or NEON.
    Portable,
}

impl Kernel {
    fn level(self) -> Level {
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }

    /// Runs `job` on these instructions.
    pub(crate) fn run<J: VectorJob>(self, layout: RowLayout, job: J) -> J::Output {
        let level = self.level();
        // Each set of instructions adds much to the time of a build, so SSE4.2 gets none of its own.
        #[cfg(target_arch = "x86_64")]
        match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some(simd), ..) => run_on(simd, layout, job),
            (_, Some(simd), _) => run_on(simd, layout, job),
            (.., simd) => run_on(simd.expect("every x86-64 machine has SSE2"), layout, job),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, simd => run_on(simd, layout, job))
    }
}

/// Runs `job` with the narrowest vector that has a lane for each column of a sheet.
fn run_on<S: Simd, J: VectorJob>(simd: S, layout: RowLayout, job: J) -> J::Output {
    match layout.vector_width() {
        16 => simd.vectorize(
            #[inline(always)]
            || job.run::<_, i8x16<_>>(simd),
        ),
        32 => simd.vectorize(
            #[inline(always)]
            || job.run::<_, i8x32<_>>(simd),
        ),
        _ => simd.vectorize(
            #[inline(always)]
            || job.run::<_, i8x64<_>>(simd),
        ),
    }
}

/// Work that is compiled once for each instruction set and vector width.
///
/// `run` and the hot code under it must be `#[inline(always)]`: only inlined code gets the
/// chosen instructions.
pub(crate) trait VectorJob {
    type Output;
    fn run<S: Simd, V: Vector<S>>(self, simd: S) -> Self::Output;
}

pub(crate) trait Vector<S: Simd>: SimdInt<S, Element = i8> {
    #[inline(always)]
    fn load(simd: S, bytes: &[i8], at: usize) -> Self {
        Self::from_slice(simd, &bytes[at..at + Self::LEN])
    }

    #[inline(always)]
    fn store(self, bytes: &mut [i8], at: usize) {
        self.store_slice(&mut bytes[at..at + Self::LEN]);
    }

    /// The runs `a` and `b` of the row that starts at byte `at`.
    #[inline(always)]
    fn load_runs(simd: S, scores: &[i8], at: usize, lane_count: usize) -> [Self; 2] {
        // The remainder changes nothing, but lets one bounds check serve both runs.
        let b_start = lane_count % Self::LEN;
        let row = &scores[at..][..b_start + Self::LEN];
        [Self::load(simd, row, 0), Self::load(simd, row, b_start)]
    }

    /// Run `a` reaches into run `b`, so it must be stored first.
    #[inline(always)]
    fn store_runs([a, b]: [Self; 2], scores: &mut [i8], at: usize, lane_count: usize) {
        let b_start = lane_count % Self::LEN;
        let row = &mut scores[at..][..b_start + Self::LEN];
        a.store(row, 0);
        b.store(row, b_start);
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn lane_numbers(simd: S) -> Self {
        Self::from_fn(simd, |lane| lane as i8)
    }

    /// `byte` in these lanes, and 0 in the others.
    #[inline(always)]
    fn splat_in(simd: S, lanes: LaneSet, byte: i8) -> Self {
        let is_chosen = Self::Mask::from_bitmask(simd, lanes.bits());
        is_chosen.select(Self::splat(simd, byte), Self::splat(simd, 0))
    }
}

impl<S: Simd, V: SimdInt<S, Element = i8>> Vector<S> for V {}

/// A row, unpacked. The lanes past its end hold rubbish.
pub(crate) struct RowVectors<V> {
    pub best: V,
    pub second: V,
    /// 0 where `best` equals `second`.
    pub best_lane: V,
}

impl<V> RowVectors<V> {
    #[inline(always)]
    pub fn load<S: Simd>(simd: S, layout: RowLayout, rows: Rows, slot: usize) -> Self
    where
        V: Vector<S>,
    {
        let [a, b] = V::load_runs(simd, rows.scores, 2 * slot, layout.lane_count);
        let a_score = a & layout.score_bits();
        let b_score = b & layout.score_bits();
        let zero = V::splat(simd, 0);
        let best_lane = if layout.wide {
            V::load(simd, rows.moves, slot)
        } else {
            // This is `packed_lane` for a vector. Bytes have no shift, so it doubles twice.
            let doubled = (b & PACKED_LANE_BITS) + (b & PACKED_LANE_BITS);
            let middle_bits = doubled + doubled;
            let order_bit = a_score.simd_lt(b_score).select(V::splat(simd, ORDER_BIT), zero);
            (a & PACKED_LANE_BITS) | middle_bits | order_bit
        };
        Self {
            best: a_score.max(b_score),
            second: a_score.min(b_score),
            best_lane: a_score.simd_eq(b_score).select(zero, best_lane),
        }
    }

    /// The lanes whose entry is the same as in `lane`.
    #[inline(always)]
    pub fn lanes_like<S: Simd>(&self, lane: usize) -> LaneSet
    where
        V: Vector<S>,
    {
        let same = self.best.simd_eq(self.best[lane])
            & self.second.simd_eq(self.second[lane])
            & self.best_lane.simd_eq(self.best_lane[lane]);
        LaneSet::from_bits(same.to_bitmask())
    }
}

//! Rows as vectors, on the instructions that this machine has.

use fearless_simd::{Level, Select, Simd, SimdInt, SimdMask, dispatch, i8x16, i8x32, i8x64};

use super::{Layout, Rows};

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

    /// Runs `job` with the narrowest vector that holds a row.
    pub(crate) fn run<J: VectorJob>(self, layout: Layout, job: J) -> J::Output {
        match layout.lanes {
            ..=16 => dispatch!(self.level(), simd => job.run::<_, i8x16<_>>(simd)),
            17..=32 => dispatch!(self.level(), simd => job.run::<_, i8x32<_>>(simd)),
            _ => dispatch!(self.level(), simd => job.run::<_, i8x64<_>>(simd)),
        }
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
    pub fn load<S: Simd>(simd: S, layout: Layout, rows: Rows, slot: usize) -> Self
    where
        V: Vector<S>,
    {
        let a = V::load(simd, rows.scores, 2 * slot);
        let b = V::load(simd, rows.scores, 2 * slot + layout.lanes);
        let (a_score, b_score) = (a & layout.score_bits(), b & layout.score_bits());
        let zero = V::splat(simd, 0);
        let best_lane = if layout.wide {
            V::load(simd, rows.moves, slot)
        } else {
            let twice = (b & 3) + (b & 3);
            a & 3 | (twice + twice) | a_score.simd_lt(b_score).select(V::splat(simd, 16), zero)
        };
        Self {
            best: a_score.max(b_score),
            second: a_score.min(b_score),
            best_lane: a_score.simd_eq(b_score).select(zero, best_lane),
        }
    }

    /// The lanes whose entry is the same as in `lane`.
    #[inline(always)]
    pub fn lanes_like<S: Simd>(&self, lane: usize) -> u64
    where
        V: Vector<S>,
    {
        let same = self.best.simd_eq(self.best[lane])
            & self.second.simd_eq(self.second[lane])
            & self.best_lane.simd_eq(self.best_lane[lane]);
        same.to_bitmask()
    }
}

//! Finds what one pass has changed, by looking for the score that only that pass writes.

use fearless_simd::{Simd, SimdMask, i8x64};

use crate::table::RowLayout;
use crate::table::vectors::{Vector, VectorJob};

/// Asks whether a pass has decided anything in some rows, which must be a sheet or more.
pub(super) struct DecidedIn<'a> {
    pub layout: RowLayout,
    pub scores: &'a [i8],
    pub pass: u32,
}

impl VectorJob for DecidedIn<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(self, simd: S) -> bool {
        let Self { layout, scores, pass } = self;
        let score = layout.score(pass);
        match scores.len() {
            ..64 => holds::<S, V>(simd, scores, layout.score_bits(), score),
            _ => holds::<S, i8x64<S>>(simd, scores, layout.score_bits(), score),
        }
    }
}

#[inline(always)]
fn holds<S: Simd, V: Vector<S>>(simd: S, scores: &[i8], score_bits: i8, score: i8) -> bool {
    // The last vector overlaps the one before it.
    let mut found = (V::load(simd, scores, scores.len() - V::LEN) & score_bits).simd_eq(score);
    for bytes in scores.chunks_exact(V::LEN) {
        found |= (V::from_slice(simd, bytes) & score_bits).simd_eq(score);
    }
    found.any_true()
}

//! The [good moves](super) of each core of a row, and the values that follow from them.

use fearless_simd::{Select, Simd, SimdMask};

use super::SheetKernel;
use crate::table::row_layout::{ORDER_BIT, PACKED_LANE_BITS};
use crate::table::vectors::Vector;
use crate::table::{LaneSet, RowsMut};

/// One move counts as this much, plus its lane in the sheet.
const ONE: i8 = 64;
/// The sum of any two moves saturates to this.
const SEVERAL: i8 = i8::MAX;

/// A byte for each core, which says that it has no good move, or which one it has, or several.
#[derive(Clone, Copy)]
pub(in crate::retrograde) struct GoodMoves<V>(V);

impl<V> GoodMoves<V> {
    /// What the move in one lane of the sheet adds to a core's byte.
    #[inline(always)]
    pub fn byte_for(lane: u8) -> i8 {
        ONE | lane as i8
    }

    #[inline(always)]
    pub fn none<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self(V::splat(simd, 0))
    }

    /// The game is over for these cores, so they have no move at all. Pass 0 leaves the rest alone.
    #[inline(always)]
    pub fn none_only_in<S: Simd>(simd: S, lanes: LaneSet) -> Self
    where
        V: Vector<S>,
    {
        Self(V::splat_in(simd, !lanes, SEVERAL))
    }

    /// Each byte is 0 or from [`Self::byte_for`].
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, bytes: V)
    where
        V: Vector<S>,
    {
        self.0 = self.0.saturating_add(bytes);
    }

    /// Each lane takes the byte of the lane that `sources` names for it.
    #[inline(always)]
    pub fn reordered<S: Simd>(self, sources: V) -> Self
    where
        V: Vector<S>,
    {
        Self(self.0.swizzle_dyn(sources.to_bytes()))
    }

    /// Fills the undecided values of the row at `slot` that follow, and says whether there were any.
    ///
    /// One winning move decides the best value, and a second decides the second best. With one
    /// escape left the second best value is a loss, and with none the best is too. Passes go by
    /// distance, so a value that follows now, and did not before, has this pass's score.
    ///
    /// The row lacks the sheet's lane `tail`. Bytes outside the row are stored back as they were.
    #[inline(always)]
    pub fn apply<S: Simd>(
        self,
        simd: S,
        kernel: &SheetKernel,
        tail: u8,
        rows: &mut RowsMut,
        slot: usize,
    ) -> bool
    where
        V: Vector<S>,
    {
        let SheetKernel { layout, score, .. } = *kernel;
        let zero = V::splat(simd, 0);
        let in_row = V::lane_numbers(simd).simd_lt(layout.lane_count as i8);
        let lack_decides = V::Mask::splat(simd, !kernel.finds_wins());
        let too_few_for_second = if kernel.keeps_second { SEVERAL - 1 } else { 0 };
        let best_follows = self.0.simd_gt(0) ^ lack_decides;
        let second_follows = self.0.simd_gt(too_few_for_second) ^ lack_decides;
        let one_follows = best_follows ^ second_follows;

        // A core with a decided value knows its best move already.
        let [a, b] = V::load_runs(simd, rows.scores, 2 * slot, layout.lane_count);
        let learns_its_move = in_row & one_follows & (a | b).simd_eq(0);
        let in_sheet = self.0 & (ONE - 1);
        let best_lane = in_sheet.simd_gt(tail as i8).select(in_sheet - 1, in_sheet);
        let mut packed_lane = learns_its_move.select(best_lane, zero);
        if layout.wide {
            // This may become a masked store, and one of no lanes is very slow on an untouched page.
            if learns_its_move.any_true() {
                let old = V::load(simd, rows.moves, slot);
                learns_its_move.select(best_lane, old).store(rows.moves, slot);
            }
            packed_lane = zero;
        }

        let a_score = a & layout.score_bits();
        let b_score = b & layout.score_bits();
        let b_is_best = a_score.simd_lt(b_score) | packed_lane.simd_gt(ORDER_BIT - 1);
        let swapped = one_follows & b_is_best;
        let fills_a = in_row & (best_follows ^ swapped) & a_score.simd_eq(0);
        let fills_b = in_row & (second_follows ^ swapped) & b_score.simd_eq(0);
        let score = V::splat(simd, score);
        let new_a = a | fills_a.select(score, zero) | (packed_lane & PACKED_LANE_BITS);
        let new_b = b | fills_b.select(score, zero) | ((packed_lane >> 2) & PACKED_LANE_BITS);
        V::store_runs([new_a, new_b], rows.scores, 2 * slot, layout.lane_count);
        (fills_a | fills_b).any_true()
    }
}

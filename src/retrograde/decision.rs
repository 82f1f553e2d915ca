//! A new value for some cores of one row, and how it is written.

use fearless_simd::{Select, Simd, SimdMask};

use crate::game::low_bits;
use crate::table::lanes::Vector;
use crate::table::{Layout, RowsMut};

/// Fills whichever of each core's two values are still undecided.
///
/// Passes go by distance, so the first value to reach a place is final. A core with one value
/// decided already knows its best move; the two bytes are for a core with none.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    lanes: u64,
    bytes: (i8, i8),
    best_lane: u8,
    /// Cores with a score below this are left alone.
    floor: i8,
}

impl Decision {
    /// The move in `lane` wins: it is the best move, or else the second best.
    #[inline(always)]
    pub fn winning_move(layout: Layout, score: i8, lanes: u64, lane: u8) -> Self {
        Self { lanes, bytes: layout.pack(score, 0, lane), best_lane: lane, floor: i8::MIN }
    }

    /// Every move but the one in `lane` loses. That is old news where a loss is stored.
    #[inline(always)]
    pub fn only_move(layout: Layout, score: i8, lanes: u64, lane: u8) -> Self {
        Self { lanes, bytes: layout.pack(0, score, lane), best_lane: lane, floor: 0 }
    }

    /// No move is left that could change either value.
    #[inline(always)]
    pub fn both_values(score: i8, lanes: u64) -> Self {
        Self { lanes, bytes: (score, score), best_lane: 0, floor: i8::MIN }
    }

    /// Says whether anything changed. Bytes outside the row are stored back as they were.
    #[inline(always)]
    pub fn apply<S: Simd, V: Vector<S>>(
        self,
        simd: S,
        layout: Layout,
        score: i8,
        rows: &mut RowsMut,
        slot: usize,
    ) -> bool {
        let (at_a, at_b) = (2 * slot, 2 * slot + layout.lanes);
        let (a, b) = (V::load(simd, rows.scores, at_a), V::load(simd, rows.scores, at_b));
        let chosen = V::Mask::from_bitmask(simd, self.lanes) & a.min(b).simd_ge(self.floor);
        let a_open = chosen & (a & layout.score_bits()).simd_eq(0);
        let b_open = chosen & (b & layout.score_bits()).simd_eq(0);
        let (new_a, new_b) = (V::splat(simd, self.bytes.0), V::splat(simd, self.bytes.1));
        a_open.select(b_open.select(new_a, a | score), a).store(rows.scores, at_a);
        b_open.select(a_open.select(new_b, b | score), b).store(rows.scores, at_b);
        if layout.wide {
            let old = V::load(simd, rows.moves, slot);
            let best_lane = V::splat(simd, self.best_lane as i8);
            (a_open & b_open).select(best_lane, old).store(rows.moves, slot);
        }
        (a_open | b_open).any_true()
    }
}

/// Renumbers a set of lanes for a row that lacks the lane `gap`.
#[inline(always)]
pub(super) fn close_gap(lanes: u64, gap: u8) -> u64 {
    let below = low_bits(usize::from(gap) + 1) >> 1;
    lanes & below | lanes >> 1 & !below
}

/// The reverse: makes room for the lane `gap`.
#[inline(always)]
pub(super) fn open_gap(lanes: u64, gap: u8) -> u64 {
    lanes + (lanes & u64::MAX << gap)
}

/// The number of `lane` once the lane `gap` is gone.
#[inline(always)]
pub(super) fn without(lane: u8, gap: u8) -> u8 {
    lane - u8::from(lane > gap)
}

/// The number of `lane` once the lane `gap` is back.
#[inline(always)]
pub(super) fn with(lane: u8, gap: u8) -> u8 {
    lane + u8::from(lane >= gap)
}

//! Sets of lanes, and how lanes are renumbered.
//!
//! A *lane* is the rank of a cell among the free cells. Placing a mark removes its lane and moves
//! every higher lane down by one, so the same cell has different lanes in a shelf, in one of its
//! sheets and in one of that sheet's rows:
//!
//! ```text
//! before the removal of lane 2:   0 1 2 3 4
//! after it:                       0 1   2 3
//! ```

use crate::game::bit_set::{SetBits, set_operators};

/// A set of lanes. Bit `n` stands for lane `n`. `!set` includes lanes past the end of any row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct LaneSet(u64);

set_operators!(LaneSet);

impl LaneSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn only(lane: u8) -> Self {
        Self(1 << lane)
    }

    /// The lanes of a row of `count` lanes, which must be 1 to 64.
    #[inline(always)]
    pub fn lowest(count: usize) -> Self {
        Self(u64::MAX >> (64 - count))
    }

    /// The lanes with a lower number than `lane`.
    #[inline(always)]
    pub fn below(lane: u8) -> Self {
        Self(!(u64::MAX << lane))
    }

    /// This set if the condition holds, and otherwise the empty set.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn len(self) -> u64 {
        self.0.count_ones().into()
    }

    #[inline(always)]
    pub fn contains(self, lane: u8) -> bool {
        !(self & Self::only(lane)).is_empty()
    }

    /// The lanes, ascending.
    #[inline(always)]
    pub fn iter(self) -> SetBits {
        SetBits(self.0)
    }

    #[inline(always)]
    pub fn first(self) -> Option<u8> {
        self.iter().next()
    }

    /// The same cells, numbered as they are once the lane `removed` is gone.
    #[inline(always)]
    pub fn after_removal(self, removed: u8) -> Self {
        let unmoved = Self::below(removed);
        (self & unmoved) | (Self(self.0 >> 1) - unmoved)
    }

    /// The same cells, numbered as they were while the lane `removed` was there.
    #[inline(always)]
    pub fn before_removal(self, removed: u8) -> Self {
        // Adding the higher lanes to themselves shifts them up by one.
        let higher = self - Self::below(removed);
        Self(self.0 + higher.0)
    }
}

/// The number that `lane` has once the lane `removed` is gone.
#[inline(always)]
pub(crate) fn lane_after_removal(lane: u8, removed: u8) -> u8 {
    lane - u8::from(lane > removed)
}

/// The number that `lane` had while the lane `removed` was there.
#[inline(always)]
pub(crate) fn lane_before_removal(lane: u8, removed: u8) -> u8 {
    lane + u8::from(lane >= removed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removing_a_lane_moves_the_higher_ones_down() {
        assert_eq!([0, 1, 3, 4].map(|lane| lane_after_removal(lane, 2)), [0, 1, 2, 3]);
        assert_eq!([0, 1, 2, 3].map(|lane| lane_before_removal(lane, 2)), [0, 1, 3, 4]);
        assert_eq!(LaneSet(0b10110).after_removal(2), LaneSet(0b1010));
        assert_eq!(LaneSet(0b1010).before_removal(2), LaneSet(0b10010));
    }
}

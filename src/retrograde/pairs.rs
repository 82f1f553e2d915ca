//! Which one or two more marks would give a side a line.

use crate::game::{Board, bit};

/// All sets here are of lanes, numbered as the caller likes.
pub(super) struct Pairs {
    pub has_line: bool,
    /// The lanes that complete a line alone.
    pub singles: u64,
    /// The lanes that complete a line together with one other.
    pub paired: u64,
    /// The lanes with more than one partner, and with more than two.
    many_partners: [u64; 2],
    partners: [u64; 64],
}

impl Pairs {
    pub fn new() -> Self {
        Self { has_line: false, singles: 0, paired: 0, many_partners: [0; 2], partners: [0; 64] }
    }

    /// Starts afresh, for `marks` and the empty cells `free`.
    #[inline(always)]
    pub fn find(&mut self, board: &Board, marks: u64, free: u64, lane_of: impl Fn(u8) -> u8) {
        if self.paired != 0 {
            self.partners = [0; 64];
        }
        (self.has_line, self.singles, self.paired, self.many_partners) = (false, 0, 0, [0; 2]);
        for line in &board.lines {
            let missing = line & !marks;
            if missing.count_ones() > 2 || missing & !free != 0 {
                continue;
            }
            if missing == 0 {
                self.has_line = true;
                continue;
            }
            let (low, high) =
                (lane_of(missing.trailing_zeros() as u8), lane_of(missing.ilog2() as u8));
            if low == high {
                self.singles |= bit(low);
            } else if self.partners(low) & bit(high) == 0 {
                let pair = bit(low) | bit(high);
                self.many_partners[1] |= self.many_partners[0] & pair;
                self.many_partners[0] |= self.paired & pair;
                self.paired |= pair;
                self.partners[usize::from(low)] |= bit(high);
                self.partners[usize::from(high)] |= bit(low);
            }
        }
    }

    #[inline(always)]
    pub fn partners(&self, lane: u8) -> u64 {
        self.partners[usize::from(lane % 64)]
    }

    /// The lanes that have no partner left once `first` and `second` are taken.
    ///
    /// Under `after-check`, an oldest mark on any other lane wins at once.
    #[inline(always)]
    pub fn harmless(&self, first: u8, second: u8) -> u64 {
        let (first, second) = (self.partners(first), self.partners(second));
        !self.paired
            | (first | second) & !self.many_partners[0]
            | first & second & !self.many_partners[1]
    }
}

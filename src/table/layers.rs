//! Numbers the boards of ordinary tic-tac-toe, where marks have no ages.
//!
//! Layer n holds the boards with n marks. Inside it, boards go by their set of taken cells, then
//! by their *pattern*: which of those cells belong to the side that moved last. Sets go in
//! ascending order of their bit masks.

use std::ops::Range;

use crate::game::{bit, bits};

pub(crate) struct Layers {
    pub cells: usize,
    choose: Vec<[u64; 65]>,
    /// Where each layer starts, then where the last one ends. Saturates.
    starts: Vec<u64>,
}

impl Layers {
    pub fn new(cells: usize) -> Self {
        let mut choose = vec![[0; 65]; cells + 1];
        for n in 0..=cells {
            choose[n][0] = 1;
            for k in 1..=n {
                choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            }
        }
        let mut layers = Self { cells, choose, starts: vec![0] };
        for marks in 0..=cells {
            let size = layers.choose[cells][marks].saturating_mul(layers.patterns(marks));
            layers.starts.push(layers.starts[marks].saturating_add(size));
        }
        layers
    }

    pub fn total(&self) -> u64 {
        self.starts[self.cells + 1]
    }

    pub fn layer(&self, marks: usize) -> Range<u64> {
        self.starts[marks]..self.starts[marks + 1]
    }

    /// How many boards share one set of taken cells.
    pub fn patterns(&self, marks: usize) -> u64 {
        self.choose[marks][marks.div_ceil(2)]
    }

    /// The place of a set among the sets of its size.
    pub fn set_rank(&self, set: u64) -> u64 {
        bits(set).zip(1..).map(|(member, nth)| self.choose[usize::from(member)][nth]).sum()
    }

    pub fn rank(&self, mover: u64, waiter: u64) -> u64 {
        let taken = mover | waiter;
        let marks = taken.count_ones() as usize;
        let pattern =
            bits(taken).zip(0..).fold(0, |p, (cell, nth)| p | (waiter >> cell & 1) << nth);
        self.starts[marks] + self.set_rank(taken) * self.patterns(marks) + self.set_rank(pattern)
    }

    /// The boards with these numbers, in order.
    pub fn boards(&self, numbers: Range<u64>) -> impl Iterator<Item = Marks> + '_ {
        let (mut taken, mut pattern, mut patterns_left) = (0, 0, 0);
        numbers.map(move |number| {
            if patterns_left == 0 {
                let marks = self.starts.partition_point(|&start| start <= number) - 1;
                let (place, patterns) = (number - self.starts[marks], self.patterns(marks));
                taken = self.set_at(marks, place / patterns);
                pattern = self.set_at(marks.div_ceil(2), place % patterns);
                patterns_left = patterns - place % patterns;
            } else {
                pattern = next_set(pattern);
            }
            patterns_left -= 1;
            let waiter = bits(taken).zip(0..).fold(0, |w, (c, nth)| w | (pattern >> nth & 1) << c);
            Marks { mover: taken & !waiter, waiter, pattern }
        })
    }

    fn set_at(&self, size: usize, mut rank: u64) -> u64 {
        let (mut set, mut member) = (0, self.cells);
        for nth in (1..=size).rev() {
            while self.choose[member][nth] > rank {
                member -= 1;
            }
            rank -= self.choose[member][nth];
            set |= bit(member as u8);
        }
        set
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Marks {
    pub mover: u64,
    pub waiter: u64,
    pub pattern: u64,
}

/// The next larger mask with as many bits.
fn next_set(set: u64) -> u64 {
    let carried = set + (set & set.wrapping_neg());
    carried | ((set ^ carried) >> 2 >> set.trailing_zeros())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_its_own_number() {
        let layers = Layers::new(9);
        assert_eq!(layers.total(), 6046);
        for start in [0, 1000] {
            for (number, board) in (start..).zip(layers.boards(start..layers.total())) {
                assert_eq!(layers.rank(board.mover, board.waiter), number);
            }
        }
        assert_eq!(Layers::new(64).total(), u64::MAX);
    }
}

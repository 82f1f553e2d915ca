//! Which one or two more marks would give a side a line.

use crate::game::{Board, Cell, CellSet, Rules};
use crate::table::LaneSet;

/// What the oldest mark of a full position has to do with lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OldestMark {
    /// It is the mover's, and is gone before the next line is looked for.
    OnlyBlocks,
    /// It is the mover's, and can be part of a line that the next move makes.
    HelpsTheMover,
    /// It is the waiter's, as under an odd total, and can be part of a line that was just made.
    HelpsTheWaiter,
}

impl OldestMark {
    pub fn under(rules: &Rules) -> Self {
        if !rules.vanishing_mark_is_the_movers() {
            Self::HelpsTheWaiter
        } else if rules.vanishing_mark_completes_lines() {
            Self::HelpsTheMover
        } else {
            Self::OnlyBlocks
        }
    }
}

/// Lists the lines that `marks` lack no more than `most_missing` empty cells of.
///
/// A head fills one cell at most, so the sheets of a shelf need look at few lines.
#[inline(always)]
pub(super) fn list_lines_in_reach(
    board: &Board,
    marks: CellSet,
    free: CellSet,
    most_missing: usize,
    lines: &mut Vec<CellSet>,
) {
    lines.resize(board.lines.len(), CellSet::EMPTY);
    let mut count = 0;
    for &line in &board.lines {
        let missing = line - marks;
        // Every line is written, and only some are kept, which needs no branch.
        lines[count] = line;
        count += usize::from((missing.len() <= most_missing) & missing.is_subset_of(free));
    }
    lines.truncate(count);
}

/// The lines that some marks lack two cells of at most. Lanes are numbered as the caller likes.
pub(super) struct NearLines {
    /// Whether the marks make a line by themselves.
    pub has_line: bool,
    /// The lanes that complete a line alone.
    pub singles: LaneSet,
    /// The lanes that complete a line together with one other, which is their *partner*.
    pub paired: LaneSet,
    two_or_more_partners: LaneSet,
    three_or_more_partners: LaneSet,
    partners: [LaneSet; 64],
}

impl NearLines {
    pub fn new() -> Self {
        Self {
            has_line: false,
            singles: LaneSet::EMPTY,
            paired: LaneSet::EMPTY,
            two_or_more_partners: LaneSet::EMPTY,
            three_or_more_partners: LaneSet::EMPTY,
            partners: [LaneSet::EMPTY; 64],
        }
    }

    /// Starts afresh, for `marks` and the empty cells `free`. No other `lines` are looked at.
    #[inline(always)]
    pub fn find(
        &mut self,
        lines: &[CellSet],
        marks: CellSet,
        free: CellSet,
        lane_of: impl Fn(Cell) -> u8,
    ) {
        if !self.paired.is_empty() {
            *self = Self::new();
        }
        self.has_line = false;
        self.singles = LaneSet::EMPTY;
        for &line in lines {
            let missing = line - marks;
            if missing.len() > 2 || !missing.is_subset_of(free) {
                continue;
            }
            let mut cells = missing.iter();
            match (cells.next(), cells.next()) {
                (None, _) => self.has_line = true,
                (Some(cell), None) => self.singles |= LaneSet::only(lane_of(cell)),
                (Some(first), Some(second)) => self.add_pair(lane_of(first), lane_of(second)),
            }
        }
    }

    #[inline(always)]
    fn add_pair(&mut self, first: u8, second: u8) {
        if self.partners(first).contains(second) {
            return;
        }
        let pair = LaneSet::only(first) | LaneSet::only(second);
        self.three_or_more_partners |= self.two_or_more_partners & pair;
        self.two_or_more_partners |= self.paired & pair;
        self.paired |= pair;
        self.partners[usize::from(first)] |= LaneSet::only(second);
        self.partners[usize::from(second)] |= LaneSet::only(first);
    }

    #[inline(always)]
    pub fn partners(&self, lane: u8) -> LaneSet {
        self.partners[usize::from(lane % 64)]
    }

    /// Whether one or two more marks can make no new line.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.singles | self.paired).is_empty()
    }

    /// Whether there is a line once a mark is added in `lane`.
    #[inline(always)]
    pub fn has_line_with(&self, lane: u8) -> bool {
        self.has_line || self.singles.contains(lane)
    }

    /// The lanes that complete a line once a mark is added in `lane`, if that mark makes none.
    #[inline(always)]
    pub fn completions_after(&self, lane: u8) -> LaneSet {
        (self.singles | self.partners(lane)).only_if(!self.has_line_with(lane))
    }

    /// The lanes in which a first mark may leave a line one mark short.
    #[inline(always)]
    pub fn first_of_two(&self) -> LaneSet {
        self.paired | LaneSet::ALL.only_if(!self.singles.is_empty())
    }

    /// The lanes that have no partner left once `first` is taken, and those that have one at most.
    #[inline(always)]
    pub fn harmless_after(&self, first: u8) -> [LaneSet; 2] {
        let lost_a_partner = self.partners(first);
        [
            !self.paired | (lost_a_partner - self.two_or_more_partners),
            !self.two_or_more_partners | (lost_a_partner - self.three_or_more_partners),
        ]
    }

    /// The lanes that can be taken after `first` and still leave `lane` a partner.
    #[inline(always)]
    pub fn harmful_seconds(&self, lane: u8, first: u8) -> LaneSet {
        let partners = self.partners(lane) - LaneSet::only(first);
        (!partners).only_if(!partners.is_empty()) | LaneSet::ALL.only_if(partners.len() > 1)
    }

    /// The lanes that have no partner left once `first` and `second` are taken.
    ///
    /// Where the oldest mark helps the mover, one in any other lane wins at once.
    #[inline(always)]
    pub fn harmless(&self, first: u8, second: u8) -> LaneSet {
        let [none_left, one_left] = self.harmless_after(first);
        none_left | (one_left & self.partners(second))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_marks_in_the_top_row_lack_one_cell_of_it_and_two_of_three_other_lines() {
        let board = Board::new(3, 3, 3);
        let marks = CellSet::of(&[Cell(0), Cell(1)]);
        let mut near = NearLines::new();
        near.find(&board.lines, marks, board.all - marks, |cell| cell.0);
        let lanes = |set: LaneSet| set.iter().collect::<Vec<_>>();
        assert_eq!(lanes(near.singles), [2]);
        assert_eq!(lanes(near.partners(4)), [7, 8]);
        assert_eq!(lanes(near.completions_after(3)), [2, 6]);
        // The centre still makes the diagonal if only the middle column is spoilt.
        assert!(!near.harmless(7, 5).contains(4));
        assert!(near.harmless(7, 8).contains(4));
    }
}

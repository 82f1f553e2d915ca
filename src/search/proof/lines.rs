//! Finds lines that are nearly complete, all at once, by shifting whole sets of cells.

use std::sync::Arc;

use crate::game::{Board, Cell, CellSet, Rules};

/// One of the four ways in which a line can run.
#[derive(Clone, Copy)]
struct Direction {
    /// How much the index of a cell grows from one cell of a line to the next.
    step: u32,
    /// The first cell of each line that runs this way.
    starts: u64,
    /// The cells of a line that runs this way, moved to start at the first cell.
    first_line: u64,
}

impl Direction {
    /// The first cells of the lines that have at most none, one, two … cells outside `cells`.
    #[inline(always)]
    fn lacking<const LENGTH: usize, const COUNTS: usize>(self, cells: CellSet) -> [u64; COUNTS] {
        (0..LENGTH as u32).fold([self.starts; COUNTS], |lacking, n| {
            let held = cells.bits() >> (n * self.step);
            let one_fewer = |count: usize| count.checked_sub(1).map_or(0, |fewer| lacking[fewer]);
            std::array::from_fn(|count| lacking[count] & held | one_fewer(count))
        })
    }
}

pub(super) struct LineFinder {
    board: Arc<Board>,
    length: usize,
    directions: [Direction; 4],
}

/// Calls a method that is unrolled for lines of 3, 4 or 5 cells, or else walks over the lines.
macro_rules! by_length {
    ($lines:ident.$unrolled:ident($($argument:expr),*) else $walk:expr) => {
        match $lines.length {
            4 => $lines.$unrolled::<4>($($argument),*),
            5 => $lines.$unrolled::<5>($($argument),*),
            3 => $lines.$unrolled::<3>($($argument),*),
            _ => $walk,
        }
    };
}

impl LineFinder {
    pub fn new(rules: &Rules) -> Self {
        let width = rules.width();
        let length = rules.line();
        let direction = |(right, down): (isize, usize)| {
            let fits = |cell: &Cell| {
                let last_column = (cell.index() % width) as isize + right * (length as isize - 1);
                let last_row = cell.index() / width + down * (length - 1);
                (0..width as isize).contains(&last_column) && last_row < rules.height()
            };
            let starts: CellSet = rules.board.all.iter().filter(fits).collect();
            // If no line runs this way, its step could shift by more than 63 bits, so it gets 0.
            let step =
                if starts.is_empty() || length == 1 { 0 } else { (down * width) as isize + right };
            let first_line = (0..length as isize).fold(0, |line, n| line | 1 << (n * step));
            Direction { step: step as u32, starts: starts.bits(), first_line }
        };
        let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)].map(direction);
        Self { board: Arc::clone(&rules.board), length, directions }
    }

    /// The cells, empty or not, that would give `marks` a line. `marks` must not have one yet.
    #[inline(always)]
    pub fn completing(&self, marks: CellSet) -> CellSet {
        by_length!(self.completing_unrolled(marks) else self.board.completions(marks))
    }

    /// The cells that would leave `marks` one cell short of a line that avoids `blocked`.
    #[inline(always)]
    pub fn threatening(&self, marks: CellSet, blocked: CellSet) -> CellSet {
        let cells = by_length!(
            self.threatening_unrolled(marks, blocked) else self.threatening_by_walk(marks, blocked)
        );
        cells - marks
    }

    /// The cells of the lines that lie wholly within `cells`.
    pub fn covered_within(&self, cells: CellSet) -> CellSet {
        let mut covered = 0;
        for Direction { step, starts, .. } in self.directions {
            let shifts = (0..self.length as u32).map(|n| n * step);
            let lines = shifts.clone().fold(starts, |lines, shift| lines & cells.bits() >> shift);
            covered = shifts.fold(covered, |covered, shift| covered | lines << shift);
        }
        CellSet::from_bits(covered)
    }

    /// `sets` are a side's marks, the shielded cells and the blocked ones. This visits the exposed
    /// cells, and their count, of each unblocked line that has up to three of them and that
    /// `moves` more marks would finish. `moves` is at most 5.
    #[inline(always)]
    pub fn for_each_near(
        &self,
        sets: [CellSet; 3],
        moves: usize,
        visit: impl FnMut(CellSet, usize),
    ) {
        by_length!(self.near_unrolled(sets, moves, visit) else self.near_by_walk(sets, moves, visit));
    }

    /// Visits each line that avoids `blocked` and lacks exactly `lacking` cells of being all `marks`.
    ///
    /// `lacking` must be less than a line's length. Counts stop at four, so a line with more marks
    /// is taken as one with four. That is good enough for ordering moves, and for nothing else.
    #[inline(always)]
    pub fn for_each_lacking(
        &self,
        lacking: usize,
        marks: CellSet,
        blocked: CellSet,
        mut visit: impl FnMut(CellSet),
    ) {
        let held_marks = (self.length - lacking).min(4);
        for Direction { step, starts, first_line } in self.directions {
            // The lines that hold at least one, two, three and four of the cells seen so far.
            let mut holding = [0; 4];
            let mut closed = 0;
            for n in 0..self.length as u32 {
                let held = marks.bits() >> (n * step);
                let [one, two, three, four] = holding;
                holding = [one | held, two | one & held, three | two & held, four | three & held];
                closed |= blocked.bits() >> (n * step);
            }
            let exactly = holding[held_marks - 1] & !holding.get(held_marks).unwrap_or(&0);
            for start in CellSet::from_bits(exactly & starts & !closed) {
                visit(CellSet::from_bits(first_line << start.index()));
            }
        }
    }

    #[inline(always)]
    fn completing_unrolled<const LENGTH: usize>(&self, marks: CellSet) -> CellSet {
        let mut cells = 0;
        for Direction { step, starts, .. } in self.directions {
            // In `held[n]`, the bit of a line's first cell is set if the line's nth cell is marked.
            let held: [u64; LENGTH] = std::array::from_fn(|n| marks.bits() >> (n as u32 * step));
            for gap in 0..LENGTH {
                let others = (0..LENGTH).filter(|&n| n != gap);
                cells |= others.fold(starts, |lines, n| lines & held[n]) << (gap as u32 * step);
            }
        }
        CellSet::from_bits(cells)
    }

    #[inline(always)]
    fn threatening_unrolled<const LENGTH: usize>(
        &self,
        marks: CellSet,
        blocked: CellSet,
    ) -> CellSet {
        let mut cells = 0;
        for direction in self.directions {
            let [open] = direction.lacking::<LENGTH, 1>(!blocked);
            let [_, _, near] = direction.lacking::<LENGTH, 3>(marks);
            let shifts = (0..LENGTH as u32).map(|n| n * direction.step);
            cells = shifts.fold(cells, |cells, shift| cells | (open & near) << shift);
        }
        CellSet::from_bits(cells)
    }

    #[inline(always)]
    fn near_unrolled<const LENGTH: usize>(
        &self,
        [marks, shielded, blocked]: [CellSet; 3],
        moves: usize,
        mut visit: impl FnMut(CellSet, usize),
    ) {
        for direction in self.directions {
            let [open] = direction.lacking::<LENGTH, 1>(!blocked);
            let mut lines = open & direction.lacking::<LENGTH, 6>(marks)[moves];
            let by_exposed = direction.lacking::<LENGTH, 4>(marks | shielded);
            for (count, near) in by_exposed.into_iter().enumerate() {
                for start in CellSet::from_bits(lines & near) {
                    let line = CellSet::from_bits(direction.first_line << start.index());
                    visit(line - (marks | shielded), count);
                }
                lines &= !near;
            }
        }
    }

    fn near_by_walk(
        &self,
        [marks, shielded, blocked]: [CellSet; 3],
        moves: usize,
        mut visit: impl FnMut(CellSet, usize),
    ) {
        for &line in &self.board.lines {
            let exposed = line - (marks | shielded);
            if (line & blocked).is_empty() && (line - marks).len() <= moves && exposed.len() < 4 {
                visit(exposed, exposed.len());
            }
        }
    }

    fn threatening_by_walk(&self, marks: CellSet, blocked: CellSet) -> CellSet {
        let is_near =
            |line: &&CellSet| (**line - marks).len() <= 2 && (**line & blocked).is_empty();
        self.board.lines.iter().filter(is_near).fold(CellSet::EMPTY, |cells, &line| cells | line)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Position;
    use crate::testing::{any_play, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn shifts_find_what_a_walk_over_the_lines_finds((rules, positions) in any_play()) {
            let lines = LineFinder::new(&rules);
            for position in positions {
                let Position { mover: marks, waiter: blocked, .. } = position;
                prop_assert_eq!(lines.completing(marks), rules.board.completions(marks));
                let walked = lines.threatening_by_walk(marks, blocked) - marks;
                prop_assert_eq!(lines.threatening(marks, blocked), walked);
                let within = rules.board.lines.iter().filter(|&&line| (line & blocked).is_empty());
                let covered: CellSet = within.flat_map(|line| line.iter()).collect();
                prop_assert_eq!(lines.covered_within(!blocked), covered);
                let shielded = blocked.iter().step_by(2).collect();
                let sets = [marks, shielded, blocked - shielded];
                let [mut shifted, mut walked] = [Vec::new(), Vec::new()];
                lines.for_each_near(sets, 3, |cells, count| shifted.push((cells.bits(), count)));
                lines.near_by_walk(sets, 3, |cells, count| walked.push((cells.bits(), count)));
                shifted.sort_unstable();
                walked.sort_unstable();
                prop_assert_eq!(shifted, walked);
            }
        }
    }
}

//! The geometry of a board: its winning lines and its symmetries.

use super::cell::{bit, bits, low_bits};

/// Where each cell goes under a reflection or rotation.
pub(crate) type Symmetry = [u8; 64];

#[derive(Debug)]
pub(crate) struct Board {
    pub width: usize,
    pub height: usize,
    /// Every cell, as a mask.
    pub all: u64,
    pub lines: Vec<u64>,
    /// Distinct, and the identity comes first. Table files depend on this order.
    pub symmetries: Vec<Symmetry>,
    pub lines_through: Vec<Vec<u64>>,
}

impl Board {
    pub fn new(width: usize, height: usize, line: usize) -> Self {
        let lines = lines(width, height, line);
        let through = |cell| lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect();
        Self {
            width,
            height,
            all: low_bits(width * height),
            symmetries: symmetries(width, height),
            lines_through: (0..width * height).map(through).collect(),
            lines,
        }
    }

    #[inline(always)]
    pub fn has_line(&self, marks: u64) -> bool {
        self.lines.iter().any(|line| line & !marks == 0)
    }

    #[inline(always)]
    pub fn has_line_through(&self, cell: u8, marks: u64) -> bool {
        self.lines_through[usize::from(cell)].iter().any(|line| line & !marks == 0)
    }

    /// The cells, empty or not, that give `marks` a line when added: all, if it has one already.
    #[inline(always)]
    pub fn completions(&self, marks: u64) -> u64 {
        let mut cells = 0;
        for line in &self.lines {
            let missing = line & !marks;
            cells |= if missing == 0 { self.all } else { 0 };
            cells |= if missing & missing.wrapping_sub(1) == 0 { missing } else { 0 };
        }
        cells
    }

    pub fn transform(symmetry: &Symmetry, marks: u64) -> u64 {
        bits(marks).fold(0, |image, cell| image | bit(symmetry[usize::from(cell)]))
    }
}

fn lines(width: usize, height: usize, length: usize) -> Vec<u64> {
    let mut lines = Vec::new();
    for start in 0..width * height {
        for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let line = (0..length).try_fold(0, |line, step| {
                let column = (start % width).checked_add_signed(right * step as isize)?;
                let row = start / width + down * step;
                (column < width && row < height).then(|| line | 1 << (row * width + column))
            });
            lines.extend(line);
        }
    }
    // A line of one cell runs in all four directions.
    lines.dedup();
    lines
}

fn symmetries(width: usize, height: usize) -> Vec<Symmetry> {
    let mut symmetries = Vec::new();
    for flags in 0..if width == height { 8 } else { 4 } {
        let mut image = [0; 64];
        for (cell, target) in image.iter_mut().enumerate().take(width * height) {
            let (column, row) = (cell % width, cell / width);
            let column = if flags & 1 == 0 { column } else { width - 1 - column };
            let row = if flags & 2 == 0 { row } else { height - 1 - row };
            let (column, row) = if flags & 4 == 0 { (column, row) } else { (row, column) };
            *target = (row * width + column) as u8;
        }
        if !symmetries.contains(&image) {
            symmetries.push(image);
        }
    }
    symmetries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_have_the_known_numbers_of_lines_and_symmetries() {
        let cases = [(3, 3, 3, 8, 8), (7, 6, 4, 69, 4), (5, 1, 3, 3, 2), (1, 1, 1, 1, 1)];
        for (width, height, line, lines, symmetries) in cases {
            let board = Board::new(width, height, line);
            assert_eq!((board.lines.len(), board.symmetries.len()), (lines, symmetries));
        }
        assert!(Board::new(8, 8, 9).lines.is_empty());
    }
}

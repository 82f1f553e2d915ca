//! Pairings, after Hales and Jewett: pairs of empty cells, so that each live line has a whole pair.
//!
//! Whenever the attacker takes one cell of a pair, the defender takes the other. So the attacker
//! never makes a line, even if it moves first and is given every cell that is in no pair.

use super::live_lines::LiveLines;
use crate::game::bit_set::BitSet;
use crate::game::{Cell, CellSet};

/// How much a line needs its cells if it has 2, 3, 4 or more left. It changes only the speed.
const NEED: [i32; 4] = [196, 32, 8, 3];
/// In quarters, how much more it is worth to give a line its pair than to leave it one cell.
const WORTH_OF_A_PAIR: i32 = 9;

/// Places in the list of lines.
type LineSet = BitSet<u8>;

/// The cells of a pairing, if a greedy try finds one. Each line must lack two cells or more.
#[inline(always)]
pub(super) fn find_pairing(lines: &LiveLines) -> Option<CellSet> {
    let mut unpaired = Unpaired::new(lines.as_slice())?;
    let mut paired = CellSet::EMPTY;
    while let Some(line) = unpaired.by_class.iter().find_map(|lines| lines.first()) {
        let pair = unpaired.best_pair(line);
        unpaired.take(pair)?;
        paired |= CellSet::of(&pair);
    }
    Some(paired)
}

/// The lines that have no pair yet.
struct Unpaired {
    /// For each line, its cells that are in no pair.
    cells: [CellSet; 64],
    /// For each line, its place in [`NEED`].
    class: [u8; 64],
    by_class: [LineSet; 4],
    /// For each cell, the unpaired lines through it, and the sum of their needs.
    through: [LineSet; 64],
    need_for: [i32; 64],
}

impl Unpaired {
    /// More than 64 lines seldom have a pairing, so they get no try.
    #[inline(always)]
    fn new(lines: &[CellSet]) -> Option<Self> {
        let mut unpaired = Self {
            cells: [CellSet::EMPTY; 64],
            class: [0; 64],
            by_class: [LineSet::EMPTY; 4],
            through: [LineSet::EMPTY; 64],
            need_for: [0; 64],
        };
        for (line, &cells) in (0..u8::try_from(lines.len()).ok().filter(|&n| n <= 64)?).zip(lines) {
            unpaired.add(line, cells);
        }
        Some(unpaired)
    }

    #[inline(always)]
    fn add(&mut self, line: u8, cells: CellSet) {
        let class = (cells.len() - 2).min(3);
        (self.cells[usize::from(line) % 64], self.class[usize::from(line) % 64]) =
            (cells, class as u8);
        self.by_class[class].insert(line);
        for cell in cells {
            self.through[cell.index() % 64].insert(line);
            self.need_for[cell.index() % 64] += NEED[class];
        }
    }

    /// Takes the line out, and returns its cells.
    #[inline(always)]
    fn remove(&mut self, line: u8) -> CellSet {
        let cells = self.cells[usize::from(line) % 64];
        let class = usize::from(self.class[usize::from(line) % 64]) % 4;
        self.by_class[class].remove(line);
        for cell in cells {
            self.through[cell.index() % 64].remove(line);
            self.need_for[cell.index() % 64] -= NEED[class];
        }
        cells
    }

    /// The pair on `line` that serves the most other lines, and takes the least from the rest.
    #[inline(always)]
    fn best_pair(&self, line: u8) -> [Cell; 2] {
        let mut best = (i32::MIN, [Cell(0); 2]);
        let cells = self.cells[usize::from(line) % 64];
        for second in cells {
            for first in cells & CellSet::below(second) {
                let [a, b] = [first.index() % 64, second.index() % 64];
                let served = self.through[a] & self.through[b];
                let need = |line: u8| NEED[usize::from(self.class[usize::from(line) % 64]) % 4];
                let gain = served.iter().map(need).sum::<i32>() * WORTH_OF_A_PAIR / 4;
                let worth = gain - self.need_for[a] - self.need_for[b];
                if worth > best.0 {
                    best = (worth, [first, second]);
                }
            }
        }
        best.1
    }

    /// Pairs two cells. It fails if that leaves a line with one cell.
    #[inline(always)]
    fn take(&mut self, pair: [Cell; 2]) -> Option<()> {
        let [first, second] = pair.map(|cell| self.through[cell.index() % 64]);
        for line in first | second {
            let left = self.remove(line) - CellSet::of(&pair);
            if !(first & second).contains(line) {
                self.add(line, Some(left).filter(|left| left.has_several())?);
            }
        }
        Some(())
    }
}

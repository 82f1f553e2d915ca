//! Which move to try first. The weights were tuned on nearly empty boards, and change only the speed.

use super::live_lines::LiveLines;
use crate::game::{Cell, CellSet};
use crate::search::proof::attack::Role;

/// Each has an entry for a line that lacks 2, 3, 4 or more cells.
struct Weights {
    attackers_line: [u32; 4],
    defenders_line: [u32; 4],
    /// How much an attacker's line adds to the lines that cross it.
    crossing: [u32; 4],
    /// In 256ths, how much of that an attacker's line passes on to its other cells.
    crossed: [u32; 4],
}

const ATTACKER: Weights = Weights {
    attackers_line: [64, 32, 16, 16],
    defenders_line: [32, 16, 8, 8],
    crossing: [64, 32, 16, 8],
    crossed: [20, 42, 32, 32],
};
const DEFENDER: Weights = Weights {
    attackers_line: [127, 69, 48, 38],
    defenders_line: [200, 32, 8, 8],
    crossing: [63, 26, 16, 8],
    crossed: [20, 42, 32, 32],
};

/// How promising each cell is for the side to move.
pub(super) struct MoveOrder([u32; 64]);

impl MoveOrder {
    /// A line counts for more the more other lines cross it, as that is where double threats grow.
    #[inline(always)]
    pub fn new(attackers: &LiveLines, defenders: &LiveLines, role: Role) -> Self {
        let weights = if role == Role::Attacker { &ATTACKER } else { &DEFENDER };
        let entry = |line: CellSet| line.len().clamp(2, 5) - 2;
        let sums = |lines: &LiveLines, weights: [u32; 4]| {
            let mut sums = [0; 64];
            for line in lines.iter() {
                let weight = weights[entry(line)];
                line.iter().for_each(|cell| sums[cell.index() % 64] += weight);
            }
            sums
        };
        let crossings = sums(attackers, weights.crossing);
        let mut scores = sums(defenders, weights.defenders_line);
        for line in attackers.iter() {
            let entry = entry(line);
            let crossing = |cell: Cell| crossings[cell.index() % 64] - weights.crossing[entry];
            let on_line: u32 = line.iter().map(crossing).sum();
            for cell in line {
                let elsewhere = weights.crossed[entry] * (on_line - crossing(cell)) / 256;
                scores[cell.index() % 64] += weights.attackers_line[entry] + elsewhere;
            }
        }
        Self(scores)
    }

    #[inline(always)]
    pub fn best(&self, cells: CellSet) -> Option<Cell> {
        cells.iter().max_by_key(|cell| self.0[cell.index() % 64])
    }
}

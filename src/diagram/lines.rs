//! The reason of passes 0 and 1: a side has a line, or the mover can make one.
//!
//! A *need* is the part of a line that one side has not been seen to hold. A mark of that side
//! shrinks it, and any other mark in it ends it. So a second mark on a cell changes nothing, as
//! the format demands, and the later passes keep that true without a thought.

use super::link::{Group, Symmetry};
use super::pass::{Finding, Reason, scrambled};
use crate::game::{Cell, CellSet, Rules};

/// The items are the waiter's needs in order, this divider, and the mover's needs in order.
const DIVIDER: u64 = 0;

pub(super) struct Lines<'a> {
    rules: &'a Rules,
    group: &'a Group,
    /// Whether the mover's lines that lack one playable cell are wanted, and not whole lines.
    wants_threats: bool,
    /// The marks of lower ages are part of their side's lines.
    counting: usize,
    age: usize,
    items: Vec<u64>,
}

impl<'a> Lines<'a> {
    pub fn new(rules: &'a Rules, group: &'a Group, window: usize, wants_threats: bool) -> Self {
        let counting =
            window - usize::from(wants_threats && !rules.vanishing_mark_completes_lines());
        Self { rules, group, wants_threats, counting, age: 0, items: Vec::new() }
    }

    /// The most cells that a need of the waiter, and one of the mover, may have with the marks from
    /// this age on still to be read.
    fn most_needed(&self, age: usize) -> [usize; 2] {
        let age = age.min(self.counting);
        let waiters = self.counting.div_ceil(2) - age.div_ceil(2);
        let movers = self.counting / 2 - age / 2;
        [waiters, movers + usize::from(self.wants_threats)]
    }

    fn finding(&self, age: usize, items: &[u64]) -> Finding {
        match items {
            [DIVIDER] => Finding::Unchanged,
            _ if self.wants_threats
                && age >= super::blocking_marks(self.rules).max(self.counting) =>
            {
                Finding::Decided
            }
            _ => Finding::Open,
        }
    }
}

impl Reason for Lines<'_> {
    fn start(&mut self, items: &mut Vec<u64>) -> Finding {
        let lines = || self.rules.board.lines.iter().map(|line| line.bits());
        let [waiter_can, mover_can] = self.most_needed(0).map(|most| self.rules.line() <= most);
        items.extend(lines().filter(|_| waiter_can && !self.wants_threats));
        items.push(DIVIDER);
        items.extend(lines().filter(|_| mover_can));
        self.finding(0, items)
    }

    fn open(&mut self, age: usize, items: &[u64]) -> CellSet {
        self.age = age;
        items.clone_into(&mut self.items);
        CellSet::from_bits(items.iter().fold(0, |cells, need| cells | need))
    }

    fn read(&mut self, mark: Option<Cell>, items: &mut Vec<u64>) -> Finding {
        let mark = mark.map_or(CellSet::EMPTY, CellSet::only);
        let most_needed = self.most_needed(self.age + 1);
        for (side, needs) in self.items.split(|&item| item == DIVIDER).enumerate() {
            let is_own = self.age % 2 == side && self.age < self.counting;
            let first = items.len();
            for need in needs.iter().map(|&bits| CellSet::from_bits(bits)) {
                let rest = need - mark;
                if rest != need && !is_own {
                    continue;
                }
                if rest.is_empty() && !self.wants_threats {
                    return Finding::Decided;
                }
                if (1..=most_needed[side]).contains(&rest.len()) {
                    items.push(rest.bits());
                }
            }
            items[first..].sort_unstable();
            items.extend((side == 0).then_some(DIVIDER));
        }
        items.dedup();
        self.finding(self.age + 1, items)
    }

    fn fingerprint(&self, items: &[u64], symmetry: Symmetry) -> u64 {
        let cells =
            |needs: &[u64]| CellSet::from_bits(needs.iter().fold(0, |cells, need| cells | need));
        let sides = items.split(|&item| item == DIVIDER);
        sides.fold(0, |print, needs| {
            scrambled(print ^ self.group.cells(symmetry, cells(needs)).bits())
        })
    }

    fn transform(&self, items: &mut [u64], symmetry: Symmetry) {
        for needs in items.split_mut(|&item| item == DIVIDER) {
            for need in needs.iter_mut() {
                *need = self.group.cells(symmetry, CellSet::from_bits(*need)).bits();
            }
            needs.sort_unstable();
        }
    }
}

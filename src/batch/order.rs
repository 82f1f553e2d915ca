//! Every arrangement of marks, in the order in which they are exported.

use arrayvec::ArrayVec;

use crate::game::{Position, Rules, Side, bit, mask_of};

/// Distinct cells. Where ages matter, they are the last moves, newest first. Where they do not,
/// they are the starter's cells and then the other side's, each ascending.
pub(super) type Marks = ArrayVec<u8, 64>;

/// Shorter lists first, and lists of one length in lexical order.
///
/// So the oldest marks vary fastest, which keeps look-ups in the same blocks of a table.
pub(super) fn all_marks(rules: &Rules) -> impl Iterator<Item = Marks> + use<> {
    let (cells, has_ages) = (rules.cells() as u8, rules.window().is_some());
    (0..=rules.window().unwrap_or(rules.cells())).flat_map(move |len| {
        let mut odometer = Odometer { cells, len, has_ages, marks: Marks::new(), taken: 0 };
        let mut is_first = true;
        std::iter::from_fn(move || {
            let lowest = if std::mem::take(&mut is_first) { 0 } else { odometer.pop()? + 1 };
            odometer.fill(lowest)?;
            Some(odometer.marks.clone())
        })
    })
}

/// The position in a game that `first` started, unless either side has a line.
pub(super) fn position(rules: &Rules, marks: &[u8], first: Side) -> Option<Position> {
    let turn = first.after(marks.len());
    let position = if rules.window().is_some() {
        Position::from_recent(rules, marks, turn)
    } else {
        let (starter, other) = marks.split_at(marks.len().div_ceil(2));
        let (mover, waiter) = if turn == first { (starter, other) } else { (other, starter) };
        Position::from_marks(rules, mask_of(mover), mask_of(waiter), turn)
    };
    (!position.is_lost() && !rules.board.has_line(position.mover)).then_some(position)
}

struct Odometer {
    cells: u8,
    len: usize,
    has_ages: bool,
    marks: Marks,
    taken: u64,
}

impl Odometer {
    /// Completes the least list whose next cell is `lowest` or more, backing up where it must.
    fn fill(&mut self, mut lowest: u8) -> Option<()> {
        while self.marks.len() < self.len {
            lowest = match (lowest..self.cells).find(|&cell| self.taken & bit(cell) == 0) {
                Some(cell) => {
                    self.marks.push(cell);
                    self.taken |= bit(cell);
                    let ascends = !self.has_ages && self.marks.len() != self.len.div_ceil(2);
                    if ascends { cell + 1 } else { 0 }
                }
                None => self.pop()? + 1,
            };
        }
        Some(())
    }

    fn pop(&mut self) -> Option<u8> {
        self.marks.pop().inspect(|&cell| self.taken &= !bit(cell))
    }
}

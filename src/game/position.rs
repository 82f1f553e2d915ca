//! A position and the moves from it.

use std::fmt;

use super::board::{Board, Symmetry};
use super::cell::{Cell, Side, bit, bits};
use super::key::bits_per_cell;
use super::rules::{Keep, Rules, Vanish};
use crate::error::{Error, Result};

/// Both sides' marks with their ages, and the side to move.
///
/// A position belongs to the [`Rules`] that made it. Under [`Keep::All`] it has no ages.
//
// The sides alternate, so one list of the last moves holds both queues:
//
//     window:   … | age 3 | age 2 | age 1 | age 0 |      `cell_bits` bits each
//                   mover   waiter  mover   waiter       the waiter has just moved
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) window: u128,
    pub(crate) mover: u64,
    pub(crate) waiter: u64,
    /// 0 where ages do not matter.
    pub(super) cell_bits: u8,
    len: u8,
    turn: Side,
    lost: bool,
}

impl Position {
    /// The empty board, with `first` to move.
    pub fn empty(rules: &Rules, first: Side) -> Self {
        let cell_bits = rules.window().map_or(0, |_| bits_per_cell(rules.cells()) as u8);
        Self { window: 0, mover: 0, waiter: 0, cell_bits, len: 0, turn: first, lost: false }
    }

    /// The position with these marks, oldest first. Fails if they are impossible.
    pub fn from_queues(rules: &Rules, x: &[Cell], o: &[Cell], turn: Side) -> Result<Self> {
        let impossible = |why: String| Error::invalid(format!("impossible position: {why}"));
        let mut taken = 0;
        for cell in x.iter().chain(o) {
            if cell.index() >= rules.cells() {
                return Err(impossible("a mark is off the board".into()));
            }
            if taken & cell.bit() != 0 {
                return Err(impossible("two marks share a cell".into()));
            }
            taken |= cell.bit();
        }
        let (mover, waiter) = if turn == Side::X { (x, o) } else { (o, x) };
        let marks = |queue: &[Cell]| queue.iter().fold(0, |marks, cell| marks | cell.bit());
        if let Keep::Marks(keep) = rules.keep() {
            let kept_by_winning =
                rules.vanish() == Vanish::AfterCheck && rules.board.has_line(marks(waiter));
            for (side, count, most) in [
                (turn, mover.len(), keep),
                (turn.other(), waiter.len(), keep + usize::from(kept_by_winning)),
            ] {
                if count > most {
                    return Err(impossible(format!("{side} has {count} marks but keeps {keep}")));
                }
            }
        }
        if waiter.len() != mover.len() && waiter.len() != mover.len() + 1 {
            let counts = format!("X has {} marks and O has {}", x.len(), o.len());
            return Err(impossible(match x.len().abs_diff(o.len()) {
                1 => format!("{counts}, so it is not {turn}'s turn"),
                _ => format!("{counts}, but the counts can differ by one at most"),
            }));
        }
        if rules.board.has_line(marks(mover)) {
            return Err(impossible(format!("{turn} is to move but already has a line")));
        }
        let by_age = |age: usize| {
            let queue = if age.is_multiple_of(2) { waiter } else { mover };
            queue[queue.len() - 1 - age / 2].0
        };
        let recent: Vec<u8> = (0..x.len() + o.len()).map(by_age).collect();
        Ok(Self::from_recent(rules, &recent, turn))
    }

    /// The position whose last moves were `recent`, newest first. Checks nothing.
    pub(crate) fn from_recent(rules: &Rules, recent: &[u8], turn: Side) -> Self {
        let mut position = Self::empty(rules, turn.after(recent.len()));
        for &cell in recent.iter().rev() {
            position.push(cell);
        }
        position.lost = rules.board.has_line(position.waiter);
        position
    }

    /// A position of ordinary tic-tac-toe. Checks nothing.
    pub(crate) fn from_marks(rules: &Rules, mover: u64, waiter: u64, turn: Side) -> Self {
        let (len, lost) = ((mover | waiter).count_ones() as u8, rules.board.has_line(waiter));
        Self { mover, waiter, len, lost, ..Self::empty(rules, turn) }
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The marks of `side`, oldest first; where ages do not matter, by cell.
    pub fn queue(&self, side: Side) -> Vec<Cell> {
        let is_mover = side == self.turn;
        if self.cell_bits == 0 {
            return bits(if is_mover { self.mover } else { self.waiter }).map(Cell).collect();
        }
        let ages = (usize::from(is_mover)..self.len()).step_by(2).rev();
        ages.map(|age| Cell(self.cell_at_age(age))).collect()
    }

    /// The mark that `side` loses with its next move, if its queue is full.
    pub fn vanishing(&self, rules: &Rules, side: Side) -> Option<Cell> {
        let age = rules.window()? - 1 - usize::from(side != self.turn);
        (age < self.len() && !self.lost).then(|| Cell(self.cell_at_age(age)))
    }

    /// Whether the side that just moved has a line.
    pub fn is_lost(&self) -> bool {
        self.lost
    }

    /// The legal moves, ascending. There are none after a line or on a full board.
    pub fn moves(&self, rules: &Rules) -> impl Iterator<Item = Cell> + use<> {
        bits(self.legal(rules)).map(Cell)
    }

    pub(crate) fn legal(&self, rules: &Rules) -> u64 {
        let empty = rules.board.all & !(self.mover | self.waiter);
        match rules.vanish() {
            _ if self.lost => 0,
            Vanish::BeforePlace => empty | self.oldest_bit(rules),
            _ => empty,
        }
    }

    /// The legal moves that make a line.
    pub(crate) fn winning_moves(&self, rules: &Rules) -> u64 {
        let gone = if rules.vanish() == Vanish::AfterCheck { 0 } else { self.oldest_bit(rules) };
        rules.board.completions(self.mover & !gone) & self.legal(rules)
    }

    /// The position after a legal move.
    #[inline]
    pub(crate) fn after(&self, rules: &Rules, cell: Cell) -> Self {
        let oldest = self.oldest_bit(rules);
        let counts_oldest = rules.vanish() == Vanish::AfterCheck;
        let counted = (self.mover & !if counts_oldest { 0 } else { oldest }) | cell.bit();
        let mut next = *self;
        next.lost = rules.board.has_line_through(cell.0, counted);
        if oldest != 0 && !(counts_oldest && next.lost) {
            next.mover &= !oldest;
            next.len -= 1;
            next.window &= (1 << (next.len * next.cell_bits)) - 1;
        }
        next.push(cell.0);
        next
    }

    /// The mirror image or rotation.
    pub(crate) fn transformed(&self, symmetry: &Symmetry) -> Self {
        Self {
            window: self.transformed_window(symmetry),
            mover: Board::transform(symmetry, self.mover),
            waiter: Board::transform(symmetry, self.waiter),
            ..*self
        }
    }

    pub(super) fn transformed_window(&self, symmetry: &Symmetry) -> u128 {
        let ages = 0..if self.cell_bits == 0 { 0 } else { self.len() };
        ages.rev().fold(0, |window, age| {
            window << self.cell_bits | u128::from(symmetry[usize::from(self.cell_at_age(age))])
        })
    }

    /// The same marks with the colours chosen so that `turn` is to move.
    #[cfg(test)]
    pub(crate) fn with_turn(&self, turn: Side) -> Self {
        Self { turn, ..*self }
    }

    /// Whether this position can belong to `rules`, as far as a look-up needs to know.
    pub(crate) fn fits(&self, rules: &Rules) -> bool {
        self.cell_bits == Self::empty(rules, self.turn).cell_bits
            && (self.mover | self.waiter) & !rules.board.all == 0
            && rules.window().is_none_or(|window| self.len() <= window + usize::from(self.lost))
            && self.lost == rules.board.has_line(self.waiter)
            && !rules.board.has_line(self.mover)
    }

    pub(crate) fn check_fits(&self, rules: &Rules) -> Result<()> {
        match self.fits(rules) {
            true => Ok(()),
            false => Err(Error::invalid(format!("the position is not of these rules ({rules})"))),
        }
    }

    /// The number of marks on the board.
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    /// The cell played `age` plies before the last move.
    #[inline]
    pub(crate) fn cell_at_age(&self, age: usize) -> u8 {
        (self.window >> (age * usize::from(self.cell_bits))) as u8 & ((1 << self.cell_bits) - 1)
    }

    #[inline]
    fn oldest_bit(&self, rules: &Rules) -> u64 {
        if rules.window() == Some(self.len()) { bit(self.cell_at_age(self.len() - 1)) } else { 0 }
    }

    #[inline]
    fn push(&mut self, cell: u8) {
        if self.cell_bits != 0 {
            self.window = self.window << self.cell_bits | u128::from(cell);
        }
        (self.mover, self.waiter) = (self.waiter, self.mover | bit(cell));
        self.len += 1;
        self.turn = self.turn.other();
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = |side| self.queue(side).into_iter().map(Cell::number).collect::<Vec<_>>();
        write!(f, "X {:?} O {:?}, {} to move", numbers(Side::X), numbers(Side::O), self.turn)
    }
}

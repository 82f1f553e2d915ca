//! How cells are numbered in text.

use super::names::CellNames;
use crate::game::{Cell, Position, Rules};
use crate::problem::{Cause, Problem, Remedy, Result};

/// A cell as it was written. It may be off the board.
#[derive(Debug, Clone, Copy)]
pub(super) enum WrittenCell {
    Number(usize),
    /// As in chess: columns from 0 at the left, ranks from 1 at the bottom.
    Lettered {
        column: usize,
        rank: usize,
    },
    /// As in an array: both count from the top left, starting where the cells' numbers do.
    Pair {
        row: usize,
        column: usize,
    },
}

impl WrittenCell {
    pub fn is_pair(self) -> bool {
        matches!(self, Self::Pair { .. })
    }
}

/// Whether the top left cell is 1 or 0, in input and in output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Numbering {
    /// Cells count from 1.
    #[default]
    FromOne,
    /// Cells count from 0.
    FromZero,
}

impl Numbering {
    /// The number of a cell.
    pub fn number(self, cell: Cell) -> usize {
        cell.index() + self.first()
    }

    /// The cells' numbers, with `separator` between them.
    pub fn join(self, cells: &[Cell], separator: &str) -> String {
        let mut text = String::with_capacity(cells.len() * (2 + separator.len()));
        for (index, &cell) in cells.iter().enumerate() {
            text += if index == 0 { "" } else { separator };
            text += itoa::Buffer::new().format(self.number(cell));
        }
        text
    }

    /// A position as the flags that give it: `--x 2,4 --o 1,8 --turn x`.
    pub fn flags(self, position: &Position) -> String {
        CellNames::from(self).flags(position)
    }

    pub(crate) fn first(self) -> usize {
        usize::from(self == Self::FromOne)
    }

    pub(crate) fn last(self, rules: &Rules) -> usize {
        rules.cells() - 1 + self.first()
    }

    pub(super) fn cell(self, rules: &Rules, written: WrittenCell) -> Result<Cell> {
        let index = match written {
            WrittenCell::Number(number) => self.index_of_number(rules, number)?,
            WrittenCell::Lettered { column, rank } => index_of_lettered(rules, column, rank)?,
            WrittenCell::Pair { row, column } => self.index_of_pair(rules, row, column)?,
        };
        Ok(Cell(index as u8))
    }

    fn index_of_number(self, rules: &Rules, number: usize) -> Result<usize> {
        if number < self.first() {
            return Err(Problem::new(Cause::NoCellZero).with_remedy(Remedy::CountFromZero));
        }
        if number > self.last(rules) {
            return Err(Cause::NoSuchCell { first: self.first(), last: self.last(rules) }.into());
        }
        Ok(number - self.first())
    }

    fn index_of_pair(self, rules: &Rules, row: usize, column: usize) -> Result<usize> {
        let first = self.first();
        let last_row = first + rules.height() - 1;
        let last_column = first + rules.width() - 1;
        let off_board = || Problem::new(Cause::NoSuchPair { first, last_row, last_column });
        if row < first || column < first {
            return Err(off_board().with_remedy(Remedy::CountFromZero));
        }
        if row > last_row || column > last_column {
            return Err(off_board());
        }
        Ok((row - first) * rules.width() + column - first)
    }
}

fn index_of_lettered(rules: &Rules, column: usize, rank: usize) -> Result<usize> {
    if column >= rules.width() {
        let last = char::from(b'a' + rules.width() as u8 - 1);
        return Err(Cause::NoSuchColumn { last }.into());
    }
    if !(1..=rules.height()).contains(&rank) {
        return Err(Cause::NoSuchRow { last: rules.height() }.into());
    }
    Ok((rules.height() - rank) * rules.width() + column)
}

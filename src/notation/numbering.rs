//! How cells are numbered in text.

use super::tokens::{self, Place, Token};
use crate::error::{Error, Result};
use crate::game::{Cell, Position, Rules, Side};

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
        let numbers: Vec<_> = cells.iter().map(|&cell| self.number(cell).to_string()).collect();
        numbers.join(separator)
    }

    /// A position as the flags that give it: `--x 2,4 --o 1,8 --turn x`.
    pub fn flags(self, position: &Position) -> String {
        let queue = |side: Side| match position.queue(side).as_slice() {
            [] => String::new(),
            cells => format!("--{} {} ", side.name(), self.join(cells, ",")),
        };
        format!("{}{}--turn {}", queue(Side::X), queue(Side::O), position.turn().name())
    }

    /// Reads a list of cells such as `2,4` or `b3 a2`, which need not be legal moves.
    pub fn cells(self, rules: &Rules, text: &str) -> Result<Vec<Cell>> {
        let read = |token: Token| match token.side {
            Some(side) => Err(Error::invalid(format!("a list of cells takes no label {side}"))),
            None => self.cell(rules, &token.place).map_err(Error::Invalid),
        };
        tokens::read(rules, self, text, false)?.into_iter().map(read).collect()
    }

    pub(super) fn first(self) -> usize {
        usize::from(self == Self::FromOne)
    }

    pub(super) fn last(self, rules: &Rules) -> usize {
        rules.cells() - 1 + self.first()
    }

    pub(super) fn cell(self, rules: &Rules, place: &Place) -> Result<Cell, String> {
        let (first, last) = (self.first(), self.last(rules));
        match *place {
            Place::Number(number) if (first..=last).contains(&number) => {
                Ok(Cell((number - first) as u8))
            }
            Place::Number(0) => {
                Err("there is no cell 0; if your cells count from 0, use --zero-based".into())
            }
            Place::Number(_) => Err(format!("the board has cells {first} to {last}")),
            Place::Square { column, .. } if column >= rules.width() => {
                let last = char::from(b'a' + rules.width() as u8 - 1);
                Err(format!("the board has columns a to {last} (a1 is the bottom left)"))
            }
            Place::Square { rank, .. } if !(1..=rules.height()).contains(&rank) => {
                Err(format!("the board has rows 1 to {} (a1 is the bottom left)", rules.height()))
            }
            Place::Square { column, rank } => {
                Ok(Cell(((rules.height() - rank) * rules.width() + column) as u8))
            }
        }
    }
}

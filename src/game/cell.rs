//! Cells, sides, and sets of cells as bit masks.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A square of the board, counted row by row from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell at `index`, counting from 0. No board has an index past 63.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < 64).then_some(Self(index as u8))
    }

    /// The cell with the usual `number`, counting from 1.
    pub fn from_number(number: usize) -> Option<Self> {
        Self::from_index(number.checked_sub(1)?)
    }

    /// The cell's place, counting from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The cell's usual number, counting from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub(crate) fn bit(self) -> u64 {
        bit(self.0)
    }
}

/// One of the two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The side that starts, unless told otherwise.
    X,
    /// The other side.
    O,
}

impl Side {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// `x` or `o`, as flags and files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
        }
    }

    /// Who is to move `plies` plies after this side was.
    pub(crate) fn after(self, plies: usize) -> Self {
        if plies.is_multiple_of(2) { self } else { self.other() }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::X { "X" } else { "O" })
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim() {
            "x" | "X" | "ｘ" | "Ｘ" | "×" | "✕" => Ok(Self::X),
            "o" | "O" | "ｏ" | "Ｏ" | "○" | "◯" | "〇" => Ok(Self::O),
            _ => Err(Error::invalid(format!("`{text}` is not a side; write x or o"))),
        }
    }
}

#[inline(always)]
pub(crate) fn bit(index: u8) -> u64 {
    1 << index
}

/// The lowest `count` bits, for a count from 1 to 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

#[inline(always)]
pub(crate) fn mask_of<'a>(cells: impl IntoIterator<Item = &'a u8>) -> u64 {
    cells.into_iter().fold(0, |mask, &cell| mask | bit(cell))
}

/// The indices of the set bits, ascending.
#[inline(always)]
pub(crate) fn bits(mask: u64) -> Bits {
    Bits(mask)
}

#[derive(Clone)]
pub(crate) struct Bits(u64);

impl Iterator for Bits {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as u8;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

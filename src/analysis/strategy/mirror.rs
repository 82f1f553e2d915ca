//! The reflections and rotations of a board, by name.

use serde::Serialize;
use strum::VariantArray;

use crate::game::{Position, Rules};

/// A reflection or a rotation. The last four need a square board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mirror {
    LeftRight,
    TopBottom,
    HalfTurn,
    Clockwise,
    Anticlockwise,
    /// In the diagonal from the top left.
    FallingDiagonal,
    /// In the diagonal from the bottom left.
    RisingDiagonal,
}

impl Mirror {
    /// What turns `from` into `to`. It is `None` if they are equal, or are no mirror images.
    pub(super) fn between(rules: &Rules, from: &Position, to: &Position) -> Option<Self> {
        let fitting = if rules.width() == rules.height() { 7 } else { 3 };
        let mut mirrors = Self::VARIANTS[..fitting].iter().copied();
        mirrors.find(|mirror| from != to && from.transformed(&mirror.symmetry(rules)) == *to)
    }

    fn symmetry(self, rules: &Rules) -> [u8; 64] {
        let width = rules.width();
        let mut symmetry = [0; 64];
        for (index, image) in symmetry.iter_mut().enumerate().take(rules.cells()) {
            let row = index / width;
            let column = index % width;
            let flipped_row = rules.height() - 1 - row;
            let flipped_column = width - 1 - column;
            let index_at = |row: usize, column: usize| (row * width + column) as u8;
            *image = match self {
                Self::LeftRight => index_at(row, flipped_column),
                Self::TopBottom => index_at(flipped_row, column),
                Self::HalfTurn => index_at(flipped_row, flipped_column),
                Self::Clockwise => index_at(column, flipped_row),
                Self::Anticlockwise => index_at(flipped_column, row),
                Self::FallingDiagonal => index_at(column, row),
                Self::RisingDiagonal => index_at(flipped_column, flipped_row),
            };
        }
        symmetry
    }
}

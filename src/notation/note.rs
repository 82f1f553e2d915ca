//! Says how a text was read, where its writer might have meant something else.

use std::fmt;

use serde::Serialize;

/// How a text was read. In JSON, `code` is the variant's name in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Note {
    /// A pair in brackets was read as a row and a column.
    Pairs {
        /// The number of the top row and of the left column.
        first: usize,
    },
    /// The whole text was one pair in brackets, and was read as a list of two cells.
    LonePair,
    /// A letter was read as a column, and the number after it as a row from the bottom.
    Letters,
    /// A grid of numbers was read with 1 as X, -1 or 2 as O, and 0 as empty.
    GridOfNumbers,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pairs { first } => {
                write!(
                    f,
                    "pairs were read as (row, column), with ({first},{first}) at the top left"
                )
            }
            Self::LonePair => f.write_str(
                "a lone pair was read as two moves; for one move at (row, column), \
                 put the pair in a list, as in [(1,2)]",
            ),
            Self::Letters => f.write_str(
                "letters were read as columns and numbers as rows, with a1 at the bottom left",
            ),
            Self::GridOfNumbers => {
                f.write_str("in a grid of numbers, 1 was read as X, -1 or 2 as O, and 0 as empty")
            }
        }
    }
}

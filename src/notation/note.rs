//! Says how a text was read, where its writer might have meant something else.

use serde::Serialize;

use crate::problem::SideName;

/// How a text was read. In JSON, `code` is the variant's name in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Note {
    /// A pair in brackets was read as a row and a column.
    #[strum(to_string = "pairs were read as (row, column), with ({first},{first}) at the top left")]
    Pairs {
        /// The number of the top row and of the left column.
        first: usize,
    },
    /// The whole text was one pair in brackets, and was read as a list of two cells.
    #[strum(to_string = "a lone pair was read as two moves; for one move at (row, column), \
                         put the pair in a list, as in [(1,2)]")]
    LonePair,
    /// A letter was read as a column, and the number after it as a row from the bottom.
    #[strum(
        to_string = "letters were read as columns and numbers as rows, with a1 at the bottom left"
    )]
    Letters,
    /// A grid of numbers was read with 1 as X, -1 or 2 as O, and 0 as empty.
    #[strum(to_string = "in a grid of numbers, 1 was read as X, -1 or 2 as O, and 0 as empty")]
    GridOfNumbers,
    /// Numbers stood in twos, as in `2,3 1,1`, and each was read as a cell.
    #[strum(to_string = "each number was read as a cell; for pairs of row and column, \
                         put each in brackets, as in (1,2) (3,1)")]
    BarePairs,
    /// A drawing had numbers or letters along its edges.
    #[strum(to_string = "the labels along the grid's edges were passed over")]
    EdgeLabels,
    /// A grid had a plane of 0 and 1 for each side.
    #[strum(to_string = "the first plane was read as the marks of the side to move, `{turn}`; \
                         the counts give the colours, unless the turn is given")]
    Planes {
        /// The side to move.
        turn: SideName,
    },
    /// Each side's marks were a string of bits.
    #[strum(to_string = "each side was read as a bit for each cell, from the top left")]
    Bits,
    /// A list of moves, some with labels, is also the drawing of a grid.
    #[strum(to_string = "the text was read as moves, though it also draws a grid")]
    MovesLikeGrid,
    /// A [text](super::Setup::text) was found to be moves from the empty board.
    #[strum(to_string = "the text was read as moves")]
    ReadAsMoves,
    /// A text was found to be a grid.
    #[strum(to_string = "the text was read as a grid")]
    ReadAsGrid,
    /// A text was found to have flags, such as `--x 2,4`.
    #[strum(to_string = "the text was read as the flags of a position")]
    ReadAsFlags,
}

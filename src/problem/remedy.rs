//! What would mend a problem.

use serde::Serialize;

/// What would mend a problem. In JSON, `code` is the variant's name in kebab case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remedy {
    /// Count cells from 0.
    CountFromZero,
    /// Put each pair of row and column in brackets.
    WritePairs {
        /// Whether [`CountFromZero`](Self::CountFromZero) is needed too.
        or_from_zero: bool,
    },
    /// Set the size of the board.
    SetBoard,
    /// Play by the rule under which the oldest mark vanishes before the move.
    VanishBeforePlace,
    /// Allow more repetitions, or any number, so that the game goes on.
    AllowRepetition,
    /// Give the marks with their ages, as two queues.
    GiveQueues,
    /// Say who is to move.
    GiveTurn,
    /// Keep a spreadsheet from converting the text.
    StoreAsText,
    /// Say what the columns of a file hold.
    NameColumns,
    /// Read a file with these settings, under which its first rows are positions.
    TryColumns {
        /// Such as `grid=1-9`.
        columns: Box<str>,
        /// Whether the first row is a position too.
        no_header: bool,
    },
    /// Switch the repetition rule off, which gives the values without history.
    IgnoreRepetition,
    /// Give the solve a place on disk: a file for the table, or a scratch folder.
    UseDisk,
    /// Solve the game as a decision diagram, which is likely to be far cheaper.
    UseDiagram {
        /// Whether [`UseDisk`](Self::UseDisk) would help too.
        or_disk: bool,
    },
}

//! The results of checking a row.

use crate::analysis::{Grade, ReviewedMove};
use crate::game::{Bounds, Cell, Side, Verdict};
use crate::notation::{CellNames, Note};
use crate::problem::Result;

/// One row of a file, and what was found out about it.
#[derive(Debug)]
#[non_exhaustive]
pub struct CheckedRow {
    /// The number that an editor or a spreadsheet shows.
    pub number: u64,
    /// Its text under each of the file's columns.
    pub cells: Vec<String>,
    /// What is known of its position, or why the row is bad.
    pub finding: Result<Finding>,
    /// How a text about this row should name the cells.
    pub names: CellNames,
}

/// What is known of a row's position, and how its claims and moves fare.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The side to move.
    pub turn: Side,
    /// What is known of the position for that side, given the row's moves.
    pub verdict: Verdict,
    /// All that is proved of it, of which `verdict` is a part.
    pub bounds: Bounds,
    /// What is known of it if there were no history and no cap.
    pub without_history: Verdict,
    /// The cells that are proved optimal, ascending, if the row or the options asked for them.
    pub best: Option<Vec<Cell>>,
    /// Whether all that the row claims is right. It is `None` if the row claims nothing, or if
    /// nothing is wrong but something could not be tested.
    pub ok: Option<bool>,
    /// The parts of the claim that are wrong, such as `plies 7`.
    pub wrong: Vec<String>,
    /// The parts of the claim that the search could neither confirm nor refute in its time.
    pub untested: Vec<String>,
    /// The cells that the row claims to be optimal.
    pub claimed_best: Vec<Cell>,
    /// The worst of the cells in a wrong `best` claim.
    pub not_best: Option<PlayedMove>,
    /// The row's `move`, if it is legal.
    pub played: Option<PlayedMove>,
    /// The grade of each of the row's `moves`, if a review was asked for.
    pub review: Option<Vec<ReviewedMove>>,
    /// What to say wherever the row is listed.
    pub notes: Vec<RowNote>,
    /// How its text was read, where that is not obvious.
    pub reading: Vec<Note>,
}

/// A move in a row's position, and how it compares with the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The move.
    pub cell: Cell,
    /// What is known of it for the side that plays it, or `None` if it is illegal.
    pub verdict: Option<Verdict>,
    /// `None` if it is illegal, or if too little was settled to tell.
    pub grade: Option<Grade>,
}

/// Something about a row that is no error, but that its writer may not expect.
#[derive(Debug, Clone, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum RowNote {
    /// The row gives no moves and no marks, as a row of totals does.
    #[strum(to_string = "the row has no moves and was read as the empty board")]
    EmptyBoard,
    /// The row's `move` cannot be graded, for this reason.
    #[strum(to_string = "its `move` gets no grade: {0}")]
    Ungraded(String),
}

impl PlayedMove {
    /// Whether it has a grade, or is illegal and so can have none.
    pub(super) fn is_settled(&self) -> bool {
        self.grade.is_some() || self.verdict.is_none()
    }

    /// Rises from an optimal move, through one without a grade, to an illegal one.
    pub(super) fn badness(&self) -> u8 {
        match (self.verdict, self.grade) {
            (_, Some(Grade::Best)) => 0,
            (Some(_), None) => 1,
            (_, Some(Grade::Slower)) => 2,
            (_, Some(Grade::Mistake)) => 3,
            (None, None) => 4,
        }
    }
}

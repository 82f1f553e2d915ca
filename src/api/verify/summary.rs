//! The totals over all the rows of a file.

use serde::Serialize;

use super::grades::{GradeCounts, PoorMove};
use crate::batch::{CheckedRow, Finding, PlayedMove, RowNote};
use crate::game::{Side, Verdict};
use crate::notation::{CellNames, Note};
use crate::problem::Cause;

/// The counts of a file's rows, and how it was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VerifySummary {
    /// All the rows.
    pub rows: u64,
    /// The rows whose claims are all right.
    pub right: u64,
    /// The rows with a wrong claim.
    pub wrong: u64,
    /// The rows with no wrong claim, but with one that could not be tested in time.
    pub untested: u64,
    /// The rows that could not be read.
    pub bad: u64,
    /// The bad rows whose text was not understood, as opposed to an illegal move or position.
    pub not_understood: u64,
    /// The rows whose position was not settled in time, be there a claim or not.
    pub unknown: u64,
    /// The grades of the legal cells that were wrongly claimed as `best`, one for each row.
    pub not_best: GradeCounts,
    /// The grades of the `move` column.
    pub played: GradeCounts,
    /// The grades of X's moves, under a review.
    pub x_review: Option<GradeCounts>,
    /// The grades of O's moves, under a review.
    pub o_review: Option<GradeCounts>,
    /// The rows whose `move` got a note and no grade.
    pub ungraded: Occurrences,
    /// The rows that have no moves and were read as the empty board.
    pub empty_boards: Occurrences,
    /// How positions were read, where that is not obvious.
    pub notes: Vec<Note>,
    /// The names of the columns that were not read; 50 at most.
    pub passed_over: Vec<String>,
    /// The encoding, if it was given or is not UTF-8.
    pub encoding: Option<String>,
    /// The header's row, if it also reads as a position and so may be data.
    pub doubtful_header: Option<u64>,
    /// Whether rows are numbered as the items of a JSON array, and not by their lines.
    pub counts_json_items: bool,
    /// Whether a CSV has zero-based digits run together, where a leading 0 may have been lost.
    pub may_have_lost_zeros: bool,
}

/// The rows in which something occurred.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Occurrences {
    /// How many there are.
    pub count: u64,
    /// The numbers of the first five.
    pub first_rows: Vec<u64>,
}

impl Occurrences {
    fn add(&mut self, row: u64) {
        self.count += 1;
        if self.first_rows.len() < 5 {
            self.first_rows.push(row);
        }
    }
}

impl VerifySummary {
    pub(super) fn new(reviews: bool) -> Self {
        let review = reviews.then(GradeCounts::default);
        Self { x_review: review.clone(), o_review: review, ..Self::default() }
    }

    pub(super) fn add(&mut self, row: &CheckedRow) {
        self.rows += 1;
        match &row.finding {
            Ok(finding) => self.add_finding(row.number, finding, row.names),
            Err(problem) => {
                self.bad += 1;
                let is_garbled = matches!(
                    problem.cause,
                    Cause::BadLine(_) | Cause::NotACell { .. } | Cause::MissingCell
                );
                self.not_understood += u64::from(is_garbled);
            }
        }
    }

    fn add_finding(&mut self, row: u64, finding: &Finding, names: CellNames) {
        match finding.ok {
            Some(true) => self.right += 1,
            Some(false) => self.wrong += 1,
            None => self.untested += u64::from(!finding.untested.is_empty()),
        }
        self.unknown += u64::from(finding.verdict == Verdict::Unknown);
        for note in &finding.notes {
            match note {
                RowNote::EmptyBoard => self.empty_boards.add(row),
                RowNote::Ungraded(_) => self.ungraded.add(row),
            }
        }
        for note in &finding.reading {
            if !self.notes.contains(note) {
                self.notes.push(*note);
            }
        }
        self.add_grades(row, finding, names);
    }

    fn add_grades(&mut self, row: u64, finding: &Finding, names: CellNames) {
        let add_to = |counts: &mut GradeCounts, played: Option<PlayedMove>| {
            if let Some(PlayedMove { cell, verdict: Some(verdict), grade }) = played {
                let (cell, name) = (names.numbering().number(cell), names.name(cell));
                let Finding { turn: side, verdict: best_verdict, .. } = *finding;
                counts.add(
                    grade,
                    PoorMove { row, ply: None, side, cell, name, verdict, best_verdict },
                );
            }
        };
        add_to(&mut self.not_best, finding.not_best);
        add_to(&mut self.played, finding.played);
        for played in finding.review.iter().flatten() {
            let counts =
                if played.side == Side::X { &mut self.x_review } else { &mut self.o_review };
            let reviewed = PoorMove {
                row,
                ply: Some(played.ply),
                side: played.side,
                cell: names.numbering().number(played.cell),
                name: names.name(played.cell),
                verdict: played.verdict,
                best_verdict: played.best_verdict,
            };
            counts.get_or_insert_default().add(played.grade, reviewed);
        }
    }
}

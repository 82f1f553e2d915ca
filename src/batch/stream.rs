//! Reads the rows of a file in batches, checks each batch in parallel, and keeps their order.

use std::borrow::Cow;
use std::time::Duration;

use rayon::prelude::*;

use super::checker::RowChecker;
use super::finding::CheckedRow;
use super::input::{FileShape, ReadOptions, Recognizer, Record, Records, Role};
use crate::analysis::Oracle;
use crate::notation::excerpt;
use crate::platform::input::{Input, NO_TIMEOUT};
use crate::problem::{Category, Cause, Problem, Result};

const MOST_ROWS_AT_ONCE: usize = 4096;
const MOST_BYTES_AT_ONCE: usize = 4 << 20;
/// Until a row is printed, its findings and their text take about this much beside its cells.
const BYTES_PER_ANSWER: usize = 1500;
/// The cells are held in a few forms, and a review says much about each move in them.
const COPIES_OF_CELLS: usize = 4;
const COPIES_IN_A_REVIEW: usize = 100;
/// Bounds the list of unread columns, to which each row of JSON may add new names.
const MOST_PASSED_OVER: usize = 50;

pub(crate) struct RowStream<'a> {
    pub records: Records<'a>,
    pub checker: RowChecker,
    /// The names of the columns so far that are not read.
    pub passed_over: Vec<String>,
    /// Whether a table has had zero-based digits run together, where a leading 0 may have been lost.
    pub may_have_lost_zeros: bool,
    /// The memory that the rows of one batch may take.
    pub batch_bytes: u64,
    first_record: Option<Record>,
    /// The error that ended the file. It is returned after the rows that came before it.
    failure: Option<Problem>,
}

/// A checked row, and what it adds to the fields of [`RowStream`] with these names.
struct RowReport {
    row: CheckedRow,
    passed_over: Vec<String>,
    may_have_lost_zeros: bool,
}

impl<'a> RowStream<'a> {
    /// Reads up to the first row, so a file of no use is refused before any long work.
    pub fn open(input: Input<'a>, options: &ReadOptions, checker: RowChecker) -> Result<Self> {
        let recognizer = Recognizer { rules: &checker.rules, numbering: checker.options.numbering };
        let mut records = Records::open(input, options, recognizer)?;
        let Some(first) = records.next(NO_TIMEOUT)? else {
            let what =
                if records.shape.has_header() { "has a header but no rows" } else { "is empty" };
            return Err(records.refusal(&format!("it {what}, so there is nothing to verify")));
        };
        if checker.reviews && !records.shape.columns.has(Role::Moves) {
            return Err(records.refusal("a review needs the `moves` of each game, and it has none"));
        }
        let names = records.shape.columns.passed_over(checker.grades_moves).map(excerpt).collect();
        let mut stream = Self {
            records,
            checker,
            batch_bytes: u64::MAX,
            first_record: Some(first),
            failure: None,
            passed_over: Vec::new(),
            may_have_lost_zeros: false,
        };
        stream.pass_over(names);
        Ok(stream)
    }

    /// Waits for one row, and takes with it those that have arrived. There are none at the end.
    ///
    /// An error is fatal: the file or the table is unreadable.
    pub fn next_rows(&mut self, oracle: &dyn Oracle) -> Result<Vec<CheckedRow>> {
        let records = if self.failure.is_none() { self.next_records() } else { Vec::new() };
        let (shape, checker) = (&self.records.shape, &self.checker);
        let reports: Vec<RowReport> =
            records.into_par_iter().map(|record| check(record, shape, checker, oracle)).collect();
        let mut rows = Vec::with_capacity(reports.len());
        for RowReport { row, passed_over, may_have_lost_zeros } in reports {
            if matches!(&row.finding, Err(problem) if problem.category() == Category::Failure) {
                self.failure = row.finding.err();
                break;
            }
            rows.push(row);
            self.pass_over(passed_over);
            self.may_have_lost_zeros |= may_have_lost_zeros;
        }
        self.failure.take_if(|_| rows.is_empty()).map_or(Ok(rows), Err)
    }

    /// The file's columns: its header, the names in its first JSON object, or just `moves`.
    pub fn columns(&self) -> &[String] {
        &self.records.shape.columns.names
    }

    pub fn has_move_column(&self) -> bool {
        self.records.shape.columns.has(Role::Move)
    }

    fn next_records(&mut self) -> Vec<Record> {
        // A search uses every thread for one row, and each answer is worth showing at once.
        let most_rows = if self.checker.is_search() { 1 } else { MOST_ROWS_AT_ONCE };
        let mut records = Vec::from_iter(self.first_record.take());
        let copies = if self.checker.reviews { COPIES_IN_A_REVIEW } else { COPIES_OF_CELLS };
        let (mut bytes, mut with_answers) = (0, 0);
        while records.len() < most_rows
            && bytes < MOST_BYTES_AT_ONCE
            && (with_answers as u64) < self.batch_bytes
        {
            let timeout = if records.is_empty() { NO_TIMEOUT } else { Duration::ZERO };
            let next = self.records.next(timeout);
            let Ok(Some(record)) = next else {
                self.failure = next.err();
                break;
            };
            let cells = record.cells.len().max(self.columns().len()) * size_of::<String>();
            let text = record.cells.iter().map(String::len).sum::<usize>();
            bytes += cells + text;
            with_answers += COPIES_OF_CELLS * cells + copies * text + BYTES_PER_ANSWER;
            records.push(record);
        }
        records
    }

    fn pass_over(&mut self, names: Vec<String>) {
        for name in names {
            if self.passed_over.len() < MOST_PASSED_OVER && !self.passed_over.contains(&name) {
                self.passed_over.push(name);
            }
        }
    }
}

fn check(
    record: Record,
    shape: &FileShape,
    checker: &RowChecker,
    oracle: &dyn Oracle,
) -> RowReport {
    let Record { number, mut cells, fault } = record;
    let mut passed_over = Vec::new();
    let mut may_have_lost_zeros = false;
    let mut names = checker.options.numbering.into();
    let finding = match fault.map_or_else(|| shape.row_cells(&cells), Err) {
        Err(why) => Err(Cause::BadLine(why).into()),
        Ok(row) => {
            may_have_lost_zeros = shape.is_table() && checker.may_have_lost_zero(&row);
            let finding = checker.check(&row, oracle);
            names = checker.names_in(&row, &finding);
            // Only a JSON object has cells, and perhaps columns, that are not the record's.
            if let Cow::Owned(columns) = &row.columns {
                passed_over = columns.passed_over(checker.grades_moves).map(excerpt).collect();
                cells = shape.columns.names.iter().map(|name| row.under(name)).collect();
            } else if let Cow::Owned(members) = row.cells {
                cells = members;
            }
            finding
        }
    };
    let row = CheckedRow { number, cells: shape.one_cell_a_column(cells), finding, names };
    RowReport { row, passed_over, may_have_lost_zeros }
}

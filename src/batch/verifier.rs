//! Tests the claims of a file against a table, whose answers are all exact.

use std::io::Read;
use std::path::Path;
use std::vec;

use super::checker::{RowChecker, VerifyOptions};
use super::finding::{CheckedRow, Finding};
use super::input::ReadOptions;
use super::stream::RowStream;
use crate::analysis::Analyst;
use crate::error::Error;
use crate::game::{Cell, Rules, Side, Value, Verdict};
use crate::platform::input::Input;

/// The truth about a row's position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The side to move.
    pub turn: Side,
    /// The exact value for that side, given the row's moves.
    pub value: Value,
    /// The value if there were no history and no cap.
    pub table_value: Value,
    /// Every optimal cell, ascending, if the row or the options asked for them.
    pub best: Option<Vec<Cell>>,
    /// Whether all that the row claims is right, or `None` if it claims nothing.
    pub ok: Option<bool>,
    /// The parts of the claim that are wrong, such as `plies 7`.
    pub wrong: Vec<String>,
}

/// One row of a file, and what became of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The number that an editor or a spreadsheet shows.
    pub number: u64,
    /// Its text under each of the [`columns`](Verifier::columns).
    pub cells: Vec<String>,
    /// The truth about its position, or why the row is bad.
    pub answer: Result<Answer, String>,
}

/// Tests the claims in plain text, CSV or JSON Lines.
///
/// ```
/// use arrange_line::batch::{Verifier, VerifyOptions};
/// use arrange_line::{Analyst, Rules, Solver};
///
/// let (rules, file) = (Rules::default(), "moves,winner\n2 1 4 8,x\n");
/// let mut verifier = Verifier::new(file.as_bytes(), "games", &rules, VerifyOptions::default())?;
/// let table = Solver::new(&rules).solve()?;
/// while let Some(row) = verifier.next_row(&Analyst::new(&table))? {
///     assert_eq!(row.answer.map(|answer| answer.ok), Ok(Some(true)));
/// }
/// # Ok::<(), arrange_line::Error>(())
/// ```
pub struct Verifier<'a> {
    stream: RowStream<'a>,
    ready: vec::IntoIter<CheckedRow>,
}

impl<'a> Verifier<'a> {
    /// Reads up to the first row, so a file of no use is refused before a table is needed.
    ///
    /// `name` is for messages. `input` needs no buffer.
    pub fn new(
        input: impl Read + 'a,
        name: impl AsRef<Path>,
        rules: &Rules,
        options: VerifyOptions,
    ) -> Result<Self, Error> {
        let checker = RowChecker::new(rules, options);
        let stream = RowStream::open(Input::whole(input, name), &ReadOptions::default(), checker)?;
        Ok(Self { stream, ready: Vec::new().into_iter() })
    }

    /// The file's columns: its header, the names in its first JSON object, or just `moves`.
    pub fn columns(&self) -> &[String] {
        self.stream.columns()
    }

    /// The next row, or `None` at the end. An error is fatal: the file or the table is unreadable.
    pub fn next_row(&mut self, analyst: &Analyst) -> Result<Option<Row>, Error> {
        if self.ready.len() == 0 {
            self.ready = self.stream.next_rows(analyst)?.into_iter();
        }
        Ok(self.ready.next().map(|CheckedRow { number, cells, finding, .. }| Row {
            number,
            cells,
            answer: finding.map(exact).map_err(|why| why.to_string()),
        }))
    }

    /// The names of the columns so far that are neither position nor claim; 50 at most.
    pub fn passed_over(&self) -> &[String] {
        &self.stream.passed_over
    }

    /// Whether a CSV has had zero-based digits run together, where a leading 0 may have been lost.
    pub fn may_have_lost_zeros(&self) -> bool {
        self.stream.may_have_lost_zeros
    }
}

fn exact(finding: Finding) -> Answer {
    let value = |verdict: Verdict| verdict.value().expect("a table's verdicts are exact");
    let Finding { turn, verdict, without_history, best, ok, wrong, .. } = finding;
    Answer { turn, value: value(verdict), table_value: value(without_history), best, ok, wrong }
}

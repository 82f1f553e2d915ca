//! Streams the rows of a file through an analyst.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use rayon::prelude::*;

use super::input::{Entry, Field, Layout, Record, Records, keyword};
use super::judge::{Answer, VerifyOptions};
use crate::analysis::Analyst;
use crate::error::{Error, Result};
use crate::game::{Limits, Rules};
use crate::notation::{Numbering, Setup, excerpt};

const BATCH_ROWS: usize = 4096;
const BATCH_BYTES: usize = 4 << 20;
/// Each row of JSON Lines may bring new names.
const MOST_PASSED_OVER: usize = 50;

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
    records: Records<'a>,
    examiner: Examiner,
    first_record: Option<Record>,
    ready: VecDeque<Result<Row>>,
    passed_over: Vec<String>,
    has_run_digits: bool,
}

/// The part of a verifier that its threads share.
struct Examiner {
    layout: Layout,
    rules: Rules,
    options: VerifyOptions,
}

struct Examined {
    row: Result<Row>,
    passed_over: Vec<String>,
    has_run_digits: bool,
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
    ) -> Result<Self> {
        let is_game = |text: &str| {
            let setup = Setup { numbering: options.numbering, ..Setup::from_moves(text) };
            setup.game(rules, Limits::NONE).is_ok_and(|game| !game.moves().is_empty())
        };
        let (mut records, layout) = Records::open(Box::new(input), name.as_ref(), is_game)?;
        let Some(first) = records.next(&layout)? else {
            let what = if layout.is_csv() { "has a header but no rows" } else { "is empty" };
            return Err(records.refusal(&format!("it {what}, so there is nothing to verify")));
        };
        let names: Vec<String> = layout.columns.passed_over().map(excerpt).collect();
        let mut verifier = Self {
            records,
            examiner: Examiner { layout, rules: rules.clone(), options },
            first_record: Some(first),
            ready: VecDeque::new(),
            passed_over: Vec::new(),
            has_run_digits: false,
        };
        verifier.pass_over(names);
        Ok(verifier)
    }

    /// The file's columns: its header, the names in its first JSON object, or just `moves`.
    pub fn columns(&self) -> &[String] {
        &self.examiner.layout.columns.names
    }

    /// The next row, or `None` at the end. An error is fatal: the file or the table is unreadable.
    pub fn next_row(&mut self, analyst: &Analyst) -> Result<Option<Row>> {
        if self.ready.is_empty() {
            self.examine_batch(analyst);
        }
        self.ready.pop_front().transpose()
    }

    /// The names of the columns so far that are neither position nor claim; 50 at most.
    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// Whether a CSV has had zero-based digits run together, where a leading 0 may have been lost.
    pub fn may_have_lost_zeros(&self) -> bool {
        self.has_run_digits
    }

    fn examine_batch(&mut self, analyst: &Analyst) {
        let (mut batch, mut bytes) = (Vec::from_iter(self.first_record.take()), 0);
        let mut failure = None;
        while batch.len() < BATCH_ROWS && bytes < BATCH_BYTES {
            let next = self.records.next(&self.examiner.layout);
            let Ok(Some(record)) = next.map_err(|error| failure = Some(Err(error))) else { break };
            let cells = record.cells.len().max(self.columns().len());
            bytes +=
                cells * size_of::<String>() + record.cells.iter().map(String::len).sum::<usize>();
            batch.push(record);
        }
        let examiner = &self.examiner;
        let examined: Vec<_> =
            batch.into_par_iter().map(|record| examiner.examine(record, analyst)).collect();
        for Examined { row, passed_over, has_run_digits } in examined {
            self.ready.push_back(row);
            self.pass_over(passed_over);
            self.has_run_digits |= has_run_digits;
        }
        self.ready.extend(failure);
    }

    fn pass_over(&mut self, names: Vec<String>) {
        for name in names {
            if self.passed_over.len() < MOST_PASSED_OVER && !self.passed_over.contains(&name) {
                self.passed_over.push(name);
            }
        }
    }
}

impl Examiner {
    fn examine(&self, record: Record, analyst: &Analyst) -> Examined {
        let (mut passed_over, mut has_run_digits, mut json_cells) = (Vec::new(), false, None);
        let answer = self.layout.entry(&record).map_err(Error::Invalid).and_then(|entry| {
            has_run_digits = self.has_run_digits(&entry);
            let answer = self.options.answer(&entry, &self.rules, analyst);
            if let Cow::Owned(columns) = &entry.columns {
                passed_over = columns.passed_over().map(excerpt).collect();
                json_cells = Some(self.in_file_order(&entry));
            } else if let Cow::Owned(cells) = entry.cells {
                json_cells = Some(cells);
            }
            answer
        });
        let answer = match answer {
            Ok(answer) => Ok(Ok(answer)),
            Err(Error::Invalid(why) | Error::TooLarge(why)) => Ok(Err(why)),
            Err(fatal) => Err(fatal),
        };
        let cells = self.layout.one_cell_a_column(json_cells.unwrap_or(record.cells));
        let row = answer.map(|answer| Row { number: record.number, cells, answer });
        Examined { row, passed_over, has_run_digits }
    }

    /// The cells of a JSON object whose names differ from the first one's.
    fn in_file_order(&self, entry: &Entry) -> Vec<String> {
        let cell = |name: &String| {
            let place =
                entry.columns.names.iter().position(|other| other.eq_ignore_ascii_case(name));
            place.map(|place| entry.cells[place].clone()).unwrap_or_default()
        };
        self.layout.columns.names.iter().map(cell).collect()
    }

    fn has_run_digits(&self, entry: &Entry) -> bool {
        let is_run =
            |text: String| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit());
        let lists = [Field::Moves, Field::X, Field::O, Field::Best];
        self.options.numbering == Numbering::FromZero
            && self.layout.is_csv()
            && self.rules.cells() <= 10
            && lists.into_iter().filter_map(|field| entry.get(field)).map(keyword).any(is_run)
    }
}

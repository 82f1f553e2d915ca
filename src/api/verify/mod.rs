//! Values the positions of a file, tests its claims and grades its moves.

mod grades;
mod row;
mod sheet;
mod summary;

use std::time::Duration;

pub use grades::{GradeCounts, PoorMove};
pub use row::VerifiedRow;
pub use sheet::AnswerSheet;
pub use summary::{Occurrences, VerifySummary};

use super::session::Session;
use crate::analysis::Oracle;
use crate::batch::{Input, OracleKind, ReadOptions, RowChecker, RowStream, VerifyOptions};
use crate::control::Control;
use crate::problem::Result;

/// Asks about every row of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// The limits of every row's game, and how its cells are numbered.
    pub options: VerifyOptions,
    /// What is known of the file's columns and encoding.
    pub reading: ReadOptions,
    /// Whether to grade every move of each game.
    pub review: bool,
    /// How long a search may take for each row. It never bounds a solve.
    pub time_limit: Option<Duration>,
}

impl Default for VerifyRequest {
    /// A request without a review, for which a search may take 10 seconds a row.
    fn default() -> Self {
        Self {
            options: VerifyOptions::default(),
            reading: ReadOptions::default(),
            review: false,
            time_limit: Some(Duration::from_secs(10)),
        }
    }
}

/// A file that is being verified.
///
/// ```
/// use arrange_line::Rules;
/// use arrange_line::api::{Options, Session, VerifyRequest};
/// use arrange_line::batch::Input;
///
/// let session = Session::new(&Rules::default(), Options::default());
/// let input = Input::whole("moves,winner,move\n2 1 4 8,x,3\n".as_bytes(), "games");
/// let mut verification = session.verify(input, &VerifyRequest::default(), &())?;
/// while let Some(rows) = verification.next_rows()? {
///     assert_eq!(serde_json::to_value(&rows[0])?["grade"], "mistake");
/// }
/// assert_eq!(verification.finish().right, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Verification<'a> {
    stream: RowStream<'a>,
    oracle: Box<dyn Oracle + 'a>,
    summary: VerifySummary,
}

impl Session {
    /// Reads up to the first row, and only then solves the table, if one is needed.
    pub fn verify<'a>(
        &'a self,
        input: Input<'a>,
        request: &VerifyRequest,
        control: &'a dyn Control,
    ) -> Result<Verification<'a>> {
        let checker = RowChecker {
            grades_moves: true,
            is_move_chosen: request.reading.chooses_move(),
            reviews: request.review,
            ..RowChecker::new(self.rules(), request.options)
        };
        let mut stream = RowStream::open(input, &request.reading, checker)?;
        let oracle = self.planner.oracle(control)?;
        if !self.planner.promises_exact() {
            stream.checker.oracle_kind = OracleKind::Search { time_limit: request.time_limit };
        }
        stream.batch_bytes = self.planner.batch_bytes();
        Ok(Verification { stream, oracle, summary: VerifySummary::new(request.review) })
    }
}

impl Verification<'_> {
    /// Waits for the next row, and answers it with all the others that have arrived.
    ///
    /// `None` is the end. An error is fatal: the file or the table is unreadable.
    pub fn next_rows(&mut self) -> Result<Option<Vec<VerifiedRow>>> {
        let numbering = self.stream.checker.options.numbering;
        let is_searched = self.stream.checker.is_search();
        let rows = self.stream.next_rows(&*self.oracle)?;
        rows.iter().for_each(|row| self.summary.add(row));
        let verified = |row| VerifiedRow { row, numbering, is_searched };
        Ok((!rows.is_empty()).then(|| rows.into_iter().map(verified).collect()))
    }

    /// Lays the rows out as the file's own columns with the answers beside them.
    pub fn sheet(&self) -> AnswerSheet {
        AnswerSheet::new(&self.stream)
    }

    /// The counts of the rows so far, and how the file was read.
    pub fn finish(self) -> VerifySummary {
        let RowStream { records, passed_over, may_have_lost_zeros, .. } = self.stream;
        VerifySummary {
            passed_over,
            encoding: records.encoding().map(|encoding| encoding.to_string()),
            doubtful_header: records.shape.doubtful_header,
            counts_json_items: records.counts_json_items(),
            may_have_lost_zeros,
            ..self.summary
        }
    }
}

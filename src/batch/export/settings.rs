//! Which positions an export writes, and in what form.

use crate::game::{Outcome, Side, Value};
use crate::notation::Numbering;

/// How rows are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Format {
    /// A header, then the columns `x,o,turn,result,plies,best`.
    #[default]
    Csv,
    /// One JSON object a line, with the same fields.
    JsonLines,
}

/// Which positions to write, and how. The default is CSV of all in which neither side has a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Export {
    /// How rows are written.
    pub format: Format,
    /// How cells are numbered.
    pub numbering: Numbering,
    /// Who starts, if not X.
    pub first: Option<Side>,
    /// Only positions with this outcome for the side to move.
    pub result: Option<Outcome>,
    /// Only wins and losses that take at least this many plies.
    pub min_plies: Option<u32>,
    /// At most this many rows.
    pub limit: Option<u64>,
    /// Only this many of the rows, picked uniformly and without repeats, in a random order.
    pub sample: Option<u64>,
    /// The same seed gives the same sample.
    pub seed: u64,
    /// Whether a row also has the value of each move.
    pub move_values: bool,
}

impl Export {
    pub(crate) fn first_side(&self) -> Side {
        self.first.unwrap_or(Side::X)
    }

    pub(crate) fn is_filtered(&self) -> bool {
        self.result.is_some() || self.min_plies.is_some()
    }

    pub(crate) fn most_rows(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX).min(self.sample.unwrap_or(u64::MAX))
    }

    pub(super) fn passes(&self, value: Value) -> bool {
        self.result.is_none_or(|result| result == value.outcome())
            && self.min_plies <= value.plies()
    }
}

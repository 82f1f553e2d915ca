//! Reads a file of positions in whatever form it comes.
//!
//! ```text
//! source ─ encoding ─ lines ─ detect ┬ plain text ┬ records ─ cells with their roles
//!                                    ├ a table    ┤
//!                                    └ JSON       ┘
//! ```

mod advice;
mod cells;
mod columns;
mod detect;
mod encoding;
mod header;
mod json;
mod json_items;
mod lines;
mod records;
mod role;
mod row_cells;
mod shape;
mod source;
mod table_finder;
mod unread;

pub(super) use advice::Recognizer;
pub use encoding::TextEncoding;
pub(super) use records::{Record, Records};
pub use role::ColumnChoice;
pub(super) use role::Role;
pub(super) use row_cells::{RowCells, is_no_value};
pub(super) use shape::FileShape;
pub use source::Input;
pub(super) use source::Patience;

use crate::notation::narrowed;

/// What a row says, or why it cannot be read.
pub(super) type Reading<T> = Result<T, String>;

/// What a user can say about a file that does not explain itself.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What some of the columns hold, whatever their names.
    pub columns: Vec<ColumnChoice>,
    /// Whether the first row is data.
    pub no_header: bool,
    /// The encoding, if it is not to be detected.
    pub encoding: Option<TextEncoding>,
}

impl ReadOptions {
    /// Whether a choice names the column of the move that was played.
    pub(crate) fn chooses_move(&self) -> bool {
        self.columns.iter().any(|choice| choice.role == Role::Move)
    }
}

/// Whether there is nothing but what a spreadsheet writes for an empty row.
fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{200b}'))
}

/// Whether a line opens or closes a block of code in Markdown.
fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// A name or a keyword, without regard to case, width and the space around it.
pub(super) fn keyword(text: &str) -> String {
    narrowed(text).trim().to_owned()
}

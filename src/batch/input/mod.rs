//! Reads a file of positions in whatever form it comes.
//!
//! ```text
//! bytes ─ encoding ─ lines ─ detect ┬ plain text ┬ entries, read by their columns
//!                                   ├ CSV        ┤
//!                                   └ JSON Lines ┘
//! ```

mod cells;
mod columns;
mod detect;
mod encoding;
mod json;
mod layout;
mod lines;

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

pub(super) use columns::{Columns, Field};
pub(super) use layout::Layout;

use crate::error::{Error, Result};
use crate::notation::narrowed;
use lines::{Line, Lines};

/// What a row says, or why it cannot be read.
pub(super) type Reading<T> = Result<T, String>;

/// One row of the file, before its meaning is known.
pub(super) struct Record {
    pub number: u64,
    /// A row of CSV has its cells; any other has its line.
    pub cells: Vec<String>,
    pub problem: Option<String>,
}

/// A row's cells and what they stand for.
pub(super) struct Entry<'a> {
    pub columns: Cow<'a, Columns>,
    pub cells: Cow<'a, [String]>,
}

impl Entry<'_> {
    /// `None` if there is no such column. A short row ends in empty cells.
    pub fn get(&self, field: Field) -> Option<&str> {
        Some(self.cells.get(self.columns.place(field)?).map_or("", |cell| cell.trim()))
    }
}

pub(super) struct Records<'a> {
    lines: Lines<'a>,
    /// The line breaks inside cells so far, which start no row in a spreadsheet.
    inner_breaks: u64,
}

impl<'a> Records<'a> {
    /// `is_game` tells a line of moves from a title.
    pub fn open(
        input: Box<dyn Read + 'a>,
        name: &Path,
        is_game: impl Fn(&str) -> bool,
    ) -> Result<(Self, Layout)> {
        let mut lines = Lines::new(encoding::without_utf16(input, name)?, name);
        let layout = detect::layout(&mut lines, is_game)?;
        Ok((Self { lines, inner_breaks: 0 }, layout))
    }

    /// The next row that is not empty, a comment or a repeat of the header.
    pub fn next(&mut self, layout: &Layout) -> Result<Option<Record>> {
        while let Some(Line { number, text }) = self.lines.next()? {
            let number = number - self.inner_breaks;
            let text = match text {
                Ok(text) if layout.is_comment(&text) => continue,
                Ok(text) => text,
                Err(why) => return Ok(Some(Record { number, cells: vec![], problem: Some(why) })),
            };
            let (cells, problem) = match layout.delimiter() {
                Some(delimiter) => match self.split(&text, delimiter)? {
                    Ok(cells) => (cells, None),
                    Err(why) => (vec![text], Some(why)),
                },
                None => (vec![layout.only_cell(text)], None),
            };
            let is_empty = cells.iter().all(|cell| is_blank(cell));
            if problem.is_some() || !(is_empty || layout.is_header(&cells)) {
                return Ok(Some(Record { number, cells, problem }));
            }
        }
        Ok(None)
    }

    pub fn refusal(&self, why: &str) -> Error {
        self.lines.refusal(why)
    }

    /// Takes in more lines while a quote is open. If that goes wrong, they stay rows of their own.
    fn split(&mut self, first: &str, delimiter: char) -> Result<Reading<Vec<String>>> {
        const MOST_LINES_IN_ROW: usize = 100;
        let (mut text, mut borrowed) = (Cow::Borrowed(first), Vec::new());
        let mut split = cells::split(first, delimiter);
        while split == Err(cells::Misquoted::Unclosed) && borrowed.len() + 1 < MOST_LINES_IN_ROW {
            let Some(line) = self.lines.next()? else { break };
            borrowed.push(line);
            let Some(Line { text: Ok(more), .. }) = borrowed.last() else { break };
            if text.len() + more.len() >= lines::MOST_ROW_BYTES {
                break;
            }
            text.to_mut().extend(["\n", more]);
            if more.contains('"') {
                split = cells::split(&text, delimiter);
            }
        }
        match split {
            Ok(cells) => {
                self.inner_breaks += borrowed.len() as u64;
                Ok(Ok(cells))
            }
            Err(problem) => {
                let problem =
                    if borrowed.is_empty() { problem } else { cells::Misquoted::Unclosed };
                self.lines.put_back(borrowed);
                Ok(Err(problem.to_string()))
            }
        }
    }
}

/// Whether there is nothing but what a spreadsheet writes for an empty row.
fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{200b}'))
}

/// A name or a keyword, without regard to case, width and the space around it.
pub(super) fn keyword(text: &str) -> String {
    narrowed(text).trim().to_owned()
}

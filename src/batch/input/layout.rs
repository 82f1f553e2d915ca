//! How the rows of one file are laid out.

use std::borrow::Cow;

use super::{Columns, Entry, Field, Reading, Record, cells, is_blank, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A move list a line.
    Plain,
    /// CSV. With a single column, there is no delimiter.
    Table(Option<char>),
    JsonLines,
}

pub(in crate::batch) struct Layout {
    pub(super) kind: Kind,
    /// For JSON Lines, those of the first row.
    pub columns: Columns,
    /// The cells in the header, with the empty ones at its end.
    pub(super) width: usize,
}

impl Layout {
    pub(super) fn new(kind: Kind, columns: Columns) -> Self {
        Self { kind, width: columns.names.len(), columns }
    }

    pub fn is_csv(&self) -> bool {
        matches!(self.kind, Kind::Table(_))
    }

    pub(super) fn delimiter(&self) -> Option<char> {
        if let Kind::Table(delimiter) = self.kind { delimiter } else { None }
    }

    /// In CSV, `#` may also start an id such as `#12`, or a spreadsheet's `#VALUE!` and `###`.
    pub(super) fn is_comment(&self, line: &str) -> bool {
        // The rule under a Markdown table's header.
        if self.delimiter() == Some('|') && line.chars().all(|c| "|-: ".contains(c)) {
            return line.contains("--");
        }
        let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
        let is_spaced = rest.is_empty() || rest.starts_with([' ', '#']);
        match self.kind {
            Kind::Table(Some(delimiter)) if self.columns.fields[0].is_none() => {
                !rest.contains(delimiter) || is_spaced && rest.split(delimiter).count() < self.width
            }
            Kind::Table(_) => is_spaced && !rest.starts_with("##"),
            Kind::Plain | Kind::JsonLines => true,
        }
    }

    pub(super) fn only_cell(&self, mut line: String) -> String {
        if self.kind == Kind::Plain {
            line.truncate(line.find('#').unwrap_or(line.len()));
        }
        match cells::split(&line, ',').as_deref() {
            Ok([unquoted]) => unquoted.trim().to_owned(),
            _ => line.trim().to_owned(),
        }
    }

    /// Files that were joined repeat their header.
    pub(super) fn is_header(&self, cells: &[String]) -> bool {
        let names = &self.columns.names;
        let is_same =
            |(cell, name): (&String, &String)| cell.trim().eq_ignore_ascii_case(name.trim());
        self.is_csv() && cells.len() == self.width && cells.iter().zip(names).all(is_same)
    }

    pub fn entry<'a>(&'a self, record: &'a Record) -> Reading<Entry<'a>> {
        if let Some(problem) = &record.problem {
            return Err(problem.clone());
        }
        if self.kind == Kind::JsonLines {
            let (names, cells) = json::names_and_cells(&record.cells[0])?;
            let columns = if names == self.columns.names {
                Cow::Borrowed(&self.columns)
            } else {
                Cow::Owned(Columns::new(names)?)
            };
            return Ok(Entry { columns, cells: Cow::Owned(cells) });
        }
        // An empty cell is the empty board, but a missing one is a note under the table.
        if self.columns.place(Field::Moves).is_some_and(|place| place >= record.cells.len()) {
            return Err("the row ends before its `moves`".into());
        }
        if self.has_spilt(&record.cells) {
            return Err(format!(
                "the row has {} cells for {} named columns; put a list with separators in quotes",
                record.cells.len(),
                self.columns.names.iter().filter(|name| !is_blank(name)).count()
            ));
        }
        Ok(Entry { columns: Cow::Borrowed(&self.columns), cells: Cow::Borrowed(&record.cells) })
    }

    /// Pads a short row, and gathers the excess of a long one in its last cell.
    pub fn one_cell_a_column(&self, mut cells: Vec<String>) -> Vec<String> {
        let columns = self.columns.names.len();
        while cells.len() > columns && cells.pop_if(|cell| is_blank(cell)).is_some() {}
        if cells.len() > columns {
            let excess = cells.split_off(columns - 1);
            cells.push(excess.join(&self.delimiter().unwrap_or(',').to_string()));
        }
        cells.resize(columns, String::new());
        cells
    }

    /// Whether a list such as `2,1,4` seems to have run into the columns after its own.
    fn has_spilt(&self, cells: &[String]) -> bool {
        let Columns { names, fields } = &self.columns;
        let is_one_move = |at: usize| {
            cells.get(at).map(|cell| cell.trim()).is_some_and(|cell| {
                cell.len() <= 4
                    && cell.ends_with(|c: char| c.is_ascii_digit())
                    && !cell.contains(' ')
            })
        };
        // A column that is read would refuse a stray cell, but one that is passed over cannot.
        let runs_on = |at: usize| {
            matches!(fields[at - 1..=at], [Some(Field::Moves | Field::O | Field::Best), None])
                && (cells.len() != self.width || is_blank(&names[at]))
                && is_one_move(at - 1)
                && is_one_move(at)
        };
        cells.iter().skip(names.len()).any(|cell| !is_blank(cell)) || (1..names.len()).any(runs_on)
    }
}

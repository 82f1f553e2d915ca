//! Writes a table as text.

use std::fmt::{self, Write as _};
use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::order::{self, Marks};
use crate::atomic_file::AtomicFile;
use crate::control::{Control, check_cancelled};
use crate::error::{Error, Result};
use crate::game::{Cell, Outcome, Position, Side, Value};
use crate::notation::Numbering;
use crate::table::{Reader, Table};

const POSITIONS_PER_TASK: usize = 1024;
const MOST_TASKS_PER_THREAD: usize = 16;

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
}

/// A path that is known to be writable. Its file appears whole or not at all.
pub struct ExportFile(AtomicFile);

impl ExportFile {
    /// Fails now, before any long work, if `path` cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        AtomicFile::create(path.as_ref()).map(Self)
    }
}

impl Export {
    /// Writes the rows and returns their number. `output` needs no buffer.
    pub fn write(&self, table: &Table, output: impl Write, control: &dyn Control) -> Result<u64> {
        self.stream(table, output, Path::new("the output"), control)
    }

    /// Like [`write`](Self::write), but replaces a file atomically.
    pub fn save(&self, table: &Table, file: ExportFile, control: &dyn Control) -> Result<u64> {
        let rows = self.stream(table, file.0.file(), file.0.path(), control)?;
        file.0.commit()?;
        Ok(rows)
    }

    fn stream(
        &self,
        table: &Table,
        mut output: impl Write,
        name: &Path,
        control: &dyn Control,
    ) -> Result<u64> {
        let mut write = |text: &str| {
            let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
            written.map_err(Error::writing(name))
        };
        if self.format == Format::Csv {
            write("x,o,turn,result,plies,best\n")?;
        }
        control.begin("exporting", 0);
        let (mut marks, limit) = (order::all_marks(table.rules()), self.limit.unwrap_or(u64::MAX));
        let (mut written, mut tasks) = (0, 1);
        while written < limit {
            check_cancelled(control)?;
            let batch: Vec<Marks> = marks.by_ref().take(tasks * POSITIONS_PER_TASK).collect();
            if batch.is_empty() {
                break;
            }
            let texts: Vec<_> =
                batch.par_chunks(POSITIONS_PER_TASK).map(|part| self.rows(table, part)).collect();
            for text in texts {
                let text = text?;
                let wanted = usize::try_from(limit - written).unwrap_or(usize::MAX);
                let rows = text.split_inclusive('\n').take(wanted);
                write(&text[..rows.inspect(|_| written += 1).map(str::len).sum()])?;
                if written == limit {
                    break;
                }
            }
            control.advance(1);
            // The first batches are small, so that the first rows come at once.
            tasks = (2 * tasks).min(MOST_TASKS_PER_THREAD * rayon::current_num_threads());
        }
        Ok(written)
    }

    fn rows(&self, table: &Table, part: &[Marks]) -> Result<String> {
        let (rules, first) = (table.rules(), self.first.unwrap_or(Side::X));
        let (mut reader, mut text) = (table.reader(), String::new());
        for position in part.iter().filter_map(|marks| order::position(rules, marks, first)) {
            let value = reader.value(&position)?;
            if self.result.is_some_and(|result| result != value.outcome())
                || self.min_plies > value.plies()
            {
                continue;
            }
            let best = best_cells(&mut reader, &position, value)?;
            let turn = position.turn();
            let (mover, waiter) = (position.queue(turn), position.queue(turn.other()));
            // Once the queues are full, either colour can be the one to move.
            let is_full = rules.window() == Some(position.len());
            for (side, x, o) in [(Side::X, &mover, &waiter), (Side::O, &waiter, &mover)] {
                if is_full || side == turn {
                    self.append_row(&mut text, [x, o, &best], side, value);
                }
            }
        }
        Ok(text)
    }

    fn append_row(&self, text: &mut String, lists: [&[Cell]; 3], turn: Side, value: Value) {
        let (separator, no_plies) = match self.format {
            Format::Csv => (' ', ""),
            Format::JsonLines => (',', "null"),
        };
        let [x, o, best] = lists.map(|cells| {
            fmt::from_fn(move |f| {
                cells.iter().enumerate().try_for_each(|(nth, &cell)| {
                    if nth > 0 {
                        f.write_char(separator)?;
                    }
                    fmt::Display::fmt(&self.numbering.number(cell), f)
                })
            })
        });
        let plies = fmt::from_fn(|f| match value.plies() {
            Some(plies) => fmt::Display::fmt(&plies, f),
            None => f.write_str(no_plies),
        });
        let (turn, result) = (turn.name(), value.outcome().name());
        // Writing to a string cannot fail.
        let _ = match self.format {
            Format::Csv => writeln!(text, "{x},{o},{turn},{result},{plies},{best}"),
            Format::JsonLines => writeln!(
                text,
                r#"{{"x":[{x}],"o":[{o}],"turn":"{turn}","result":"{result}","plies":{plies},"best":[{best}]}}"#
            ),
        };
    }
}

fn best_cells(reader: &mut Reader, position: &Position, value: Value) -> Result<Vec<Cell>> {
    let (rules, mut best) = (reader.table.rules(), Vec::new());
    for cell in position.moves(rules) {
        if reader.value(&position.after(rules, cell))?.before() == value {
            best.push(cell);
        }
    }
    Ok(best)
}

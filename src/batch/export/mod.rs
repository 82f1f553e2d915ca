//! Writes a table as text.

mod forecast;
mod listing;
mod order;
mod rows;
mod sample;
mod settings;

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use self::listing::{Listing, Task};
pub(crate) use self::sample::Sampler;
pub use self::settings::{Export, Format};
use crate::control::{Control, check_cancelled};
use crate::error::Error;
use crate::game::{Position, Rules};
use crate::planner::Allowance;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::budget::Budget;
use crate::platform::threads::thread_count;
use crate::problem::{Problem, Result};
use crate::table::Table;

const POSITIONS_PER_TASK: usize = 1024;
/// Each position of a sample reads other blocks of a table file, so its tasks are shorter.
const DRAWS_PER_TASK: usize = 64;
const MOST_TASKS_PER_THREAD: usize = 16;
const PROGRESS_STEPS: u64 = 10_000;

/// A path that is known to be writable. Its file appears whole or not at all.
pub struct ExportFile(AtomicFile);

impl ExportFile {
    /// Fails now, before any long work, if `path` cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(AtomicFile::create(path.as_ref())?))
    }
}

impl Export {
    /// Writes the rows and returns their number. `output` needs no buffer.
    ///
    /// A diagram may hold too many positions to list, and then all but a limited export is refused.
    pub fn write(
        &self,
        table: &Table,
        output: impl Write,
        control: &dyn Control,
    ) -> Result<u64, Error> {
        Ok(self.write_within(table, None, output, None, control)?)
    }

    /// Like [`write`](Self::write), but replaces a file atomically.
    pub fn save(
        &self,
        table: &Table,
        file: ExportFile,
        control: &dyn Control,
    ) -> Result<u64, Error> {
        Ok(self.write_within(table, Some(file), io::sink(), None, control)?)
    }

    /// Writes to `file` or, if there is none, to `output`, within a limit on memory.
    pub(crate) fn write_within(
        &self,
        table: &Table,
        file: Option<ExportFile>,
        mut output: impl Write,
        memory_limit: Option<u64>,
        control: &dyn Control,
    ) -> Result<u64> {
        let mut stream = file.as_ref().map(|ExportFile(file)| file.file());
        let output: &mut dyn Write = match &mut stream {
            Some(stream) => stream,
            None => &mut output,
        };
        let name = file.as_ref().map_or(Path::new("the output"), |ExportFile(file)| file.path());
        let mut write = |bytes: &[u8]| {
            let written = output.write_all(bytes).and_then(|()| output.flush());
            written.map_err(Problem::writing(name))
        };
        // The header waits for the first rows, so that an export that is refused writes nothing.
        let mut header = self.header(table.rules());
        let rows = |table: &Table, positions: Vec<_>| self.rows(table, positions.into_iter());
        let written = self.in_batches(table, memory_limit, control, rows, |mut text, most| {
            text.truncate(most);
            write(std::mem::take(&mut header).as_bytes())?;
            write(&text.bytes).map(|()| text.rows)
        })?;
        write(header.as_bytes())?;
        file.map(|ExportFile(file)| file.commit()).transpose()?;
        Ok(written)
    }

    /// Hands over the position of each row of a sample, in their order.
    pub(crate) fn for_each_sampled(
        &self,
        table: &Table,
        memory_limit: Option<u64>,
        control: &dyn Control,
        mut take: impl FnMut(&Position),
    ) -> Result<u64> {
        let those_that_pass = |table: &Table, positions: Vec<Position>| {
            let (mut reader, mut passing) = (table.reader(), Vec::new());
            for position in positions {
                if self.passes(reader.value(&position)?) {
                    passing.push(position);
                }
            }
            Ok(passing)
        };
        self.in_batches(table, memory_limit, control, those_that_pass, |passing, most| {
            let taken = most.min(passing.len() as u64);
            passing[..taken as usize].iter().for_each(&mut take);
            Ok(taken)
        })
    }

    /// Has threads `make` rows of the listed positions, and returns how many were taken.
    ///
    /// `take` gets them in order, with the most that are still wanted, and says how many it took.
    fn in_batches<Rows: Send>(
        &self,
        table: &Table,
        memory_limit: Option<u64>,
        control: &dyn Control,
        make: impl Fn(&Table, Vec<Position>) -> Result<Rows> + Sync,
        mut take: impl FnMut(Rows, u64) -> Result<u64>,
    ) -> Result<u64> {
        let rules = table.rules();
        let lengths = self.lengths(table, control)?;
        self.announce(table, &lengths, control)?;
        let batch_bytes = Allowance(memory_limit).batch_bytes(Some(table));
        let (task_len, most_tasks) = self.batch_shape(rules, batch_bytes);
        let budget = Budget::new("this export".into(), memory_limit);
        let whole = self.whole_diagram(table, &budget, control)?;
        let table = whole.as_ref().map_or(table, |whole| &whole.table);
        let listing = Listing::new(self, rules, lengths, whole.as_ref());
        let positions = listing.len();
        self.check_rows(table, positions)?;

        let mut tasks = listing.tasks(task_len);
        let run = |task: &Task| {
            check_cancelled(control)?;
            make(table, listing.positions(task)?)
        };
        let most_rows = self.most_rows();
        control.begin("exporting", PROGRESS_STEPS);
        let mut steps_shown = 0;
        let mut written = 0;
        let mut visited = 0;
        let mut batch_len = 1;
        while written < most_rows {
            check_cancelled(control)?;
            let batch: Vec<Task> = tasks.by_ref().take(batch_len).collect::<Result<_>>()?;
            if batch.is_empty() {
                break;
            }
            for rows in batch.par_iter().map(run).collect::<Result<Vec<Rows>>>()? {
                written += take(rows, most_rows - written)?;
            }
            visited += batch.iter().map(Task::len).sum::<u128>();
            // The export ends when it runs out of positions or has its rows, whichever comes first.
            let done = (visited as f64 / positions as f64).max(written as f64 / most_rows as f64);
            let steps = (done * PROGRESS_STEPS as f64) as u64;
            control.advance(steps - std::mem::replace(&mut steps_shown, steps));
            // The first batches are small, so that the first rows come at once.
            batch_len = (2 * batch_len).min(most_tasks);
        }
        Ok(written)
    }

    /// The most positions in a task and the most tasks in a batch, whose text must fit in `bytes`.
    fn batch_shape(&self, rules: &Rules, bytes: u64) -> (usize, usize) {
        let positions =
            usize::try_from(bytes / self.bytes_per_position(rules)).unwrap_or(usize::MAX);
        let longest = if self.sample.is_some() { DRAWS_PER_TASK } else { POSITIONS_PER_TASK };
        let task_len = (positions / thread_count()).clamp(1, longest);
        (task_len, (positions / task_len).clamp(1, MOST_TASKS_PER_THREAD * thread_count()))
    }
}

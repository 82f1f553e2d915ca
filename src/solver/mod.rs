//! Plans a solve's memory, runs it and saves it, and compares the engines' results.

mod compare;
mod diagrams;
mod forecast;
mod plan;
mod saving;
mod scratch;
#[cfg(test)]
mod stop_tests;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use forecast::Prospect;
pub use forecast::{Forecast, Storage};
pub use plan::Plan;
pub use saving::RankShare;

use crate::control::Control;
use crate::error::Error;
use crate::game::Rules;
use crate::platform::disk::HAS_DISK;
use crate::platform::memory;
use crate::platform::team::Team;
use crate::problem::Result;
use crate::retrograde::{Retrograde, memory_needed};
use crate::search::Search;
use crate::table::{Kernel, Shape, Store, Table};

/// Solves one game, on the threads of the current rayon pool.
#[derive(Clone)]
#[must_use]
pub struct Solver<'a> {
    rules: Rules,
    pub(crate) memory_limit: Option<u64>,
    /// How much of a limit the program around the solve takes. Unless this is set, it is none.
    pub(crate) program_bytes: fn(u64) -> u64,
    kernel: Kernel,
    pub(crate) checkpoint_every: Option<Duration>,
    pub(crate) scratch: Option<PathBuf>,
    control: &'a dyn Control,
}

impl<'a> Solver<'a> {
    /// A solver that may use all free memory and reports no progress.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            memory_limit: None,
            program_bytes: |_| 0,
            kernel: Kernel::Auto,
            checkpoint_every: None,
            scratch: None,
            control: &(),
        }
    }

    /// Uses no more than this many bytes, even if more are free.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Chooses the vector instructions.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Sets the time between checkpoints. By default they take under 3% of the time.
    pub fn checkpoint_every(self, interval: Duration) -> Self {
        Self { checkpoint_every: Some(interval), ..self }
    }

    /// Keeps chunks in this folder, and not beside the table. The folder is made if need be.
    ///
    /// With a scratch folder, even [`solve`](Self::solve) takes on a game that does not fit.
    pub fn scratch(self, folder: impl Into<PathBuf>) -> Self {
        Self { scratch: Some(folder.into()), ..self }
    }

    /// Reports progress to `control`, and stops when it says so.
    pub fn control(self, control: &'a dyn Control) -> Self {
        Self { control, ..self }
    }

    /// What a solve would take. This allocates no table.
    pub fn plan(&self) -> Plan {
        Plan::new(&self.rules, memory::free_bytes(self.memory_limit), self.reserved())
    }

    /// Where [`solve_to_file`](Self::solve_to_file) would keep the table, and what that would cost
    /// on this many ranks. The memory limit is taken as given, even beyond this machine's.
    pub fn forecast(&self, ranks: NonZeroUsize) -> Forecast {
        let memory = self.memory_limit.unwrap_or_else(|| memory::free_bytes(None));
        Forecast::new(self, &Shape::new(&self.rules), memory, ranks.get())
    }

    /// Solves every position in memory. A game that does not fit is refused at once, unless there
    /// is a [`scratch`](Self::scratch) folder.
    pub fn solve(&self) -> Result<Table, Error> {
        Ok(self.sweep()?)
    }

    pub(crate) fn sweep(&self) -> Result<Table> {
        let shape = Shape::new(&self.rules);
        if HAS_DISK
            && let Some(folder) = &self.scratch
            && !self.fits_for_certain(&shape)
        {
            return self.solve_in_scratch(folder);
        }
        let (contents, census) = match self.retrograde(&shape).run(None) {
            Err(refusal) if refusal.is_out_of_memory() && self.is_crowded_out(&shape) => {
                return self.solve_in_temporary_folder(refusal);
            }
            solved => solved?,
        };
        Ok(Table::new(&self.rules, shape, census, Store::Memory(contents)))
    }

    /// Solves every position and saves the table.
    ///
    /// A table that does not fit in memory is solved in compressed chunks, which spill to the
    /// disk. The path is checked first, and the file is replaced atomically. A solve that is
    /// stopped leaves `PATH.checkpoint` and a scratch file, from which the same call resumes.
    pub fn solve_to_file(&self, path: impl AsRef<Path>) -> Result<Table, Error> {
        let path = path.as_ref();
        Ok(self.save(path, &Team::alone())?.into_table(path)?)
    }

    /// The search engine, which shares nothing with the tables but the rules.
    ///
    /// On a game that might not fit in memory, it gives up after a brief try.
    pub fn search(&self) -> Search<'a> {
        Search::new(&self.rules, self.memory_limit, self.control)
    }

    /// Whether the table would fit in this many bytes if the program took none of them.
    pub(crate) fn fits_by_itself(&self, bytes: u64) -> bool {
        memory_needed(&Shape::new(&self.rules), false) <= bytes
    }

    /// Whether a solve that ran out of memory did so for the program's share alone.
    fn is_crowded_out(&self, shape: &Shape) -> bool {
        let crowded = |limit: u64| limit.saturating_sub(self.reserved()) + 1..=limit;
        let needs = [false, true].map(|is_long| memory_needed(shape, is_long));
        self.memory_limit.is_some_and(|limit| needs.iter().any(|it| crowded(limit).contains(it)))
    }

    /// The part of the limit that the solve may not use.
    fn reserved(&self) -> u64 {
        self.memory_limit.map_or(0, self.program_bytes)
    }

    fn retrograde<'b>(&'b self, shape: &'b Shape) -> Retrograde<'b> {
        let free_memory = memory::allowance(self.memory_limit, memory_needed(shape, true));
        let Self { ref rules, kernel, control, .. } = *self;
        Retrograde { rules, shape, kernel, free_memory, reserved: self.reserved(), control }
    }
}

//! The front door: plans memory, solves, saves, and runs and compares the engines.

mod compare;
mod memory;
mod plan;

use std::path::Path;
use std::time::Duration;

pub use plan::Plan;

use crate::atomic_file::AtomicFile;
use crate::control::Control;
use crate::error::Result;
use crate::game::Rules;
use crate::retrograde::{Checkpoints, Retrograde, memory_needed};
use crate::search::{Budget, MOST_POSITIONS, Search, bytes_per_position};
use crate::table::file::{Image, Kind};
use crate::table::{Kernel, Shape, Store, Table};

/// Such a search is done sooner than the system can say what is free.
const TINY_SEARCH_BYTES: u64 = 4 << 20;
const BRIEF_TRY_POSITIONS: u64 = 400_000;

/// Solves one game, on the threads of the current rayon pool.
#[derive(Clone)]
#[must_use]
pub struct Solver<'a> {
    rules: Rules,
    memory_limit: Option<u64>,
    kernel: Kernel,
    checkpoint_every: Option<Duration>,
    control: &'a dyn Control,
}

impl<'a> Solver<'a> {
    /// A solver that may use all free memory and reports no progress.
    pub fn new(rules: &Rules) -> Self {
        let (memory_limit, checkpoint_every) = (None, None);
        Self {
            rules: rules.clone(),
            memory_limit,
            kernel: Kernel::Auto,
            checkpoint_every,
            control: &(),
        }
    }

    /// Refuses work that needs more than this many bytes, even if they are free.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Chooses the vector instructions.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Sets the time between checkpoints. By default they take at most a tenth of the time.
    pub fn checkpoint_every(self, interval: Duration) -> Self {
        Self { checkpoint_every: Some(interval), ..self }
    }

    /// Reports progress to `control`, and stops when it says so.
    pub fn control(self, control: &'a dyn Control) -> Self {
        Self { control, ..self }
    }

    /// What a solve would take. This allocates no table.
    pub fn plan(&self) -> Plan {
        Plan::new(&self.rules, memory::free_bytes(self.memory_limit))
    }

    /// Solves every position in memory. A game that does not fit is refused at once.
    pub fn solve(&self) -> Result<Table> {
        let shape = Shape::new(&self.rules);
        let (contents, census) = self.retrograde(&shape).run(None)?;
        Ok(Table::new(&self.rules, shape, census, Store::Memory(contents)))
    }

    /// Solves every position and saves the table.
    ///
    /// The path is checked first, and the file is replaced atomically. A solve that is stopped
    /// leaves `PATH.checkpoint`, from which the same call resumes.
    pub fn solve_to_file(&self, path: impl AsRef<Path>) -> Result<Table> {
        let output = AtomicFile::create(path.as_ref())?;
        let mut checkpoints = Checkpoints::beside(output.path(), self.checkpoint_every);
        let (rules, shape) = (&self.rules, Shape::new(&self.rules));
        let (contents, census) = self.retrograde(&shape).run(Some(&mut checkpoints))?;
        Image {
            rules,
            shape: &shape,
            kind: Kind::Table,
            census: &census,
            contents: &contents,
            kernel: self.kernel,
        }
        .write(&output, self.control)?;
        output.commit()?;
        checkpoints.remove();
        Ok(Table::new(rules, shape, census, Store::Memory(contents)))
    }

    /// The search engine, which shares nothing with the tables but the rules.
    ///
    /// On a game that might not fit in memory, it gives up after a brief try.
    pub fn search(&self) -> Search<'a> {
        let each = bytes_per_position(&self.rules);
        let needed_at_worst = self.rules.folded_positions().saturating_mul(each);
        let free = match self.memory_limit {
            None if needed_at_worst <= TINY_SEARCH_BYTES => u64::MAX,
            limit => memory::free_bytes(limit),
        };
        let most = if needed_at_worst <= free { MOST_POSITIONS } else { BRIEF_TRY_POSITIONS };
        let budget = Budget { positions: most.min(free / each), needed_at_worst, free };
        Search::new(&self.rules, budget, self.control)
    }

    fn retrograde<'b>(&'b self, shape: &'b Shape) -> Retrograde<'b> {
        let free_memory = memory::allowance(self.memory_limit, memory_needed(shape, true));
        let Self { rules, kernel, control, .. } = self;
        Retrograde {
            rules,
            shape,
            kernel: *kernel,
            free_memory,
            start_wide: false,
            control: *control,
        }
    }
}

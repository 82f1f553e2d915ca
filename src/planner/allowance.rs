//! How the memory that the user allows is given out.

use crate::analysis::Analyst;
use crate::control::Control;
use crate::game::Rules;
use crate::platform::memory;
use crate::solver::Solver;
use crate::table::Table;

/// See [`Analyst::effort`].
const BYTES_PER_HISTORY_POSITION: u64 = 200;
/// What the program takes before it has done any work.
const IDLE_PROGRAM_BYTES: u64 = 8 << 20;
/// With less than this a search gets nowhere, and it is nothing beside the program itself.
const LEAST_WORKING_BYTES: u64 = 64 << 10;

/// The bytes that the whole program may use, if not all that are free.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Allowance(pub Option<u64>);

impl Allowance {
    /// The memory for a search or a certificate. It leaves room for the program and the allocator.
    pub fn working_bytes(self) -> u64 {
        let allowed = memory::free_bytes(self.0);
        ((allowed - IDLE_PROGRAM_BYTES.min(allowed / 2)) / 8 * 7).max(LEAST_WORKING_BYTES)
    }

    pub fn solver<'a>(self, rules: &Rules, control: &'a dyn Control) -> Solver<'a> {
        let mut solver = Solver::new(rules).control(control);
        solver.memory_limit = self.0;
        solver
    }

    /// A session calls this once for each table that it comes to hold.
    pub fn fit_cache(self, table: &Table) {
        table.cache_within(self.0.unwrap_or(u64::MAX));
    }

    /// An analyst that may touch `history_positions` for a game's history, or as many as fit.
    pub fn analyst<'a>(self, table: &'a Table, history_positions: Option<usize>) -> Analyst<'a> {
        let in_memory = self.0.map(|bytes| bytes / BYTES_PER_HISTORY_POSITION);
        let in_memory = in_memory.map(|positions| positions.try_into().unwrap_or(usize::MAX));
        match history_positions.or(in_memory) {
            Some(positions) => Analyst::new(table).effort(positions),
            None => Analyst::new(table),
        }
    }
}

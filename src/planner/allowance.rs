//! How the memory that the user allows is given out.

use crate::analysis::Analyst;
use crate::control::Control;
use crate::game::Rules;
use crate::platform::memory;
use crate::platform::threads::thread_count;
use crate::problem::{Problem, Result};
use crate::solver::Solver;
use crate::table::Table;

/// See [`Analyst::effort`].
const BYTES_PER_HISTORY_POSITION: u64 = 200;
/// What the program takes before it has done any work.
const IDLE_PROGRAM_BYTES: u64 = 8 << 20;
/// With less than this a search gets nowhere, and it is nothing beside the program itself.
const LEAST_WORKING_BYTES: u64 = 64 << 10;
/// A thread's stack, its small buffers, and the gaps in its own part of the heap.
const BYTES_PER_THREAD: u64 = 1 << 20;
/// The command line starts a thread for each this much of a limit, or two. No more are counted, so
/// that a machine's many cores do not make a small game too large.
const LIMIT_PER_THREAD: u64 = 8_000_000;
/// A smaller limit cannot be kept, as the program would leave next to nothing of it. It bounds the
/// work alone, as if the program took no memory.
const LEAST_KEPT_LIMIT: u64 = 12_000_000;
/// Caches and batches get this much even beside a table that fills the limit.
const LEAST_SPARE_BYTES: u64 = 1 << 20;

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
        solver.program_bytes = program_bytes;
        solver
    }

    /// A session calls this once for each table that it comes to hold.
    pub fn fit_cache(self, table: &Table) {
        if self.0.is_some() {
            table.cache_within(self.spare_bytes(None) / 2);
        }
    }

    /// The memory for what a command holds only until it has used it, such as rows to print. The
    /// rest is left for the allocator's gaps.
    pub fn batch_bytes(self, table: Option<&Table>) -> u64 {
        self.spare_bytes(table) / 3
    }

    /// Refuses work that must hold `bytes` beside the table, if that would pass the limit.
    pub fn check_room(self, work: &str, bytes: u64, table: Option<&Table>) -> Result<()> {
        let Some(limit) = self.0.filter(|&limit| limit >= LEAST_KEPT_LIMIT) else { return Ok(()) };
        let spare = self.spare_bytes(table);
        if bytes <= spare {
            return Ok(());
        }
        Err(Problem::out_of_memory(work.into(), (limit - spare).saturating_add(bytes), limit))
    }

    /// An analyst that may touch `history_positions` for a game's history, if so many fit.
    pub fn analyst<'a>(self, table: &'a Table, history_positions: Option<usize>) -> Analyst<'a> {
        let in_memory = self.0.map(|_| self.spare_bytes(Some(table)) / BYTES_PER_HISTORY_POSITION);
        let in_memory = in_memory.map(|positions| positions.try_into().unwrap_or(usize::MAX));
        match history_positions.into_iter().chain(in_memory).min() {
            Some(positions) => Analyst::new(table).effort(positions),
            None => Analyst::new(table),
        }
    }

    /// What the program and the table, or its cache, leave of the limit.
    pub fn spare_bytes(self, table: Option<&Table>) -> u64 {
        let Some(limit) = self.0 else { return u64::MAX };
        let held = table.map_or(0, Table::most_bytes);
        (limit - program_bytes(limit)).saturating_sub(held).max(LEAST_SPARE_BYTES)
    }
}

/// How much of a limit the program itself is counted to take.
fn program_bytes(limit: u64) -> u64 {
    // A WebAssembly module is a guest in its program, and its limit is its own.
    if limit < LEAST_KEPT_LIMIT || cfg!(target_family = "wasm") {
        return 0;
    }
    let threads = (thread_count() as u64).min(limit / LIMIT_PER_THREAD).max(2);
    IDLE_PROGRAM_BYTES + threads * BYTES_PER_THREAD
}

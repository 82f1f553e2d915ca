//! The memory of one store, which its transposition table and its closed set share as they grow.
//!
//! The table can drop records and go on, but a closed set that does not fit proves nothing. So the
//! table is sure of only a part, and grows past that only while the set has plenty of room.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::Rules;
use crate::platform::memory::keep_large_lists_off_the_heap;

/// See [`may_close_whole_game`].
pub(super) const MOST_POSITIONS_TO_CLOSE: u64 = 1 << 33;
/// Once a set has one part in this many of the memory, the allocator's gaps could pass the limit.
const PARTS_AT_WHICH_GAPS_MATTER: u64 = 16;

/// Whether the game is small enough that a closed set for all its draws may fit in memory.
pub(super) fn may_close_whole_game(rules: &Rules) -> bool {
    rules.folded_positions() <= MOST_POSITIONS_TO_CLOSE
}

/// Threads may pass a limit by one step of growth each, since they check before they count.
pub(super) struct StoreMemory {
    total: AtomicU64,
    in_table: AtomicU64,
    in_set: AtomicU64,
    /// The table is sure of one part in this many.
    parts_for_least_table: u64,
    /// It never gets more than one part in this many.
    parts_for_largest_table: u64,
}

impl StoreMemory {
    pub fn new(rules: &Rules, bytes: u64) -> Self {
        let (parts_for_least_table, parts_for_largest_table) = match rules {
            // Only endless play needs the closed set. Where every game ends, df-pn proves the draws.
            _ if !rules.positions_can_repeat() => (1, 1),
            _ if may_close_whole_game(rules) => (6, 2),
            _ => (2, 2),
        };
        let [total, in_table, in_set] = [bytes, 0, 0].map(AtomicU64::new);
        Self { total, in_table, in_set, parts_for_least_table, parts_for_largest_table }
    }

    pub fn most_for_table(&self) -> u64 {
        self.total.load(Relaxed) / self.parts_for_largest_table
    }

    /// What the table has taken, or is sure to get.
    pub fn kept_for_table(&self) -> u64 {
        self.in_table.load(Relaxed).max(self.total.load(Relaxed) / self.parts_for_least_table)
    }

    pub fn most_for_set(&self) -> u64 {
        self.total.load(Relaxed).saturating_sub(self.kept_for_table())
    }

    pub fn may_table_grow(&self, bytes: u64) -> bool {
        let grown = self.in_table.load(Relaxed) + bytes;
        let doubled_set = self.in_set.load(Relaxed).saturating_mul(2);
        let spare = self.total.load(Relaxed).saturating_sub(doubled_set);
        grown <= self.kept_for_table() || grown <= spare.min(self.most_for_table())
    }

    pub fn in_use(&self) -> u64 {
        self.in_table.load(Relaxed).saturating_add(self.in_set.load(Relaxed))
    }

    pub fn count_table_growth(&self, bytes: u64) {
        self.in_table.fetch_add(bytes, Relaxed);
    }

    pub fn count_set(&self, bytes: u64) {
        self.in_set.store(bytes, Relaxed);
        if bytes > self.total.load(Relaxed) / PARTS_AT_WHICH_GAPS_MATTER {
            keep_large_lists_off_the_heap();
        }
    }

    /// Gives up as much of `wanted` as is unused, but for a little to go on with. Returns that much.
    pub fn lend(&self, wanted: u64) -> u64 {
        let used = self.in_use();
        let loan = |total: u64| wanted.min(total.saturating_sub(used) / 4 * 3);
        loan(self.total.update(Relaxed, Relaxed, |total| total - loan(total)))
    }

    pub fn take_back(&self, bytes: u64) {
        self.total.fetch_add(bytes, Relaxed);
    }
}

//! The size of a game, before any of it is solved.

use super::forecast::likely_file_size;
use crate::game::Rules;
use crate::retrograde::memory_needed;
use crate::table::Shape;

/// Games of up to this many positions after symmetry count as small.
const SMALL_POSITIONS: u64 = 2_000_000;

/// What a solve would take. Every figure saturates at `u64::MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The full positions, with or without a line; where no mark vanishes, all boards.
    pub positions: u64,
    /// The bytes that the solve needs.
    pub memory: u64,
    /// The bytes that it needs if a distance passes 62 plies, which is not known beforehand.
    pub memory_if_long: u64,
    /// The bytes that it may use.
    pub free_memory: u64,
    /// A rough size for the table file, in bytes.
    pub likely_file_size: u64,
}

impl Plan {
    pub(super) fn new(rules: &Rules, free_memory: u64, reserved: u64) -> Self {
        let shape = Shape::new(rules);
        // The figures are the solve's own, unless the program's share is why it does not fit.
        let needed = |wide| match memory_needed(&shape, wide) {
            own if own <= free_memory && own.saturating_add(reserved) > free_memory => {
                own.saturating_add(reserved)
            }
            own => own,
        };
        Self {
            positions: rules.positions(),
            memory: needed(false),
            memory_if_long: needed(true).max(needed(false)),
            free_memory,
            likely_file_size: likely_file_size(rules, &shape),
        }
    }
}

impl Rules {
    /// Whether the game has at most 2 million positions after symmetry.
    ///
    /// On such a game, the search engine and the count of reachable positions are quick.
    pub fn is_small(&self) -> bool {
        self.folded_positions() <= SMALL_POSITIONS
    }
}

//! Where a solve that saves its table would keep it, and how much disk and time it would take.
//!
//! The memory is exact. The disk and the time depend on how many positions are decided, which only
//! the solve can tell, so they are fitted to the atlas's games by
//! `tools/measure_storage.py forecast`.

use std::time::Duration;

use serde::Serialize;

use super::Solver;
use crate::game::Rules;
use crate::platform::threads::simultaneous_threads;
use crate::retrograde::{Demand, memory_needed};
use crate::table::{RowLayout, Shape};

/// What the program and the writing of the file need beside a table in memory.
const BYTES_BESIDE_THE_TABLE: u64 = 12 << 20;
/// The time that any solve takes to start, and to make its file safe on disk.
const LEAST_SECONDS: f64 = 0.012;
/// Handling a row costs as much as this many of its cores.
const CORES_PER_ROW_HANDLED: u64 = 16;
const NANOSECONDS_PER_ORDINARY_BOARD: f64 = 60.0;

/// Where a solve keeps its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Storage {
    /// The whole table is in one process's memory.
    Memory,
    /// The table is in compressed chunks, and those that do not fit in memory are on disk.
    Disk,
}

/// What a solve that saves its table would take on each rank. Sizes saturate at `u64::MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// Where the table would be.
    pub storage: Storage,
    /// The fewest bytes of memory with which the solve works, however long the wins are.
    pub least_memory: u64,
    /// Roughly the most bytes that a scratch file takes. In memory, that is for checkpoints only.
    pub scratch: u64,
    /// Roughly how long the solve takes, on as many threads as there are here.
    pub likely_time: Duration,
}

impl Forecast {
    pub(super) fn new(solver: &Solver, shape: &Shape, memory: u64, ranks: usize) -> Self {
        let rules = &solver.rules;
        let costs = Kind::of(rules).costs();
        let in_memory = memory_needed(shape, true);
        // A limit too small to keep counts the table alone. Any other counts the program, at most
        // with all its threads.
        let in_memory = match (solver.program_bytes)(in_memory) {
            0 => in_memory,
            _ => in_memory.saturating_add(with_writing((solver.program_bytes)(u64::MAX), shape)),
        };
        let Some(tiling) = shape.tiling() else {
            let values = shape.flat_len().saturating_add(shape.rows() * shape.lane_count() as u64);
            return Self {
                storage: Storage::Memory,
                least_memory: in_memory,
                scratch: shape.flat_len(),
                likely_time: time(values, NANOSECONDS_PER_ORDINARY_BOARD, simultaneous_threads()),
            };
        };
        let demand = Demand::new(tiling, ranks);
        let packed = RowLayout::new(tiling.index, false).bytes();
        let chunks = (packed as f64 / costs.compression / ranks as f64) as u64;
        // The last checkpoint stays until the next one is whole.
        let scratch = chunks.saturating_mul(2);
        let cores = shape.rows().saturating_mul(shape.lane_count() as u64 + CORES_PER_ROW_HANDLED);
        let least_memory = if ranks == 1 { demand.least().min(in_memory) } else { demand.least() };
        let room = memory.saturating_sub(Self::beside_table(solver, shape, memory));
        if ranks == 1 && memory_needed(shape, false) <= room {
            let likely_time = time(cores, costs.nanoseconds_per_core, simultaneous_threads());
            return Self { storage: Storage::Memory, least_memory, scratch, likely_time };
        }
        let budget = demand.budget(memory, simultaneous_threads());
        let workers = (budget.workers * ranks).min(tiling.index.classes());
        let nanoseconds_per_core = costs.nanoseconds_per_core * costs.slowdown_in_chunks;
        let likely_time = time(cores, nanoseconds_per_core, workers);
        Self { storage: Storage::Disk, least_memory, scratch, likely_time }
    }

    /// A diagram with a fair prospect takes seconds, which matters only if the sweep takes more.
    pub(crate) fn favours_diagram(&self, rules: &Rules) -> bool {
        Prospect::of(rules) >= Prospect::Fair && self.likely_time > Duration::from_secs(10)
    }

    /// No solve of this game has a use for more memory than this.
    pub(super) fn most_memory(shape: &Shape, ranks: usize) -> u64 {
        match ranks {
            1 => memory_needed(shape, true).saturating_add(BYTES_BESIDE_THE_TABLE),
            _ => u64::MAX,
        }
    }

    /// How much of `memory` a table in memory must leave. It leaves more if chunks would fit instead.
    pub(super) fn beside_table(solver: &Solver, shape: &Shape, memory: u64) -> u64 {
        let may_spill =
            shape.tiling().is_some_and(|tiling| Demand::new(tiling, 1).least() <= memory);
        with_writing(solver.reserved(), shape).max(if may_spill {
            BYTES_BESIDE_THE_TABLE
        } else {
            0
        })
    }
}

/// Where the program's bytes are counted, so are those that it needs to write the table's file.
fn with_writing(program_bytes: u64, shape: &Shape) -> u64 {
    program_bytes + memory_needed(shape, false).min(program_bytes) / 3
}

fn time(items: u64, nanoseconds_each: f64, threads: usize) -> Duration {
    let seconds = LEAST_SECONDS + items as f64 * nanoseconds_each / 1e9 / threads as f64;
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// A rough size for the table file, in bytes.
pub(super) fn likely_file_size(rules: &Rules, shape: &Shape) -> u64 {
    // These figures are typical of the atlas's large tables, to within a factor of five.
    let bytes_per_row = if Kind::of(rules) == Kind::Barren && !rules.is_small() {
        0.2
    } else if rules.vanishing_cell_is_playable() {
        1.0
    } else if rules.vanishing_mark_completes_lines() {
        6.0
    } else {
        2.0
    };
    let rows = (shape.rows() as f64 * bytes_per_row) as u64;
    rows.saturating_add(shape.flat_len() / 6).saturating_add(200)
}

/// How likely a diagram is to solve a game soon. It stays small where wins are few or short.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prospect {
    Nil,
    Poor,
    /// The search may as well be first, as a spare mark makes for wins.
    Fair,
    Good,
}

impl Prospect {
    pub fn of(rules: &Rules) -> Self {
        /// On a larger board, a diagram with many wins takes more memory than machines have.
        const MOST_CELLS_IF_POOR: usize = 36;

        let has_few_wins = matches!(Kind::of(rules), Kind::Barren | Kind::Sparse);
        let has_short_wins = rules.vanishing_cell_is_playable();
        if !rules.marks_have_ages() {
            Self::Nil
        } else if (has_few_wins || has_short_wins) && usable_marks(rules) <= rules.line() {
            Self::Good
        } else if has_short_wins {
            Self::Fair
        } else if rules.cells() <= MOST_CELLS_IF_POOR {
            Self::Poor
        } else {
            Self::Nil
        }
    }
}

/// How many of a side's marks can be part of a line at once.
fn usable_marks(rules: &Rules) -> usize {
    let kept = rules.window().unwrap_or(rules.cells()).div_ceil(2);
    kept + usize::from(rules.vanishing_mark_completes_lines())
}

/// How much of a game is likely to be decided.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Hardly any position holds a threat.
    Barren,
    /// A line needs every mark, and the oldest blocks nothing, so wins are short and few.
    Shallow,
    /// A line needs every mark, and most positions are drawn.
    Sparse,
    /// There are marks to spare, or lines in plenty, and most positions are decided.
    Dense,
    /// The oldest mark completes lines, so nearly all positions are decided, and wins are long.
    Deep,
}

impl Kind {
    fn of(rules: &Rules) -> Self {
        let line = rules.line();
        let cells = rules.cells();
        let lines = rules.board.lines.len();
        let usable = usable_marks(rules);
        // This is the chance that the marks held cover all but one given cell of a given line.
        let covers = |nth: usize| {
            (usable - 1).saturating_sub(nth) as f64 / cells.saturating_sub(nth).max(1) as f64
        };
        let threats = (0..line - 1).map(covers).product::<f64>() * (lines * line) as f64;
        let has_five_lines_through_a_cell = lines * line >= 5 * cells;
        if threats < 0.01 {
            Self::Barren
        } else if rules.vanishing_mark_completes_lines() {
            Self::Deep
        } else if usable > line || threats > 0.2 {
            Self::Dense
        } else if rules.vanishing_cell_is_playable() {
            Self::Shallow
        } else if has_five_lines_through_a_cell {
            Self::Dense
        } else {
            Self::Sparse
        }
    }

    fn costs(self) -> Costs {
        let (nanoseconds_per_core, slowdown_in_chunks, compression) = match self {
            Self::Barren => (1.5, 2.5, 100.0),
            Self::Shallow => (2.2, 2.5, 15.0),
            Self::Sparse => (6.0, 2.5, 5.0),
            Self::Dense => (15.0, 5.0, 2.5),
            Self::Deep => (30.0, 5.0, 2.5),
        };
        Costs { nanoseconds_per_core, slowdown_in_chunks, compression }
    }
}

struct Costs {
    /// The time on one thread, with the table in memory and its file written.
    nanoseconds_per_core: f64,
    /// A pass unpacks whole pieces however little it changes, so games with long wins lose most.
    slowdown_in_chunks: f64,
    /// How much smaller the chunks are than the rows.
    compression: f64,
}

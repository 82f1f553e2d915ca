//! Writes a table that is in memory, on all threads.

use super::blocks::{BlockPlan, Part};
use super::census_block;
use super::header::{FileKind, Version};
use super::output::{BLOCKS_PER_TASK, Output};
use super::pack::Framing;
use super::row_block::Encode;
use crate::control::Control;
use crate::game::Rules;
use crate::platform::byte_sink::ByteSink;
use crate::platform::threads::thread_count;
use crate::problem::Result;
use crate::table::{Census, Contents, Kernel, Shape};

/// Only one round of compressed blocks is held in memory.
const TASKS_PER_THREAD_AND_ROUND: usize = 32;

/// The caller commits the file.
pub(crate) fn write_rows(
    file: &dyn ByteSink,
    rules: &Rules,
    shape: &Shape,
    contents: &Contents,
    census: &Census,
    kernel: Kernel,
    control: &dyn Control,
) -> Result<()> {
    let plan = BlockPlan::new(shape);
    let runs = |block| match plan.part(block) {
        Part::Census => vec![census_block::encode(census)],
        Part::Flat(places) => {
            vec![contents.flat[places.start as usize..places.end as usize].to_vec()]
        }
        Part::Rows(wanted) => {
            let planes = contents.planes();
            kernel.run(planes.layout, Encode { layout: planes.layout, rows: planes.rows(), wanted })
        }
    };
    // Asking for the count starts the threads, which one task does not need.
    let threads = if plan.blocks() > BLOCKS_PER_TASK { thread_count() } else { 1 };
    let round = threads * TASKS_PER_THREAD_AND_ROUND;
    let (framing, stage) = (Framing::of_table(plan), "writing the table");
    let output = Output::of_blocks(file, plan.blocks(), runs, framing, round, stage, control)?;
    output.finish(rules, Version::Rows, FileKind::Table)
}

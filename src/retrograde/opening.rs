//! The first plies of a game. They form no cycles, so each length follows from the next.

use super::Retrograde;
use crate::error::Result;
use crate::game::{Value, bits};
use crate::parallel::run_tasks;
use crate::table::{Code, Index, sides};

const OPENINGS_PER_TASK: usize = 1 << 11;

/// Values the openings that are shorter than the longest stored ones.
pub(super) fn fill_shorter(job: &Retrograde, index: &Index, flat: &mut [u8]) -> Result<()> {
    let board = &job.rules.board;
    job.control.begin("valuing the openings", 0);
    for len in (0..index.row_len - 1).rev() {
        let (shorter, children) = flat.split_at_mut(index.opening_start(len + 1) as usize);
        let layer = shorter[index.opening_start(len) as usize..].chunks_mut(OPENINGS_PER_TASK);
        let tasks = (0..).step_by(OPENINGS_PER_TASK).zip(layer).collect();
        run_tasks(tasks, job.is_worth_threads(), job.control, |(first, codes)| {
            for (number, code) in (first..).zip(codes) {
                let mut child = index.unrank(len, number);
                let (waiter, mover) = sides(&child);
                child.insert(0, 0);
                let moves = bits(board.all & !(waiter | mover)).map(|cell| {
                    child[0] = cell;
                    Code(children[index.rank(&child).0 as usize]).value().before()
                });
                let value = if board.has_line(waiter) { None } else { moves.max() };
                *code = Code::of(value.unwrap_or(Value::Loss(0))).0;
            }
            Ok(())
        })?;
    }
    Ok(())
}

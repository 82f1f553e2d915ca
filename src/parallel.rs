//! Runs tasks on rayon's threads, unless waking them would cost more than the work.

use rayon::prelude::*;

use crate::control::{Control, check_cancelled};
use crate::error::Result;

/// Results come back in the order of the tasks. Each finished task is one step of progress.
pub(crate) fn run_tasks<T: Send, R: Send>(
    tasks: Vec<T>,
    worth_threads: bool,
    control: &dyn Control,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let run = |task| {
        check_cancelled(control)?;
        let result = work(task);
        control.advance(1);
        result
    };
    if worth_threads && tasks.len() > 1 {
        tasks.into_par_iter().with_max_len(8).map(run).collect()
    } else {
        tasks.into_iter().map(run).collect()
    }
}

/// Cuts `0..total` into ranges of `size`.
pub(crate) fn ranges(total: u64, size: u64) -> Vec<std::ops::Range<u64>> {
    (0..total.div_ceil(size)).map(|i| i * size..total.min((i + 1) * size)).collect()
}

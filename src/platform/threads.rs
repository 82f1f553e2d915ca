//! Runs tasks on rayon's threads, unless waking them would cost more than the work.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use rayon::prelude::*;

use crate::control::{Control, check_cancelled};
use crate::problem::Result;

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
        tasks.into_par_iter().with_max_len(1).map(run).collect()
    } else {
        tasks.into_iter().map(run).collect()
    }
}

/// How many threads [`run_tasks`] uses.
pub(crate) fn thread_count() -> usize {
    rayon::current_num_threads()
}

/// How many of those threads the machine can run at the same time.
pub(crate) fn simultaneous_threads() -> usize {
    thread_count().min(thread::available_parallelism().map_or(1, usize::from))
}

/// A thread that panics ends the whole job anyway, so a poisoned lock needs no care.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Cuts `0..total` into ranges of `size`.
pub(crate) fn ranges(total: u64, size: u64) -> Vec<std::ops::Range<u64>> {
    (0..total.div_ceil(size)).map(|i| i * size..total.min((i + 1) * size)).collect()
}

/// One job at a time on a thread of its own, for work that only waits. Dropping this waits for it.
#[derive(Default)]
pub(crate) struct Background(Option<JoinHandle<Result<()>>>);

impl Background {
    /// The last job must have been waited for.
    pub fn start(&mut self, job: impl FnOnce() -> Result<()> + Send + 'static) -> io::Result<()> {
        self.0 = Some(thread::Builder::new().spawn(job)?);
        Ok(())
    }

    pub fn wait(&mut self) -> Result<()> {
        self.0.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.wait();
    }
}

//! Runs tasks on rayon's threads, unless waking them would cost more than the work.

use std::io;
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::clock::Deadline;
use super::memory;
use crate::control::{Control, check_cancelled};
use crate::problem::Result;

/// A browser has none. Asking this first keeps the code for them out of its download.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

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
    if HAS_THREADS && worth_threads && tasks.len() > 1 {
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
    thread_count().min(core_count())
}

/// How many cores this process may use.
pub(super) fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A thread that panics ends the whole job anyway, so a poisoned lock needs no care.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a lock that may be held for long, until the deadline or until the work is cancelled.
pub(crate) fn lock_before<'a, T>(
    mutex: &'a Mutex<T>,
    deadline: Deadline,
    control: &dyn Control,
) -> Result<Option<MutexGuard<'a, T>>> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return Ok(Some(guard)),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(Some(poisoned.into_inner())),
            Err(TryLockError::WouldBlock) if deadline.has_passed() => return Ok(None),
            Err(TryLockError::WouldBlock) => check_cancelled(control)?,
        }
        thread::sleep(Duration::from_millis(2));
    }
}

/// Calls `work` once, on a pool of its own if one can be had. Use this while holding a lock.
///
/// The threads of a shared pool may all be waiting for that lock. And one of them that waits for
/// its own tasks takes up others meanwhile, which may want the lock that it holds.
pub(crate) fn on_own_threads<R: Send>(mut work: impl FnMut() -> R + Send) -> R {
    // More threads would take the room that was planned for the work. A caller from outside
    // rayon is safe without them, unless all of rayon's threads wait for it.
    let must_spare_room =
        || rayon::current_thread_index().is_none() && memory::are_addresses_limited();
    if !HAS_THREADS || must_spare_room() {
        return work();
    }
    let pool = ThreadPoolBuilder::new().num_threads(thread_count()).build().ok();
    let result = pool.and_then(|pool| {
        thread::scope(|scope| {
            let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(&mut work));
            waiter.ok().map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    });
    result.unwrap_or_else(work)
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

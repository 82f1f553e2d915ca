//! Runs a job without the GIL, and stops it on Ctrl-C.
//!
//! Python handles signals only on its main thread, and only when that thread asks. So the job runs
//! on a pool of other threads, while the calling thread waits and asks now and then.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arrange_line::Control;
use arrange_line::problem::Problem;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::exceptions::raised;

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Each job borrows a pool for itself alone, so a quick job never waits behind a long one.
static IDLE_POOLS: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

struct Pool {
    pool: ThreadPool,
    threads: usize,
    /// A forked process inherits its parent's pools without their threads, and must not use them.
    process: u32,
}

pub struct Worker {
    /// 0 stands for one thread for each core.
    threads: usize,
    /// This changes only under the GIL, so a forked child sees it right.
    running_jobs: AtomicUsize,
}

#[derive(Default)]
struct Interruption(AtomicBool);

impl Control for Interruption {
    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Worker {
    pub fn new(threads: usize) -> Self {
        Self { threads, running_jobs: AtomicUsize::new(0) }
    }

    pub fn is_busy(&self) -> bool {
        self.running_jobs.load(Relaxed) > 0
    }

    /// If a signal's handler raises an exception, the job is stopped and that exception is returned.
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&dyn Control) -> Result<T, Problem> + Send,
    ) -> PyResult<T> {
        let pool = self.borrow_pool(py)?;
        self.running_jobs.fetch_add(1, Relaxed);
        let outcome = py.detach(|| run_watching_signals(&pool.pool, job));
        self.running_jobs.fetch_sub(1, Relaxed);
        idle_pools(py).push(pool);
        outcome?.map_err(|problem| raised(py, problem))
    }

    fn borrow_pool(&self, py: Python) -> PyResult<Pool> {
        let process = std::process::id();
        let mut idle = idle_pools(py);
        let suits = |pool: &Pool| pool.process == process && pool.threads == self.threads;
        if let Some(index) = idle.iter().rposition(suits) {
            return Ok(idle.remove(index));
        }
        match ThreadPoolBuilder::new().num_threads(self.threads).build() {
            Ok(pool) => Ok(Pool { pool, threads: self.threads, process }),
            Err(error) => Err(PyRuntimeError::new_err(format!("cannot start threads: {error}"))),
        }
    }
}

/// Only a holder of the GIL takes the lock, so a fork never copies it while it is held.
fn idle_pools(_: Python<'_>) -> MutexGuard<'_, Vec<Pool>> {
    IDLE_POOLS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run_watching_signals<T: Send>(
    pool: &ThreadPool,
    job: impl FnOnce(&dyn Control) -> T + Send,
) -> PyResult<T> {
    let interruption = &Interruption::default();
    let (sender, receiver) = mpsc::channel();
    // The scope ends only when the job has, so an interrupted solve still saves its checkpoint.
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(job(interruption))));
        loop {
            match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                Ok(outcome) => return Ok(outcome),
                Err(RecvTimeoutError::Timeout) => {}
                // The job has panicked, and the scope passes that on.
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the job gave no answer"));
                }
            }
            // A daemon thread may outlive the interpreter, which then has no signals to check.
            if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                interruption.0.store(true, Relaxed);
                return Err(exception);
            }
        }
    })
}

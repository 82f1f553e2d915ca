//! How much a piece of search may do, and on how many threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::control::Control;
use crate::platform::clock::Deadline;
use crate::platform::threads::thread_count;

/// A thread checks whether it must stop once in this many visits, since a check reads the clock.
const VISITS_PER_CHECK: u64 = 64;
/// Fewer visits than this take less time than waking other threads does.
pub(super) const VISITS_WORTH_THREADS: u64 = 256;

/// What one step of the search may use. A visit lists the moves of one node.
#[derive(Clone, Copy)]
pub(super) struct Quota<'a> {
    pub threads: usize,
    /// The visits that each thread may make.
    pub visits: u64,
    /// The visits of the whole round, of which this may be one step.
    pub round_visits: u64,
    pub deadline: Deadline,
    pub control: &'a dyn Control,
    /// Counts the visits of the whole request.
    pub total_visits: &'a AtomicU64,
}

impl<'a> Quota<'a> {
    /// A quota of one visit on each of the threads that there are.
    pub fn new(deadline: Deadline, control: &'a dyn Control, total_visits: &'a AtomicU64) -> Self {
        Self {
            threads: thread_count(),
            visits: 1,
            round_visits: 1,
            deadline,
            control,
            total_visits,
        }
    }

    pub fn with_visits(self, visits: u64) -> Self {
        Self { visits, round_visits: visits, ..self }
    }

    /// The quota with one of `parts` parts of the visits.
    pub fn share(self, parts: u64) -> Self {
        let [visits, round_visits] =
            [self.visits, self.round_visits].map(|all| all.div_ceil(parts));
        Self { visits, round_visits, ..self }
    }

    pub fn must_stop(&self) -> bool {
        self.control.is_cancelled() || self.deadline.has_passed()
    }

    /// Runs `work` on each thread, and returns what each found.
    ///
    /// The first thread whose result `is_final` stops the others.
    pub fn run<T: Send>(
        self,
        work: impl Fn(VisitCounter) -> T + Sync,
        is_final: impl Fn(&T) -> bool + Sync,
    ) -> Vec<T> {
        let is_done = AtomicBool::new(false);
        let is_parallel = self.threads > 1 && self.visits >= VISITS_WORTH_THREADS;
        let run_one = |_| {
            let result =
                work(VisitCounter { quota: self, is_done: &is_done, is_parallel, visits: 0 });
            is_done.fetch_or(is_final(&result), Relaxed);
            result
        };
        match is_parallel {
            true => (0..self.threads).into_par_iter().with_max_len(1).map(run_one).collect(),
            false => vec![run_one(0)],
        }
    }
}

/// Counts one thread's visits against its quota, and reports them when it is dropped.
pub(super) struct VisitCounter<'a> {
    quota: Quota<'a>,
    is_done: &'a AtomicBool,
    /// Whether other threads are running the same work.
    pub is_parallel: bool,
    pub visits: u64,
}

impl VisitCounter<'_> {
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.visits >= self.quota.visits
    }

    pub fn visits_left(&self) -> u64 {
        self.quota.visits.saturating_sub(self.visits)
    }

    #[inline(always)]
    pub fn count_visit(&mut self) {
        self.visits += 1;
        if self.visits.is_multiple_of(VISITS_PER_CHECK)
            && (self.is_done.load(Relaxed) || self.quota.must_stop())
        {
            self.quota.visits = 0;
        }
    }
}

impl Drop for VisitCounter<'_> {
    fn drop(&mut self) {
        self.quota.total_visits.fetch_add(self.visits, Relaxed);
        self.quota.control.advance(self.visits);
    }
}
